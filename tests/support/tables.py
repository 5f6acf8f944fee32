"""Forms and apps with rows in them, and their exports."""

import csv
import io

from tests.support.server import ok


def field(name, kind="text", **more):
    return {"id": name, "name": name, "type": kind} | more


def options(*labels):
    return [{"id": label.lower(), "label": label} for label in labels]


def remodel(app, *fields, **entity):
    """Give an app one entity, `things`, with these fields."""
    things = {"id": "things", "name": "things", "fields": list(fields)} | entity
    return app.result("setDocument", document={"entities": [things]})


def add(artifact, values, **more):
    body = {"op": "create", "values": values} | more
    return ok(artifact.room.api.post(f"{artifact.path}/data", json=body))["id"]


def exported(artifact, entity="things"):
    return ok(artifact.export("json"))["rows"][entity]


def sheet(response):
    assert response.content.startswith(b"\xef\xbb\xbf"), response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))
