import json

from tests.support.model import Use, text_of
from tests.support.server import ok, refusal

RETITLE = {"patch": [{"op": "replace", "path": "/title", "value": "Tides"}]}


def results(model):
    return [text_of(m) for m in model.asked("Ann")[-1]["messages"] if m["role"] == "tool"]


def offered(model):
    return {tool["function"]["name"] for tool in model.asked("Ann")[-1]["tools"]}


def test_plain_words_build_a_deck_without_holding_the_room(room, model):
    model.script(
        "Ann", Use("studio_create", {"vertical": "slides", "brief": "tides"}), "Coming up."
    )
    [reply] = room.ask("@Ann make a deck on tides")
    [deck] = room.artifacts()
    assert reply["text"] == "Coming up."
    assert [(s["tool"], s["status"]) for s in reply["steps"]] == [("studio_create", "done")]
    assert deck.id in results(model)[0]
    assert deck.built()["status"] == "ready"


def test_an_agent_edits_the_open_artifact_under_its_own_name(room, model):
    opened, other = room.create(), room.create()
    model.script("Ann", Use("studio_apply_edit", RETITLE), Use("studio_validate"), "Renamed.")
    room.ask("@Ann rename it", selection={"artifactId": opened.id})
    assert opened.state()["title"] == "Tides" != other.state()["title"]
    assert ok(room.api.get(f"{opened.path}/versions"))[0]["author"] == "Ann"
    assert "Host has it open" in model.prompt("Ann")


def test_every_bad_call_gets_a_result_from_which_the_model_can_recover(server, room, model):
    room.create()
    foreign = server.room().create()
    calls = [
        Use("rm_rf"),
        Use("studio_apply_edit", "{not json"),
        Use("studio_apply_edit", {"patch": [{"op": "remove", "path": "/nothing"}]}),
        Use("studio_apply_edit", RETITLE | {"baseVersion": 7}),
        Use("studio_get_document", {"artifactId": foreign.id}),
    ]
    model.script("Ann", *calls, "I could not.")
    [reply] = room.ask("@Ann try")
    answers = [json.loads(result) for result in results(model)]
    codes = [(each.get("error") or each["diagnostics"][0])["code"] for each in answers]
    assert codes == [
        *("no_such_tool", "invalid_arguments", "invalid_patch"),
        *("stale_version", "no_such_artifact"),
    ]
    assert [step["status"] for step in reply["steps"]] == ["failed"] * 5


def test_an_agent_does_for_a_guest_only_what_the_guest_may(room, model):
    deck = room.create()
    adding = {"op": "slides.addSlide", "params": {"layout": "bullets"}}
    model.script("Ann", Use("studio_apply_edit", RETITLE), Use("studio_invoke", adding), "No.")
    room.join().ask("@Ann change the deck")
    assert not offered(model) & {"studio_create", "studio_apply_edit", "remember"}
    assert "forbidden" in results(model)[1]
    assert deck.state()["version"] == 1


def test_a_tool_loop_ends_at_the_step_limit(room, model):
    model.script("Ann", *[Use("studio_list")] * 20)
    reply, notice = room.ask("@Ann loop")
    assert len(reply["steps"]) == 12
    assert "12 model calls" in notice["text"]


def test_a_note_outlasts_clear_and_can_be_read_and_deleted(room, model):
    model.script("Ann", Use("remember", {"text": "Host prefers tea"}), "Noted.")
    room.ask("@Ann I prefer tea")
    room.ask("/clear")
    room.ask("@Ann what do I drink?")
    assert "Host prefers tea" in model.prompt("Ann")

    [note] = ok(room.api.get(f"{room.path}/notes"))
    ok(room.api.delete(f"{room.path}/notes/{note['id']}"))
    room.ask("@Ann and now?")
    assert "Host prefers tea" not in model.prompt("Ann")


def test_a_note_stays_in_its_room_until_the_owner_shares_it(server, room, model):
    other = server.room()
    note = ok(room.api.post(f"{room.path}/notes", json={"agentId": "ann", "text": "Be brief"}))
    assert ok(room.api.get(f"{other.path}/notes")) == []

    ok(room.api.patch(f"{room.path}/notes/{note['id']}", json={"everywhere": True}))
    other.ask("@Ann hello")
    assert "Be brief" in model.prompt("Ann")
    deleting = other.join("member").api.delete(f"{other.path}/notes/{note['id']}")
    assert refusal(deleting) == (403, "forbidden")


def test_a_skill_is_listed_at_once_and_loaded_on_demand(start_server, model):
    server = start_server()
    for name, text in {
        "haiku": "\ufeff---\r\nName: haiku\r\ndescription: 写俳句\r\n---\r\nFive, seven, five.\r\n",
        "broken": "No front matter.",
    }.items():
        (server.home / "skills" / name).mkdir(parents=True)
        (server.home / "skills" / name / "SKILL.md").write_bytes(text.encode())
    room = server.room()

    model.script("Ann", Use("load_skill", {"name": "haiku"}), "Done.")
    room.ask("@Ann a poem")
    first = json.dumps(model.requests[0], ensure_ascii=False)
    assert "haiku: 写俳句" in first and "Five, seven" not in first
    assert results(model) == ["Five, seven, five."]

    room.ask("@Bob use $haiku")
    assert "Five, seven, five." in model.prompt("Bob")
    assert "broken/SKILL.md" in ok(server.api.get("/api/skills"))["problems"][0]
