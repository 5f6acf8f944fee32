import json

from tests.support.model import Say
from tests.support.server import TRIO, ok, refusal


def test_a_room_is_created_renamed_archived_and_reopened(server):
    created = server.api.post("/api/rooms", json={"name": "Plans"})
    assert created.status_code == 201
    assert len(created.json()["cast"]) == 6
    path = f"/api/rooms/{created.json()['id']}"

    ok(server.api.patch(path, json={"name": "  Old\nplans ", "archived": True}))
    [listed] = ok(server.api.get("/api/rooms"))["rooms"]
    assert (listed["name"], listed["archived"]) == ("Old plans", True)
    assert refusal(server.api.post(f"{path}/messages", json={"text": "hi"})) == (409, "archived")

    ok(server.api.patch(path, json={"archived": False}))
    assert server.api.post(f"{path}/messages", json={"text": "hi"}).status_code == 202


def test_deleting_a_busy_room_removes_all_of_it(room, model):
    deck = room.create()
    deck.result("setRenderer", html="<p>mine")
    model.script("Ann", Say("Well", model.gate()))
    with room.events() as events:
        room.post("findable")
        events.until("text_delta")
        ok(room.api.delete(room.path))
        list(events)

    assert refusal(room.api.get(room.path)) == (404, "no_such_room")
    assert refusal(room.api.get(deck.path)) == (404, "no_such_artifact")
    assert ok(room.api.get("/api/search?q=findable")) == []
    assert not (room.server.home / "files" / room.id).exists()


def test_pages_run_backwards_forwards_and_around(room):
    for number in range(4):
        room.ask(f"@Ann {number}")
    ids = [each["id"] for each in room.messages()]

    def page(**params):
        found = room.page(**params)
        return [ids.index(m["id"]) for m in found["messages"]], found["hasMore"], found["hasNewer"]

    assert page(limit=3) == ([5, 6, 7], True, False)
    assert page(limit=3, before=ids[3]) == ([0, 1, 2], False, True)
    assert page(limit=3, after=ids[4]) == ([5, 6, 7], True, False)
    assert page(limit=4, around=ids[3]) == ([1, 2, 3, 4], True, True)
    assert refusal(room.api.get(f"{room.path}/messages?limit=501")) == (413, "over_limit")


def test_search_takes_words_as_text_in_any_case_within_ones_rooms(server, room):
    room.ask("@Ann ÉCLAIRS are 100% butter, 潮汐也是")
    server.room().ask("@Ann secret éclairs")

    def hits(api, words):
        return len(ok(api.get("/api/search", params={"q": words})))

    assert hits(room.api, "éclairs") == 2
    assert hits(room.join().api, "éclairs") == 1
    assert [hits(room.api, q) for q in ("butter 100%", "潮汐", "%", "_", "' OR 1=1")] == [
        1,
        1,
        1,
        0,
        0,
    ]


def test_a_room_exports_whole(server, model):
    room = server.room(name='潮汐 "a/b"')
    model.script("Ann", "Twice a day.")
    room.ask("@Ann how often?")
    markdown = room.api.get(f"{room.path}/export")
    assert "**Ann**" in markdown.text and markdown.text.endswith("Twice a day.\n")
    assert markdown.headers["Content-Disposition"].endswith("%E6%BD%AE%E6%B1%90%20%20a%20b.md")
    assert json.loads(room.api.get(f"{room.path}/export?format=json").text)["messages"] == (
        room.messages()
    )


def test_an_agent_is_added_with_its_own_persona_and_model(room, model):
    dee = {"id": "dee", "name": "Dee", "persona": "You rhyme.", "model": "openai-chat:poet"}
    ok(room.api.put(f"{room.path}/cast/dee", json=dee))
    room.ask("@Dee @Ann hello")
    assert "You rhyme." in model.prompt("Dee")
    assert [body["model"] for body in model.requests] == ["mock", "poet"]


def test_an_agent_that_could_not_work_is_refused(room):
    def put(**fields):
        return room.api.put(f"{room.path}/cast/dee", json={"id": "dee", "name": "Dee"} | fields)

    assert refusal(put(aliases=["ANN"])) == (409, "name_taken")
    assert refusal(put(type="oracle")) == (400, "unknown_agent_type")
    assert put(model="nowhere:x").status_code == 400
    assert "50,000 characters" in put(persona="x" * 50_000).json()["error"]["message"]
    assert len(ok(room.api.get(room.path))["cast"]) == 3


def test_a_broken_universe_leaves_the_cast_as_it_was(room):
    path = f"{room.path}/universe"
    broken = room.api.put(path, json={"universe": TRIO + "  - {id: ann}\n"})
    assert broken.json()["error"]["message"].startswith("Line 6:")
    assert len(ok(room.api.get(room.path))["cast"]) == 3

    loaded = ok(room.api.put(path, json={"universe": "agents: [{name: Solo, colour: red}]"}))
    assert [each["id"] for each in loaded["cast"]] == ["solo"]
    assert "colour" in loaded["warnings"][0]


def test_a_room_made_in_the_page_is_found_by_its_name_or_id(server):
    shop = server.room(name="Shop")
    for name in ("Shop", shop.id):
        assert server.room(name=name, key=f"name:{name}", existing=True).id == shop.id
    assert server.room(name="Shop", key="name:Shop").id != shop.id
