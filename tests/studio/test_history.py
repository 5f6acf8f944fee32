"""What changed between an artifact's versions."""

from greenroom.studio import history
from greenroom.studio.differences import between
from tests.support.server import ok, refusal

NAME, AGE, DIET, PETS = (
    {"id": label.lower(), "type": "text", "label": label}
    for label in ("Name", "Age", "Diet", "Pets")
)


def told(differences):
    return [
        (it["kind"], "/".join(crumb["text"] for crumb in it["path"]), it["before"], it["after"])
        for it in differences
    ]


def test_versions_are_compared_by_item_and_not_by_place(room):
    form = room.create(vertical="form")
    form.call("setDocument", document={"fields": [NAME, AGE, DIET, PETS]})
    added = {"id": "zip", "type": "text", "label": "Zip"}
    form.call("setDocument", document={"fields": [added, PETS, NAME, DIET | {"label": "Food"}]})
    form.call("setRenderer", html="<h1>\nOld\n</h1>")
    form.call("setRenderer", html="<h1>\nNew\n</h1>")

    def diff(old, new, api=room.api):
        return api.get(f"{form.path}/diff", params={"from": old, "to": new})

    edit = ok(diff(2, 3))
    assert told(edit["document"]) == [
        ("added", "fields/Zip", None, None),
        ("moved", "fields/Pets", "4", "2"),
        ("changed", "fields/Food/label", "Diet", "Food"),
        ("removed", "fields/Age", None, None),
    ]
    renamed = ("changed", "entities/answers/fields/Food/name", "Diet", "Food")
    assert renamed in told(edit["dataModel"]) and edit["renderer"] is None
    assert ok(diff(4, 5))["renderer"]["lines"][1:] == [" <h1>", "-Old", "+New", " </h1>"]
    assert ok(diff(5, 3))["renderer"]["kind"] == "removed"
    assert refusal(diff(1, 6)) == (404, "no_such_version")
    assert refusal(diff(1, 2, room.join().api)) == (403, "forbidden")

    versions = ok(room.api.get(f"{form.path}/history"))["versions"]
    assert [crumb["text"] for crumb in versions[2]["touched"]] == ["Zip", "Pets", "Food", "Age"]


def test_a_list_without_ids_is_matched_by_content():
    old, new = {"points": ["a", "b", "c"], "n": 0}, {"points": ["new", "a", "b"], "on": False}
    assert told(each.json_value() for each in between(old, new)) == [
        ("added", "points/#1", None, "new"),
        ("removed", "points/#3", "c", None),
        ("added", "on", None, "false"),
        ("removed", "n", "0", None),
    ]


def test_a_long_history_comes_in_pages(room):
    deck = room.create()
    for number in range(history.PAGE):
        deck.call("applyEdit", patch=[{"op": "replace", "path": "/title", "value": str(number)}])
    first = ok(room.api.get(f"{deck.path}/history"))
    last = ok(room.api.get(f"{deck.path}/history", params={"before": first["next"]}))
    versions = [each["version"] for each in first["versions"] + last["versions"]]
    assert (versions, last["next"]) == (list(range(history.PAGE + 1, 0, -1)), None)
    assert first["versions"][-1]["touched"] == [{"text": "title", "item": False}]
