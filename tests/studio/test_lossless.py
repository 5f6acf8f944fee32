"""Whatever is done to a data model, every value that was accepted can still be exported."""

import random

import pytest

from tests.support.server import ok
from tests.support.tables import add, options, sheet

STEPS = 60
IDS, NAMES, LABELS = "abcd", ("x", "X", "y", "=z", "名"), ("Tea", "42", "true")
VALUES = {
    "text": ["42", "007", "Tea", "true", "2026-03-01", "Zoë 王", "1.5"],
    "longtext": ["42", "two\nlines"],
    "integer": [42, -1],
    "number": [42.0, 1.5],
    "boolean": [True, False],
    "date": ["2026-03-01"],
    "datetime": ["2026-03-01T09:00:00Z"],
}
TYPES = [*VALUES, "choice", "multichoice"]


def some_field(rng, field_id):
    kind = rng.choice(TYPES)
    chosen = options(*rng.sample(LABELS, rng.randint(1, 3))) if "choice" in kind else []
    return {"id": field_id, "name": rng.choice(NAMES), "type": kind, "options": chosen}


def changed(rng, fields):
    """One field is added, restored, renamed, retyped, moved or removed."""
    target = rng.choice(IDS)
    others, fresh = [each for each in fields if each["id"] != target], some_field(rng, target)
    old = next((each for each in fields if each["id"] == target), fresh)
    renamed, retyped = old | {"name": fresh["name"]}, fresh | {"name": old["name"]}
    return rng.choice([others, [renamed, *others], [*others, retyped], [*others, fresh]])


def some_value(rng, field):
    if field["type"] in VALUES:
        return rng.choice(VALUES[field["type"]])
    ids = [option["id"] for option in field["options"]]
    return rng.choice(ids) if field["type"] == "choice" else ids


def in_words(value, field):
    if isinstance(value, list):
        return "; ".join(in_words(each, field) for each in value)
    if isinstance(value, str):
        return next((each["label"] for each in field["options"] if each["id"] == value), value)
    return str(value).lower().removesuffix(".0")


@pytest.mark.parametrize("seed", range(5))
def test_every_value_is_still_exportable(room, seed):
    rng, app = random.Random(seed), room.create(vertical="app")
    versions, given, fields = {}, {}, []

    def commit(result, proposed):
        if result["ok"]:
            versions[result["version"]] = proposed
        return proposed if result["ok"] else fields

    def model(entities, proposed):
        things = [{"id": "things", "name": "things", "fields": proposed}] * entities
        return app.result("setDocument", document={"entities": things})

    fields = commit(model(1, []), [])
    for _ in range(STEPS):
        version, roll = rng.choice([*versions][-4:]), rng.random()
        if roll < 0.55:
            proposed = changed(rng, fields)
            fields = commit(model(1, proposed), proposed)
        elif roll < 0.6:
            assert model(0, [])["ok"]
            assert model(1, fields)["ok"]
        elif roll < 0.7:
            restored = ok(room.api.post(f"{app.path}/restore", json={"version": version}))
            fields = commit(restored, versions[version])
        else:  # Perhaps begun some edits ago.
            values = [(field, some_value(rng, field)) for field in versions[version]]
            row = add(app, {field["name"]: value for field, value in values}, modelVersion=version)
            given[row] = {field["id"]: in_words(value, field) for field, value in values}

    assert any(given.values())
    everything = ok(app.export("json"))
    columns = {each["id"]: each for each in everything["entities"][0]["fields"]}
    rows = zip(everything["rows"]["things"], sheet(app.export("csv")), given.items(), strict=True)
    for row, line, (row_id, words) in rows:
        assert row["id"] == int(line["id"]) == row_id
        cells = dict(zip(columns, [*line.values()][2:], strict=False))
        assert {key: cell for key, cell in cells.items() if cell} == words
        for key, expected in words.items():
            assert in_words(row[columns[key]["name"]], columns[key]) == expected
