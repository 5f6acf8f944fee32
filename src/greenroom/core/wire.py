"""The base of everything that crosses the network or is stored as JSON."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

Json = dict[str, Any]


class Wire(BaseModel):
    """Fields are snake_case in Python and camelCase in JSON."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
    )

    def json_value(self) -> Json:
        return self.model_dump(mode="json")


def storable(text: str) -> str:
    """Replace NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


Text = Annotated[str, AfterValidator(storable)]
