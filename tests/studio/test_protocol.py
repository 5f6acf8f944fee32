import io
import json

import pytest
from PIL import Image

from tests.support.server import ok, refusal


@pytest.fixture
def deck(room):
    return room.create()


def retitle(title):
    return [{"op": "replace", "path": "/title", "value": title}]


def test_an_artifact_without_a_brief_is_ready_to_edit(deck, model):
    state = deck.state()
    assert (state["status"], state["version"], state["vertical"]) == ("ready", 1, "slides")
    assert state["partsReady"] == state["partsTotal"] > 0
    assert deck.result("validate") == []
    assert model.requests == []


def test_an_accepted_edit_is_a_new_version_and_an_event(room, deck):
    with room.events() as events:
        response = deck.call("applyEdit", base=1, patch=retitle("Tides"))
        assert events.until("artifact")["title"] == "Tides"
    result = {"ok": True, "diagnostics": [], "version": 2}
    assert response == {"id": 1, "result": result, "version": 2}


def test_a_stale_edit_is_refused_with_the_current_version(deck):
    deck.call("applyEdit", base=1, patch=retitle("First"))
    response = deck.call("applyEdit", base=1, patch=retitle("Second"))
    assert (response["error"]["code"], response["version"]) == ("stale_version", 2)
    assert "result" not in response
    assert deck.document()["title"] == "First"


@pytest.mark.parametrize(
    ("operation", "path"),
    [
        ({"op": "replace", "path": "/slides/9/notes", "value": ""}, "/slides/9/notes"),
        ({"op": "test", "path": "/slides", "value": "x" * 5000}, "/slides"),
        ({"op": "explode", "path": "/title"}, "/title"),
        ({"op": "copy", "path": "/title"}, "/title"),
        ({"op": "add", "path": 3, "value": 1}, None),
        ({"op": "add", "path": "/title/x/y", "value": 1}, "/title/x/y"),
        ({"op": "replace", "path": "", "value": []}, ""),
        ({"op": "add", "path": "/colour", "value": "red"}, "/colour"),
        (
            {"op": "add", "path": "/slides/0/elements/0/x", "value": "left"},
            "/slides/0/elements/0/x",
        ),
    ],
)
def test_an_invalid_edit_changes_nothing_and_says_where_and_how(deck, operation, path):
    before = deck.document()
    result = deck.result("applyEdit", patch=[*retitle("Half done"), operation])
    assert (result["ok"], result["version"]) == (False, 1)
    diagnostic = result["diagnostics"][0]
    assert diagnostic["path"] == path
    assert diagnostic["hint"] and len(diagnostic["message"]) < 320
    assert deck.document() == before


def test_a_patch_that_doubles_the_document_again_and_again_is_refused(deck):
    doubling = [{"op": "copy", "from": "/slides", "path": "/slides/-"}] * 100
    assert deck.call("applyEdit", patch=doubling)["error"]["code"] == "over_limit"


def test_a_document_that_was_read_can_be_set_again(deck):
    document = deck.document() | {"title": "Zoë 王"}
    assert deck.result("setDocument", document=document)["ok"]
    assert deck.document() == document == deck.export("json").json()


def test_operations_are_described_and_invoked(deck):
    described = deck.result("describe")
    assert {"applyEdit", "slides.slideCount"} <= set(described["ops"])
    assert described["manifest"]["skills"]
    count = deck.result("invoke", op="slides.slideCount")
    assert deck.result("invoke", op="slides.addSlide", params={"layout": "table"})["version"] == 2
    assert deck.result("invoke", op="slides.slideCount") == count + 1
    assert deck.result("getSchema") == {"entities": []}
    assert deck.result("getState")["stale"] is False


def test_a_request_that_makes_no_sense_says_what_would(deck):
    assert "applyEdit" in deck.call("edit")["error"]["hint"]
    assert "slides.addSlide" in deck.call("invoke", op="form.fieldCount")["error"]["hint"]
    assert deck.call("setDocument", document="{}")["error"]["code"] == "invalid_params"
    assert refusal(deck.export("docx")) == (400, "unknown_format")
    unknown = deck.room.api.post(f"{deck.room.path}/artifacts", json={"vertical": "opera"})
    assert refusal(unknown) == (400, "unknown_vertical")


def test_restoring_makes_a_new_version_of_document_and_renderer(room, deck):
    deck.result("applyEdit", patch=retitle("Kept"))
    deck.result("setRenderer", html="<p>custom")
    deck.result("applyEdit", patch=retitle("Regretted"))

    assert ok(room.api.post(f"{deck.path}/restore", json={"version": 2}))["version"] == 5
    assert (deck.document()["title"], deck.result("getRenderer")) == ("Kept", None)
    ok(room.api.post(f"{deck.path}/restore", json={"version": 4}))
    assert (deck.document()["title"], deck.result("getRenderer")) == ("Regretted", "<p>custom")
    assert [v["version"] for v in ok(room.api.get(f"{deck.path}/versions"))] == [6, 5, 4, 3, 2, 1]
    missing = room.api.post(f"{deck.path}/restore", json={"version": 9})
    assert refusal(missing) == (404, "no_such_version")


def test_a_renderers_errors_are_diagnostics_until_the_next_change(room, deck):
    deck.result("setRenderer", html="<script>boom()</script>")
    error = {"code": "renderer_error", "message": "boom is not defined", "line": 1}
    for version in (1, 2, 2):
        ok(
            room.api.post(
                f"{deck.path}/renderer-errors", json={"version": version, "errors": [error]}
            )
        )
    [diagnostic] = deck.result("validate")
    assert error.items() <= diagnostic.items()
    deck.result("setRenderer", html=None)
    assert deck.result("validate") == []


def picture(kind):
    data = io.BytesIO()
    Image.new("RGB", (4, 2), "teal").save(data, kind)
    return data.getvalue()


@pytest.mark.parametrize(("kind", "stored"), [("PNG", "image/png"), ("WEBP", "image/jpeg")])
def test_an_uploaded_picture_is_named_in_the_document_and_inside_its_exports(deck, kind, stored):
    api = deck.room.api
    src = ok(api.post(f"{deck.path}/files", content=picture(kind)))["src"]
    image = {"type": "image", "id": "photo", "src": src, "x": 0, "y": 0, "width": 40, "height": 20}
    added = [{"op": "add", "path": "/slides/0/elements/-", "value": image}]
    assert deck.result("applyEdit", patch=added)["ok"]

    served = api.get(f"{deck.path}/files/{src.removeprefix('asset:')}")
    assert served.headers["Content-Type"] == stored
    assert src in json.dumps(deck.document())
    assert f"data:{stored};base64," in deck.export("json").text


@pytest.mark.parametrize("content", [b"<svg onload='x()'/>", picture("PNG")[:45], b""])
def test_a_file_that_is_no_picture_is_refused(deck, content):
    response = deck.room.api.post(f"{deck.path}/files", content=content)
    assert refusal(response) == (400, "not_a_picture")
