import io
import json

import pytest
from PIL import Image

from tests.support.documents import excerpt, pdf, picture, upload
from tests.support.model import Wait, prompt_of
from tests.support.server import ok, refusal, until

BOOK = pdf([f"Fact {number} is about {topic}." for number, topic in enumerate("ABCDE", 1)])


def stored(server):
    return [folder.name for folder in server.home.glob("files/sources/*")]


def listed(room):
    return [source["id"] for source in ok(room.api.get("/api/sources"))]


def test_a_file_is_stored_once_and_lasts_while_a_room_holds_it(server, room):
    chosen, other = excerpt(room, "book.pdf", BOOK), server.room()
    assert ok(upload(room, "copy.pdf", BOOK))["id"] == chosen["sourceId"]
    assert listed(room) == stored(server) == [chosen["sourceId"]]
    assert other.create(brief="facts", parts=1, sources=[chosen]).built()["status"] == "ready"
    ok(server.api.delete(room.path))
    assert listed(other) == stored(server) == [chosen["sourceId"]]
    ok(server.api.delete(other.path))
    assert listed(other) == stored(server) == []


def test_a_source_can_be_deleted_once_nothing_is_being_built_from_it(server, room, model):
    chosen, hold = excerpt(room, "book.pdf", BOOK), model.gate()
    path = f"/api/sources/{chosen['sourceId']}"
    model.script("schema", Wait(hold))
    deck = room.create(brief="facts", parts=1, sources=[chosen])
    assert refusal(room.api.delete(path)) == (409, "source_in_use")
    hold.set()
    deck.built()
    ok(room.api.delete(path))
    assert refusal(room.api.get(f"{path}/pages/1")) == (404, "no_such_source")
    assert stored(server) == []
    assert deck.export("pptx").is_success


def test_a_guest_opens_only_the_pages_that_an_artifact_drew_on(server, room, model):
    chosen, guest = excerpt(room, "book.pdf", BOOK, "2, 4"), room.join()
    stranger, path = server.room().join("member"), f"/api/sources/{chosen['sourceId']}"
    assert refusal(guest.api.get(f"{path}/pages/2")) == (404, "no_such_source")
    deck = room.create(brief="facts", parts=1, sources=[chosen])
    deck.built()
    assert [n for n in range(1, 6) if f"Fact {n} " in model.prompt("schema")] == [2, 4]

    page = ok(guest.api.get(f"{path}/pages/2"))
    assert (page["text"], page["previous"], page["next"]) == ("Fact 2 is about B.", None, 4)
    assert Image.open(io.BytesIO(guest.api.get(page["images"][0]).content)).height >= 1800
    for closed in ("pages/3", "pages/3/images/0", f"pages/{10**30}"):
        assert refusal(guest.api.get(f"{path}/{closed}")) == (404, "no_such_page")
    assert ok(room.join("member", "Mo").api.get(f"{path}/pages/3"))["next"] == 4

    assert refusal(upload(guest, "book.pdf", BOOK)) == (403, "forbidden")
    assert guest.api.post("/api/parse-document?name=a.pdf", content=BOOK).status_code == 403
    for outsider in (guest, stranger):
        assert listed(outsider) == []
        assert refusal(outsider.api.delete(path)) == (404, "no_such_source")
    order = {"vertical": "slides", "brief": "facts", "sources": [chosen]}
    assert stranger.api.post(f"{stranger.path}/artifacts", json=order).status_code == 404
    assert refusal(stranger.api.get(f"{path}/pages/2")) == (404, "no_such_source")
    ok(room.api.delete(deck.path))
    assert refusal(guest.api.get(f"{path}/pages/2")) == (404, "no_such_source")


def test_pages_that_the_source_lacks_are_refused_before_any_call(room, model):
    order = {"vertical": "lesson", "brief": "x", "sources": [excerpt(room, "b.pdf", BOOK, "4-9")]}
    response = room.api.post(f"{room.path}/artifacts", json=order)
    assert refusal(response) == (400, "bad_pages")
    assert response.json()["error"]["message"] == "b.pdf has no page 9."
    assert model.requests == []


def test_the_last_page_and_its_figure_reach_the_one_slide_that_needs_them(room, model):
    fact = "The Severn bore travels at 21 km/h."
    pages = [f"The sea rises and falls along coast {n}. " * 40 for n in range(200)]
    data = pdf([*pages, fact], pictures={201: [(picture(), (100, 300, 300, 200))]})
    plans = [{"title": it, "layout": "bullets", "covers": ""} for it in ("Coasts", "Severn bores")]
    outline = {"language": "English", "title": "Tides", "slides": plans, "theme": "daylight"}
    model.script("schema", json.dumps(outline))
    sources = [excerpt(room, "sea.pdf", data)]
    deck = room.create(brief="tides", parts=3, sources=sources, audience="Year 8")
    assert deck.built()["status"] == "ready"
    prompts = list(map(prompt_of, model.requests))
    assert all("Audience: Year 8" in prompt for prompt in prompts)
    assert fact in next(prompt for prompt in prompts if 'slide "Severn bores"' in prompt)
    shown = [
        [it for it in slide["elements"] if it.get("src")] for slide in deck.document()["slides"]
    ]
    assert [[it["fit"] for it in each] for each in shown] == [[], [], ["contain"]]
    assert room.api.get(f"{deck.path}/files/{shown[2][0]['src'].removeprefix('asset:')}").is_success


def test_an_upload_that_is_cancelled_leaves_nothing(server, room):
    def chunks():
        yield BOOK[:100]
        until(lambda: stored(server))
        raise InterruptedError

    with pytest.raises(InterruptedError):
        upload(room, "book.pdf", chunks())
    until(lambda: not stored(server))
    assert "Traceback" not in server.log


def test_writing_without_a_deleted_source_names_it(room, model):
    chosen = excerpt(room, "book.pdf", BOOK)
    lesson = room.create(vertical="lesson", brief="facts", parts=2, sources=[chosen])
    lesson.built()

    def warnings_after(command):
        room.ask(command)
        until(lambda: not lesson.state()["revising"])
        return sum("book.pdf, which has been deleted" in it["text"] for it in room.messages())

    assert warnings_after("/regenerate 2") == 0
    ok(room.api.delete(f"/api/sources/{chosen['sourceId']}"))
    assert warnings_after("/regenerate 2") == 1
    assert warnings_after("/insert after 2 more facts") == 2
    ok(upload(room, "book.pdf", BOOK))
    model.reset()
    assert warnings_after("/regenerate 2") == 2
    assert "Fact " in model.prompt("schema")


@pytest.mark.parametrize("query", ["?name=notes.txt", ""])
def test_a_multipart_form_is_refused_with_a_hint(server, room, query):
    for route in (f"{room.path}/sources", "/api/parse-document"):
        response = room.api.post(route + query, files={"file": ("notes.txt", b"Tides turn.")})
        assert refusal(response) == (400, "multipart_upload")
        assert "--data-binary" in response.json()["error"]["hint"]
    assert stored(server) == []
