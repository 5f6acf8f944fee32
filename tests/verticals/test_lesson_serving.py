"""Writing a lesson through the server."""

import json

from tests.support.documents import excerpt, pdf
from tests.support.model import Refuse, Say, Wait, prompt_of
from tests.support.server import ok, refusal, until
from tests.verticals.lessons import entry

OUTLINE = {
    "language": "English",
    "title": "Tides",
    "goals": ["a", "b", "c"],
    "scenes": [entry("The Moon"), entry("Tahiti")],
    "theme": "ocean",
}


def order(room, **fields):
    return room.create(vertical="lesson", brief="tides", agentMode="preset", **fields)


def test_the_outline_and_the_cast_together_then_every_scene_at_once(room, model):
    first, second = Wait(model.gate()), Wait(model.gate())
    model.script("schema", first, first, *[second] * 8)
    room.ask("/lesson tides in 8 scenes")
    until(lambda: len(model.requests) == 2)
    first.hold.set()
    until(lambda: len(model.requests) == 10)
    second.hold.set()

    [lesson] = room.artifacts()

    assert (lesson.built()["status"], lesson.state()["partsReady"]) == ("ready", 8)
    assert (len(model.requests), lesson.result("validate")) == (10, [])


def test_titles_are_shown_while_the_outline_is_written(room, model):
    begun, _, rest = json.dumps(OUTLINE).partition("hiti")
    model.script("schema", Say(begun, hold := model.gate(), "hiti" + rest))
    with room.events() as events:
        order(room)
        assert events.until("outline")["titles"] == ["Tides", "The Moon"]
        hold.set()
        assert events.until("outline")["titles"] == ["Tides", "The Moon", "Tahiti"]


def test_the_outline_is_retried_twice(room, model):
    # Each attempt is a reply and one repair of it.
    model.script("schema", *["no outline"] * 4)
    assert order(room, parts=1).built()["status"] == "ready"
    model.script("schema", *["no outline"] * 6)
    assert order(room, parts=1).built()["error"]["code"] == "bad_reply"


def test_a_failed_scene_is_reported_and_retried_alone(room, model):
    model.script("schema", None, None, Refuse(401))
    lesson = order(room, parts=3)
    assert (lesson.built()["status"], lesson.state()["partsReady"]) == ("failed", 2)
    finished = [scene for scene in lesson.document()["scenes"] if scene["status"] == "ready"]

    room.ask(room.messages()[-1]["offer"])

    assert (lesson.built()["status"], len(model.requests)) == ("ready", 5)
    assert all(scene in lesson.document()["scenes"] for scene in finished)


def test_a_restart_redoes_no_finished_scene(start_server, model):
    server = start_server()
    model.script("schema", None, None, None, Wait(model.gate()), Wait(model.gate()))
    lesson = order(server.room(), parts=4)
    until(lambda: lesson.state()["partsReady"] == 2 and len(model.requests) == 5)
    server.kill()

    server.start()

    assert (lesson.built()["partsReady"], len(model.requests)) == (4, 7)


def test_an_outline_alone_and_then_one_scene_alone(room, model):
    fact = "Tahiti has a tide that follows the Sun."
    sources = [excerpt(room, "tides.pdf", pdf(["Harbours dry out. " * 600, fact]))]
    model.script("schema", json.dumps(OUTLINE | {"scenes": [entry("Tahiti")]}))
    asked = {"brief": "tides", "parts": 2, "agentMode": "preset", "sources": sources}
    lesson = ok(room.api.post(f"{room.path}/steps/outline", json=asked))
    assert [scene["status"] for scene in lesson["scenes"]] == ["pending"] * 2

    asked = {"lesson": lesson, "sceneId": "s2", "sources": sources}
    scene = ok(room.api.post(f"{room.path}/steps/scene", json=asked))

    assert fact in prompt_of(model.requests[-1])
    assert (scene["status"], scene["citations"][0]["page"]) == ("ready", 2)
    assert room.artifacts() == []
    for api, step, body, refused in [
        (room.api, "scene", asked | {"sceneId": "s9"}, (400, "no_such_scene")),
        (room.api, "outline", {"brief": " "}, (400, "no_brief")),
        (room.api, "outline", {"brief": "tides", "parts": 31}, (413, "over_limit")),
        (room.join().api, "outline", {"brief": "tides"}, (403, "forbidden")),
    ]:
        assert refusal(api.post(f"{room.path}/steps/{step}", json=body)) == refused
