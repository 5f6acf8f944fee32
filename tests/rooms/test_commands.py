import pytest

from tests.support.server import ok, refusal, until


def test_clear_resets_what_agents_see_and_erases_nothing(room, model):
    room.ask("@Ann the password is swordfish")
    room.ask("/clear")
    room.ask("@Ann what is it?")
    assert "swordfish" not in model.prompt("Ann")
    assert "/clear" not in model.prompt("Ann")
    assert "swordfish" in room.messages()[0]["text"]


@pytest.mark.parametrize("text", ["/build/out is empty", "/etc is full", "/help.txt is missing"])
def test_a_path_is_text(room, text):
    assert room.speakers(text) == ["Ann", "Bob", "Cy"]


def test_a_mistyped_command_is_refused_with_a_suggestion(room):
    response = room.api.post(f"{room.path}/messages", json={"text": "/slide tides"})
    assert refusal(response) == (400, "unknown_command")
    assert response.json()["error"]["hint"] == "Did you mean /slides?"


def test_mode_is_shown_set_and_checked(room):
    assert "sequential" in room.ask("/mode")[0]["text"]
    room.ask("/MODE Debate")
    assert ok(room.api.get(room.path))["mode"] == "debate"
    assert room.ask("/mode chaos")[0]["error"]["code"] == "unknown_mode"


def test_tokens_are_counted_for_each_room(server, room):
    room.ask("hello")

    def spending():
        return ok(room.api.get(f"{room.path}/spending"))

    until(lambda: [each["calls"] for each in spending()] == [3])
    assert spending()[0]["outputTokens"] == 30
    assert "3 calls" in room.ask("/cost")[0]["text"]
    assert "not used" in server.room().ask("/cost")[0]["text"]


def test_a_guest_is_offered_and_allowed_only_their_commands(room):
    guest = room.join()
    offered = {each["name"] for each in ok(guest.api.get(f"{room.path}/commands"))}
    assert offered == {"continue", "notes", "help"}
    response = guest.api.post(f"{room.path}/messages", json={"text": "/slides tides"})
    assert refusal(response) == (403, "forbidden")


def test_a_chinese_room_is_answered_in_chinese(server):
    room = server.room(None, language="zh")
    assert room.speakers("@显眼包你怎么看") == ["显眼包"]
    assert "重新开始" in room.ask("／clear")[0]["text"]


def test_slides_builds_a_deck_of_the_size_asked_for(room):
    [notice] = room.ask("/slides ocean tides for 12-year-olds, in 5 slides")
    [deck] = room.artifacts()
    assert notice["artifactId"] == deck.id
    assert deck.built()["partsReady"] == 5
    assert room.messages()[-1]["text"].endswith("is ready.")


def edited(room, deck, text, **fields):
    """The ids of the slides that a command changed, and whether it changed the theme."""
    before, version = deck.document(), deck.state()["version"]
    [notice] = room.ask(text, **fields)
    assert notice["error"] is None
    until(lambda: deck.state()["version"] > version)
    after = deck.document()
    pairs = zip(before["slides"], after["slides"], strict=True)
    return [old["id"] for old, new in pairs if old != new], before["theme"] != after["theme"]


def test_edit_changes_the_selected_or_numbered_slide_alone(room, model):
    deck = room.create(brief="tides", parts=3)
    deck.built()
    ids = [slide["id"] for slide in deck.document()["slides"]]
    notes = [{"op": "replace", "path": f"/slides/{n}/notes", "value": "Mine"} for n in range(3)]
    deck.result("applyEdit", patch=notes)

    selection = {"artifactId": deck.id, "partId": ids[1]}
    assert edited(room, deck, "/edit shorter", selection=selection) == ([ids[1]], False)
    assert edited(room, deck, "/edit 3 funnier", selection=selection) == ([ids[2]], False)
    assert "funnier" in model.prompt("schema")
    assert not any(body.get("tools") for body in model.requests)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("/edit shorter", "no_selection"),
        ("/edit 9 shorter", "no_such_part"),
        ("/edit theme", "no_instruction"),
        ("/retry", "nothing_to_retry"),
        ("/slides tides in 31 slides", "over_limit"),
    ],
)
def test_a_stage_command_says_what_is_missing(room, text, code):
    assert room.ask("/edit 1 x")[0]["error"]["code"] == "empty_stage"
    room.ask("/slides")
    assert room.ask(text)[0]["error"]["code"] == code
