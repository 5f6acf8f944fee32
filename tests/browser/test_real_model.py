"""The whole job in the page, on the real 135M model and with no key."""

import pytest
from playwright.sync_api import expect
from pptx import Presentation

from tests.browser.acting import choose, say
from tests.support.real_model import NAME, WEIGHTS_FOLDER
from tests.support.server import ok, until

pytestmark = [pytest.mark.browser, pytest.mark.real_model, pytest.mark.timeout(900)]

PATIENCE = 600


def test_the_cast_answers_and_a_deck_is_built_changed_and_kept(start_server, visit):
    server = start_server(
        GREENROOM_MODEL=NAME,
        GREENROOM_MODELS_DIR=WEIGHTS_FOLDER,
        OPENAI_BASE_URL=None,
        OPENAI_API_KEY=None,
    )
    room = server.room(universe=None)
    page = visit(room)

    say(page, "Why does the sea have tides?")
    until(lambda: len(room.messages()) > 1 and not room.page()["running"], PATIENCE)
    _, *replies = (each for each in room.messages() if not each["changes"])
    assert len(replies) == len({reply["agentId"] for reply in replies}) == 3
    # So small a model now and then samples a reply with none of its own words in it.
    assert [reply["error"]["code"] for reply in replies if reply["error"]] in ([], ["empty_reply"])
    assert all(len(reply["text"].split()) > 1 for reply in replies)
    spoken = [reply for reply in replies if reply["role"] == "agent"]
    expect(page.get_by_role("log").get_by_role("article")).to_have_count(1 + len(spoken))

    say(page, "/slides ocean tides for 12-year-olds in 3 slides")
    [deck] = until(room.artifacts)
    assert deck.built(PATIENCE)["status"] == "ready"
    expect(page.locator(".slides-strip [data-status=ready]")).to_have_count(3)

    before, version = deck.document()["slides"], deck.state()["version"]
    say(page, "/edit 2 add a point about the Moon")
    # It now and then writes the same slide again, which is a new version all the same.
    until(lambda: (now := deck.state())["version"] > version and not now["revising"], PATIENCE)
    final = deck.document()
    assert final["slides"][::2] == before[::2]

    with page.expect_download() as download:
        choose(page, "Export", "PowerPoint")
    slides = Presentation(str(download.value.path())).slides
    assert [bool(slide.shapes.title.text) for slide in slides] == [True] * 3

    transcript = room.messages()
    server.stop()
    server.start()
    assert (room.messages()[:4], deck.document()) == (transcript[:4], final)
    [spent] = ok(server.api.get(f"{room.path}/spending"))
    assert spent["outputTokens"] > 0
