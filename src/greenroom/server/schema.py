"""`python -m greenroom.server.schema` prints the OpenAPI description, for the page's types."""

import json

from greenroom.server.site import create_site

if __name__ == "__main__":
    print(json.dumps(create_site().openapi(), indent=2))
