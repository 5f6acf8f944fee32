"""A scene's order for a picture or a video, from the order to the slide."""

import pytest

from tests.media.standin import MP4, PNG
from tests.support.lessons import staged
from tests.support.server import ok, until
from tests.verticals.decks import chart

SCRIPT = [
    {"type": "spotlight", "elementId": "figure-1"},
    {"type": "speech", "text": "Fundy leads."},
    {"type": "discussion", "topic": "Why there?"},
]


def scene(kind, number=0):
    content = {"title": "Tides", "chart": chart("column", ["Fundy", "Sydney"], Metres=[16, 2])}
    return {
        "type": "slide",
        "id": f"s{number}",
        "slide": {"layout": "chart", "content": content},
        "actions": SCRIPT,
        "media": {"kind": kind, "prompt": f"Wave {number}"},
    }


def order(lesson, number=0):
    ok(lesson.room.api.post(f"{lesson.path}/parts/s{number}/media"))


def answered(lesson, number=0):
    def ended():
        found = lesson.document()["scenes"][number]
        return (not found["media"] or found["media"]["problem"]) and found

    return until(ended)


def element(scene, kind):
    (found,) = (each for each in scene["slide"]["elements"] if each["type"] == kind)
    return found


@pytest.mark.parametrize(
    ("kind", "provider", "file"),
    [("image", "qwen", PNG), ("video", "veo", MP4)],
    ids=["image", "video"],
)
def test_it_joins_the_slide_and_the_script_follows(room, set_up, kind, provider, file):
    set_up(kind, provider)
    lesson = staged(room, {"scenes": [scene(kind)]})
    order(lesson)
    made = answered(lesson)
    assert made["media"] is None
    added = element(made, kind)
    assert (
        room.api.get(f"{lesson.path}/files/{added['src'].removeprefix('asset:')}").content == file
    )
    assert [(each["type"], each.get("elementId")) for each in made["actions"]] == [
        ("spotlight", element(made, "chart")["id"]),
        ("speech", None),
        *[("play_video", added["id"])] * (kind == "video"),
        ("discussion", None),
    ]


def test_a_failure_is_kept_with_the_order_which_can_be_tried_again(room, standin, set_up):
    set_up("image", "openai")
    standin.first = [(400, {"error": {"message": "Your prompt was rejected"}})]
    lesson = staged(room, {"scenes": [scene("image")]})
    order(lesson)
    assert "Your prompt was rejected" in answered(lesson)["media"]["problem"]["message"]
    assert lesson.state()["status"] == "ready"
    order(lesson)
    until(lambda: not lesson.document()["scenes"][0]["media"])


def test_orders_take_turns_are_paid_once_and_respect_edits_made_meanwhile(room, standin, set_up):
    set_up("image", "qwen")
    standin.open.clear()
    lesson = staged(room, {"scenes": [scene("image", number) for number in range(3)]})
    for number in (0, 0, 1):
        order(lesson, number)
    until(lambda: len(standin.orders) == 2)
    order(lesson, 2)
    edited = lesson.document()
    element(edited["scenes"][0], "chart")["chartType"] = "bar"
    edited["scenes"][1]["media"] = None
    assert lesson.result("setDocument", document=edited)["ok"]
    assert len(standin.orders) == 2
    standin.open.set()
    assert element(answered(lesson, 2), "image")["src"]
    first = answered(lesson, 0)
    assert (element(first, "chart")["chartType"], element(first, "image")["alt"]) == (
        "bar",
        "Wave 0",
    )
    assert lesson.document()["scenes"][1] == edited["scenes"][1]
    assert len(standin.orders) == 3


def test_a_lesson_is_ready_whatever_its_providers_do(room, standin, set_up):
    def built(**options):
        lesson = room.create(vertical="lesson", brief="Tides", parts=8, **options)
        assert lesson.built()["status"] == "ready"
        return [each for each in lesson.document()["scenes"] if each["type"] == "slide"]

    def shown(scenes):
        return {e["type"] for each in scenes for e in each["slide"]["elements"] if e.get("src")}

    set_up("image", "openai", imageGenerationEnabled=True)
    set_up("video", "kling")
    set_up("search", "tavily")
    assert shown(built(pictures=False)) == set()
    assert standin.orders == []
    assert shown(built(video=True, webSearch=True)) == {"image", "video"}
    assert "query" in standin.orders[0]

    standin.first = [(500, {})] * 20
    failed = built(video=True, webSearch=True)
    assert {each["media"]["problem"]["code"] for each in failed if each["media"]} == {
        "model_unavailable"
    }
