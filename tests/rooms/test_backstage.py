"""Stage commands may tell an answer key, so they are kept from guests."""

import json

from tests.support.model import prompt_of
from tests.support.server import ok, until

SECRET = "make Xanadu the right answer"


def edited_lesson(room):
    """Gives the id of the request."""
    lesson = room.create(vertical="lesson", brief="tides", parts=2, agentMode="preset")
    lesson.built()
    posted = room.post(f"/edit 2 {SECRET}")
    until(lambda: not lesson.state()["revising"])
    room.post(f"/edit 9 {SECRET}")
    return posted["id"]


def test_a_guest_gets_no_stage_command_or_notice_by_any_route(room, model):
    guest, member = room.join(), room.join("member", "Mo")
    room.ask("@Ann hello")
    with guest.events() as live:
        request = edited_lesson(room)
        last = room.post("@Ann is it done?", replyTo=request)["id"]
        live.until("done", roundId=last)
    with guest.events(0) as replayed:
        replayed.until("done", roundId=last)

    history = guest.messages()
    assert [each["role"] for each in history] == ["user", "agent", "user", "agent"]
    assert (replayed.of("message"), live.of("message")) == (history, history[2:])
    exports = [guest.api.get(f"{room.path}/export?format={it}").text for it in ("json", "markdown")]
    assert "Xanadu" not in json.dumps([history, replayed.seen, live.seen, exports])
    found = [ok(who.api.get("/api/search?q=Xanadu")) for who in (guest, member)]
    assert list(map(len, found)) == [0, 2]
    assert member.messages() == room.messages()

    page = guest.page(limit=2, before=last)
    assert (page["messages"], page["hasMore"]) == (history[:2], False)
    assert guest.messages(limit=2, after=history[1]["id"]) == history[2:]


def test_an_agent_that_answers_a_guest_is_not_told_them(room, model):
    request = edited_lesson(room)
    model.reset()
    assert room.join().speakers("@Ann what was asked?", replyTo=request) == ["Ann"]
    assert not any("Xanadu" in prompt_of(each) for each in model.requests)
