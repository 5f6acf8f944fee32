from greenroom.core import limits
from tests.support.model import Say, prompt_of
from tests.support.scripts import do, in_order, script
from tests.support.server import TRIO, ok


def draw(room, name, **params):
    return room.api.post(f"{room.path}/whiteboard", json={"name": name, "params": params})


def written(board):
    return [drawing.get("content") or drawing["type"] for drawing in board["drawings"]]


def board_of(room):
    return ok(room.api.get(f"{room.path}/whiteboard"))


def test_an_agent_draws_between_its_words(room, model):
    model.script(
        "Ann",
        script(
            "A",  # It might yet become her name, and still comes first.
            do("wb_draw_text", content="Speed", color="red"),
            do("spotlight", elementId="title"),
            do("wb_delete", elementId="nothing"),
            do("wb_draw_shape"),
            do("wb_draw_chart", chartType="pie", data={"labels": ["a", "b"], "series": [[1]]}),
            do("fly"),
            do("speech", text="table:"),
            do("wb_draw_table", data=[["s", "t"], [100, 9.58]]),
        ),
    )
    with room.events() as events:
        room.post("@Ann draw it")
        done = events.until("done")

    assert in_order(events.seen) == ["A", "wb_draw_text", "table:", "wb_draw_table"]
    assert done["totalActions"] == 2
    text, table = (action["params"] for action in events.of("action"))
    assert text["color"] == "#333333"
    assert text["y"] + text["height"] < table["y"]
    assert table["data"][1] == ["100", "9.58"]
    assert [each["params"] for each in room.messages()[-1]["actions"]] == [text, table]
    assert events.of("whiteboard")[-1] == board_of(room)
    assert written(board_of(room)) == ["Speed", "wb_draw_table"]


def test_a_newcomer_gets_the_board_and_the_reply_so_far(room, model):
    hold, reply = model.gate(), script("First.", do("wb_draw_text", content="x"), "Then more.")
    model.script("Ann", Say(reply[:-8], hold, reply[-8:]))
    with room.events() as early:
        room.post("@Ann draw it")
        early.until("action")
        with room.join().events() as late:
            late.until("action")
            hold.set()
            late.until("done")
    assert written(late.of("whiteboard")[0]) == ["x"]
    assert in_order(late.seen) == ["First.", "wb_draw_text", "Then more."]


def test_the_format_is_taught_when_it_is_of_use(server, model):
    room = server.room(TRIO + "  - {id: di, name: Di, allowedActions: [wb_draw_latex]}\n")
    room.ask("@Ann hello")
    plain = model.asked("Ann")[-1]
    assert "wb_" not in prompt_of(plain)

    box = {"shape": "circle", "y": 0, "width": 100, "height": 100}
    for name, x in ("sun", 900), ("moon", 950):
        ok(draw(room, "wb_draw_shape", elementId=name, x=x, **box))
    ok(draw(room, "wb_draw_code", elementId="demo", code="a = 1\nprint(a)"))
    model.script("Di", script("No.", do("wb_clear")))
    assert room.ask("@Ann @Di what is that?")[-1]["actions"] == []

    prompt = model.prompt("Ann")
    for told in "moon is clipped", "moon overlaps sun by 50%", "L2: print(a)", "- wb_clear":
        assert told in prompt
    assert "spotlight" not in prompt
    assert "- wb_clear" not in model.prompt("Di")
    assert model.asked("Ann")[-1]["messages"][0] == plain["messages"][0]


def test_agents_who_draw_at_once_do_not_collide(server, model):
    room = server.room(mode="brainstorm")
    for name in "Ann", "Bob", "Cy":
        model.script(name, script(do("wb_draw_text", content=name)))
    room.ask("Write your names on the whiteboard")
    assert len({(each["x"], each["y"]) for each in board_of(room)["drawings"]}) == 3


def test_people_who_steer_write_clear_and_restore(room):
    member, guest = room.join("member"), room.join("guest")
    ok(draw(member, "wb_draw_text", content="first"))
    ok(draw(member, "wb_draw_latex", latex="x^2", elementId="f"))
    assert written(ok(draw(member, "wb_delete", elementId="f"))) == ["first"]
    for _ in range(2):
        assert ok(draw(member, "wb_clear"))["drawings"] == []
    ok(draw(member, "wb_draw_text", content="second"))
    assert not ok(draw(member, "wb_close"))["open"]

    history = f"{room.path}/whiteboard/history"
    [earlier] = ok(guest.api.get(history))
    restore = f"{history}/{earlier['number']}/restore"
    assert guest.api.post(restore).status_code == draw(guest, "wb_clear").status_code == 403
    assert ok(member.api.post(restore))["open"]
    assert written(board_of(guest)) == ["first"]
    assert [written(each) for each in ok(guest.api.get(history))] == [["first"], ["second"]]

    refusals = [
        draw(member, "spotlight", elementId="x"),
        draw(member, "wb_draw_text"),
        draw(member, "wb_delete", elementId="f"),
        member.api.post(f"{history}/99/restore"),
    ]
    codes = ["unknown_action", "invalid_action", "impossible_action", "no_such_board"]
    assert [each.json()["error"]["code"] for each in refusals] == codes


def test_a_full_board_passes_into_a_bounded_history(room):
    for number in range(limits.BOARD_HISTORY.most + 2):
        ok(draw(room, "wb_draw_text", content=str(number), width=900, height=480))
    history = ok(room.api.get(f"{room.path}/whiteboard/history"))
    assert [written(each) for each in history] == [
        [str(number + 1)] for number in range(limits.BOARD_HISTORY.most)
    ]


def test_the_board_survives_a_crash(start_server):
    room = start_server().room()
    before = ok(draw(room, "wb_draw_code", code="a\nb"))
    room.server.kill()
    room.server.start()
    with room.events() as events:
        assert events.until("whiteboard") == before
