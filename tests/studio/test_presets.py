"""The preset markets."""

import json

import pytest

from greenroom.core import limits
from tests.support.server import ok, refusal

PAGE = '<h1>Zoë 王</h1>\r\n<script>greenroom.data({op: "list", entity: "books"})</script>'
BOOKS = {"id": "e1", "name": "books", "fields": [{"id": "f1", "name": "title", "type": "text"}]}


def market(artifact):
    return ok(artifact.room.api.get(f"{artifact.path}/presets"))


@pytest.fixture
def app(room):
    app = room.create(vertical="app")
    yield app
    for preset in market(app):
        ok(room.api.delete(f"/api/presets/{preset['id']}"))


def publish(artifact, name="Shelf"):
    return artifact.room.api.post(f"{artifact.path}/presets", json={"name": name})


def test_a_renderer_is_published_previewed_and_applied_elsewhere(server, room, app):
    assert market(app) == []
    assert refusal(publish(app)) == (409, "no_renderer")
    assert app.result("setDocument", document={"entities": [BOOKS]})["ok"]
    app.call("setRenderer", html=PAGE)
    assert ok(publish(app))["id"] == ok(publish(app))["id"]

    other = server.room().join("member", "Mo").create(vertical="app")
    assert other.result("setDocument", document={"title": "Mo's own"})["ok"]
    [preset] = market(other)
    assert (preset["missing"], preset["applied"], preset["deletable"]) == (["books"], False, False)
    preview = other.room.api.get(preset["previewUrl"])
    assert "Zoë 王" in preview.text and "Mo's own" in preview.text
    assert "sandbox allow-scripts" in preview.headers["Content-Security-Policy"]
    assert other.result("getRenderer") is None

    apply = f"presets/{preset['id']}/apply"
    assert ok(other.room.api.post(f"{other.path}/{apply}"))["ok"]
    assert market(other)[0]["applied"]
    deck = room.create()
    assert market(deck) == []
    assert refusal(room.api.post(f"{deck.path}/{apply}")) == (404, "no_such_preset")

    path, guest = f"/api/presets/{preset['id']}", room.join().api
    for refused in (
        other.room.api.delete(path),
        guest.get(f"{path}/export"),
        guest.get(f"{app.path}/presets"),
        guest.get(market(app)[0]["previewUrl"]),
        guest.post(f"{app.path}/{apply}"),
    ):
        assert refusal(refused) == (403, "forbidden")
    ok(other.room.api.delete(f"/api/presets/{ok(publish(other, 'Mine'))['id']}"))
    ok(room.api.delete(path))
    assert (market(other), other.result("getRenderer")) == ([], PAGE)


def test_an_exported_file_is_imported_however_it_was_saved_or_else_named(room, app):
    app.call("setRenderer", html=PAGE)
    path = f"/api/presets/{ok(publish(app))['id']}"
    text = room.api.get(f"{path}/export").text
    assert "documentSchema" in json.loads(text)["contract"]
    ok(room.api.delete(path))

    def imported(data):
        return room.api.post(f"{app.path}/presets/import", content=data)

    def altered(**keys):
        return json.dumps(json.loads(text) | keys)

    for data, code, words in (
        ("", "not_a_preset", "empty"),
        (PAGE, "not_a_preset", "web page"),
        (text[:60], "not_a_preset", "not JSON at line 4"),
        (text.encode("gbk", "replace"), "not_a_preset", "UTF-8"),
        ("[" * 100_000, "not_a_preset", "not JSON"),
        ("[]", "not_a_preset", "indexHtml"),
        (altered(indexHtml=" "), "not_a_preset", "empty"),
        (altered(vertical="form"), "wrong_vertical", "“form”"),
        (altered(schemaVersion=99), "newer_preset", "newer"),
        (altered(indexHtml="x" * (limits.RENDERER_BYTES.most + 1)), "over_limit", "renderer"),
    ):
        error = imported(data).json()["error"]
        assert error["code"] == code and words in error["message"], error
    assert market(app) == []

    for data in (text, text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")):
        assert ok(imported(data))["applied"]
    assert len(market(app)) == 1
