"""The routes and events of `@agents-uni/chat`, over the room that `--spec` opened."""

import json
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import httpx2
import pytest

from tests.support.agents import add_agent
from tests.support.model import Refuse, Say
from tests.support.server import Room, Server, ok, until

UNIVERSE = """\
name: launch-team
description: They plan a launch.
agents:
  - {id: ann, name: Ann, role: {title: Analyst, department: Research}, traits: {rigor: 0.9}}
  - {id: bob, name: Bob, role: {title: Builder}}
relationships:
  - {from: ann, to: bob, type: peer}
"""
ANN = {"id": "ann", "name": "Ann", "role": "Analyst", "department": "Research"}
BOB = {"id": "bob", "name": "Bob", "role": "Builder"}
ISO = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
TRUST = {"from": "bob", "to": "ann", "dimension": "trust", "value": 0.25}
READS = ("state", "config", "messages", "export", "mode", "relations", "relations/timeline")


def spec_room(server):
    return Room(server, server.api, ok(server.api.get("/api/state"))["id"])


@pytest.fixture(scope="module")
def spec_server(tmp_path_factory, scripted_model):
    home = tmp_path_factory.mktemp("home")
    (home / "universe.yml").write_text(UNIVERSE)  # Found without `--spec`.
    server = Server(home, scripted_model.url, "--debug")
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log and "Warning" not in server.log, server.log


@pytest.fixture
def room(spec_server, model):
    """The same one in every test, so its transcript grows."""
    room = spec_room(spec_server)
    yield room
    model.release()
    room.settle()


@pytest.fixture
def api(room):
    return room.api


@pytest.fixture
def later():
    """Makes a request without waiting for it."""
    pool = ThreadPoolExecutor()
    yield pool.submit
    pool.shutdown(wait=False)


def send(api, content, **options):
    return api.post("/api/message", json={"content": content}, **options)


def failure(response):
    [(key, words)] = response.json().items()
    assert key == "error" and isinstance(words, str)
    return response.status_code, words


class Stream:
    def __init__(self, response):
        self._source, self.seen = iter(httpx2.EventSource(response)), []
        first = next(self._source)
        assert (first.event, first.id) == ("message", "")
        self.state = json.loads(first.data)["session"]

    def until(self, kind, **fields):
        for sent in self._source:
            self.seen.append(event := json.loads(sent.data))
            if (fields | {"type": kind}).items() <= event.items():
                return event
        raise AssertionError(f"the stream ended without {kind} {fields}")

    def until_idle(self):
        self.until("status_change", status="idle")

    def of(self, kind, key):
        return [event[key] for event in self.seen if event["type"] == kind]

    @property
    def story(self):
        told = (event for event in self.seen if event["type"] != "debug_log")
        return [e.get("status") or e.get("message", {}).get("role") or e["type"] for e in told]


@contextmanager
def listening(api):
    with api.stream("GET", "/api/events") as response:
        assert response.status_code == 200, response.read()
        yield Stream(response)


def test_the_universe_keeps_its_name_when_the_room_is_renamed(room, api):
    ok(api.patch(room.path, json={"name": "Renamed"}))
    assert ok(room.server.client().get("/health")) == {"status": "ok", "universe": "launch-team"}
    assert ok(api.get("/api/config")) == {
        "name": "launch-team",
        "description": "They plan a launch.",
        "type": "hybrid",
        "agents": [ANN, BOB],
    }
    state = ok(api.get("/api/state"))
    assert (state["universeId"], state["status"]) == ("launch-team", "idle")
    assert state["participants"] == [ANN | {"traits": {"rigor": 0.9}}, BOB]
    assert ISO.fullmatch(state["createdAt"]) and ISO.fullmatch(state["updatedAt"])


def test_a_message_returns_its_round_and_the_stream_tells_it(api, model):
    model.script("Ann", "Tuesday.")
    model.script("Bob", "I disagree with Ann.")
    with listening(api) as stream:
        answer = ok(send(api, " @Bob @Ann when? "))
        stream.until_idle()
    turn = ["agent_thinking", "agent", "agent_done"]
    changed = ["relationship_update", "system"]
    assert stream.story == ["processing", "user", *turn, *turn, *changed, "idle"]
    assert stream.of("agent_thinking", "agentName") == ["Ann", "Bob"]

    said = stream.of("chat_message", "message")
    asked, ann, bob, _ = said
    assert answer["responses"] == [ann, bob]
    assert answer["session"]["messages"] == stream.state["messages"] + said
    assert answer["session"]["status"] == "idle"
    assert asked.keys() == {"id", "role", "content", "timestamp", "mentions"}
    assert (asked["content"], asked["mentions"]) == ("@Bob @Ann when?", ["bob", "ann"])
    assert ISO.fullmatch(ann.pop("timestamp")) and ann.pop("id")
    speaker = {"role": "agent", "agentId": "ann", "agentName": "Ann"}
    assert ann == speaker | {"content": "Tuesday.", "replyTo": asked["id"]}

    [[change]] = stream.of("relationship_update", "changes")
    rivalry = change.pop("dimensionChanges")["rivalry"]
    assert change == {"from": "bob", "to": "ann", "eventType": "chat.disagreement"}
    assert rivalry["after"] == pytest.approx(rivalry["before"] + 0.03)


def test_a_failure_is_an_error_in_place_of_done_and_the_round_goes_on(api, model):
    model.script("Ann", Refuse())
    with listening(api) as stream:
        told, reply = ok(send(api, "@all hello"))["responses"]
        stream.until_idle()
    assert (told["role"], "agentId" in told, reply["agentId"]) == ("system", False, "bob")
    assert stream.of("agent_error", "error") == [told["content"]]
    assert stream.of("agent_error", "agentId") == ["ann"]
    assert stream.of("agent_done", "agentId") == ["bob"]


def test_one_of_simultaneous_messages_is_taken_and_a_command_stops_it(api, model, later):
    model.script("Ann", Say("Well, ", model.gate()))
    with listening(api) as stream:
        answers = as_completed([later(send, api, "@Ann go") for _ in range(4)])
        assert [failure(next(answers).result())[0] for _ in range(3)] == [409] * 3
        assert ok(api.get("/api/state"))["status"] == "processing"
        assert failure(send(api, "  "))[0] == 400
        [stopped] = ok(send(api, "/stop"))["responses"]
        assert (stopped["role"], stopped["content"]) == ("system", "Stopped.")
        assert ok(next(answers).result())["session"]["status"] == "idle"
        stream.until_idle()
    assert stream.of("status_change", "status") == ["processing", "idle"]
    assert stream.story.count("user") == 2


def test_a_command_changes_no_status(api):
    with listening(api) as stream:
        [reply] = ok(send(api, "/help"))["responses"]
        stream.until("chat_message", message=reply)
    assert stream.story == ["user", "system"] and "/stop" in reply["content"]


def test_the_room_is_processing_until_its_queue_is_empty(room, api, model):
    model.script("Ann", Say("One.", gate := model.gate()))
    room.post("@Ann one")
    room.post("@Bob two")
    withdrawn = room.post("@Bob three")
    until(lambda: model.asked("Ann"))
    with listening(api) as stream:
        stream.until("agent_thinking", agentId="ann")
        ok(api.delete(f"{room.path}/inbox/{withdrawn['id']}"))
        gate.set()
        stream.until_idle()
    assert stream.state["status"] == "processing"
    assert stream.story == [*["agent_thinking", "agent", "agent_done"] * 2, "idle"]


def test_a_round_that_lets_go_of_the_room_is_still_processing(room, api, model, later, tmp_path):
    add_agent(room, "Dee", "model", folder=tmp_path)
    model.script("Dee", Say("Built.", gate := model.gate()))
    with listening(api) as stream:
        working = later(send, api, "@Dee build it")
        until(lambda: room.page(limit=1)["working"])
        room.ask("@Ann meanwhile?")
        assert failure(send(api, "@Ann and now?"))[0] == 409
        gate.set()
        stream.until_idle()
    assert [reply["content"] for reply in ok(working.result())["responses"]] == ["Built."]
    assert stream.of("agent_done", "agentId") == ["ann", "dee"]
    ok(api.delete(f"{room.path}/cast/dee"))


def test_hanging_up_does_not_stop_the_round(room, api, model):
    model.script("Ann", Say("Still ", gate := model.gate(), "here."))
    with pytest.raises(httpx2.ReadTimeout):
        send(api, "@Ann hello?", timeout=httpx2.Timeout(30, read=0.1))
    until(lambda: model.asked("Ann"))
    gate.set()
    room.settle()
    assert ok(api.get("/api/messages?limit=1"))["messages"][0]["content"] == "Still here."


def test_a_stream_that_opens_amid_messages_has_each_once(room, api, later):
    def chatter():
        return [room.post("/notes") for _ in range(10)]

    chatting = later(chatter)
    with listening(api) as stream:
        chatting.result()
        [last] = ok(send(api, "/help"))["responses"]
        stream.until("chat_message", message=last)
    told = stream.state["messages"] + stream.of("chat_message", "message")
    assert told == ok(api.get("/api/state"))["messages"]


def test_only_a_real_change_of_mode_is_told_from_whichever_surface(room, api):
    with listening(api) as stream:
        for _ in range(2):
            assert ok(api.post("/api/mode", json={"mode": "debate"})) == {"mode": "debate"}
        ok(api.patch(room.path, json={"name": "Debating"}))
        room.ask("/mode brainstorm")
        assert ok(api.get("/api/mode")) == {"mode": "brainstorm"}
        ok(api.patch(room.path, json={"mode": "sequential"}))
        stream.until("mode_change", mode="sequential")
    assert stream.of("mode_change", "mode") == ["debate", "brainstorm", "sequential"]


def test_a_correction_reaches_the_graph_the_stream_and_the_timeline(api):
    with listening(api) as stream:
        graph = ok(api.patch("/api/relations", json=TRUST))
        [change] = stream.until("relationship_update")["changes"]
    assert change["eventType"] == "manual.correction"
    assert change["dimensionChanges"]["trust"]["after"] == 0.25
    assert ISO.fullmatch(graph["generatedAt"])
    assert [node.get("department") for node in graph["nodes"]] == ["Research", None]
    [edge] = [edge for edge in graph["edges"] if edge["from"] == "bob"]
    assert {each["type"]: each["value"] for each in edge["dimensions"]}["trust"] == 0.25
    assert ok(api.get("/api/relations"))["nodes"] == graph["nodes"]

    latest = ok(api.get("/api/relations/timeline"))[0]
    assert ISO.fullmatch(latest.pop("timestamp")) and latest.pop("description")
    assert latest == {"from": "bob", "to": "ann", "type": "manual.correction"}


def test_pages_run_back_from_the_newest(room, api):
    for _ in range(11):
        room.post("/notes")
    said = ok(api.get("/api/state"))["messages"]
    total = len(said)
    first = {"messages": said[-20:], "page": 1, "total": total, "hasMore": True}
    assert ok(api.get("/api/messages")) == first

    def page(number, limit):
        found = ok(api.get("/api/messages", params={"page": number, "limit": limit}))
        return found["messages"], found["hasMore"]

    assert page(2, 3) == (said[-6:-3], True)
    assert page(2, total - 1) == (said[:1], False)
    assert page(1, total) == page(1, 10**30) == (said, False)
    assert page(2, total) == page(10**30, 1) == ([], False)


def test_export(room, api):
    room.ask("/remember 周二发布")
    state, whole = ok(api.get("/api/state")), ok(api.get("/api/export"))
    assert ISO.fullmatch(whole.pop("exported")) and whole.pop("universe") == "launch-team"
    assert whole == {key: state[key] for key in ("participants", "messages")}
    file = api.get("/api/export?format=markdown")
    assert file.headers["Content-Type"] == "text/markdown; charset=utf-8"
    assert re.fullmatch(r"attachment; .*launch-team\.md", file.headers["Content-Disposition"])
    assert "周二发布" in file.text


def test_debug_entries_reach_the_terminal_and_only_the_owner(room, api):
    with listening(api) as owner, listening(room.join("member").api) as member:
        ok(send(api, "@Ann hello"))
        owner.until_idle()
        member.until_idle()
    entries = owner.of("debug_log", "log")
    assert all(ISO.fullmatch(entry["timestamp"]) for entry in entries)
    assert entries[0].keys() == {"timestamp", "source", "action", "detail"}
    assert "ann" in [entry.get("agentId") for entry in entries]
    assert member.of("debug_log", "log") == []
    assert f"[DEBUG][{entries[0]['source']}]" in room.server.log


def test_a_guest_gets_nothing_from_backstage(room, api):
    guest = room.join().api
    with listening(guest) as stream:
        room.ask("/edit the answer is xyzzy")
        answer = ok(send(guest, "@Ann hello"))
        stream.until_idle()
    page = ok(guest.get("/api/messages?limit=4"))
    assert page["messages"] == answer["session"]["messages"][-4:]
    assert page["total"] == len(answer["session"]["messages"])
    for path in ("state", "messages", "export", "export?format=markdown"):
        assert "xyzzy" in api.get(f"/api/{path}").text
        assert "xyzzy" not in guest.get(f"/api/{path}").text
    with listening(guest) as anew:
        assert "xyzzy" not in json.dumps([stream.seen, answer, anew.state])


def test_each_route_admits_whom_its_counterpart_does(room):
    server = room.server
    people = server.client(), server.room().join("member").api, room.join().api
    people += (room.join("member").api,)

    def statuses(method, path, body=None):
        for api in people:
            with api.stream(method, f"/api/{path}", json=body) as response:
                yield failure(response)[0] if response.is_error and response.read() else 200

    for path in (*READS, "events"):
        assert [*statuses("GET", path)] == [401, 404, 200, 200], path
    assert [*statuses("POST", "message", {"content": "/help"})] == [401, 404, 200, 200]
    assert [*statuses("POST", "message", {"content": "/clear"})] == [401, 404, 403, 200]
    assert [*statuses("POST", "mode", {"mode": "sequential"})] == [401, 404, 403, 200]
    assert [*statuses("PATCH", "relations", TRUST)] == [401, 404, 403, 200]


@pytest.mark.parametrize(
    ("request_line", "body", "status", "words"),
    [
        ("POST message", "{", 400, "JSON"),
        ("POST message", [], 400, "dictionary"),
        ("POST message", {}, 400, "content"),
        ("POST message", {"content": 1}, 400, "content"),
        ("POST message", {"content": " \n"}, 400, "empty"),
        ("POST message", {"content": "/helpp"}, 400, "Did you mean /help?"),
        ("POST message", {"content": "x" * 100_001}, 413, "limit"),
        ("POST mode", {"mode": "loud"}, 400, "debate"),
        ("PATCH relations", TRUST | {"value": 1.5}, 400, "value"),
        ("PATCH relations", TRUST | {"value": "0.5"}, 400, "value"),
        ("PATCH relations", TRUST | {"to": "nobody"}, 404, "no such agent"),
        ("GET messages?page=0", None, 400, "page"),
        ("GET messages?limit=many", None, 400, "limit"),
        ("GET export?format=pdf", None, 400, "markdown"),
        ("DELETE state", None, 405, "Not Allowed"),
    ],
)
def test_a_bad_request_is_told_in_words(api, request_line, body, status, words):
    method, path = request_line.split()
    content = body if isinstance(body, str) else json.dumps(body)
    headers = {"Content-Type": "application/json"}
    found = failure(api.request(method, f"/api/{path}", content=content, headers=headers))
    assert found[0] == status and words in found[1]


def test_without_a_universe_every_route_says_how_to_open_one(server):
    answers = [server.api.get(f"/api/{path}") for path in (*READS, "events")]
    for status, words in map(failure, [*answers, send(server.api, "Hi")]):
        assert status == 404 and "--spec" in words


def test_a_wait_that_is_cut_off_says_where_the_answers_will_be(api, model, later):
    model.script("Ann", Say("Well, ", model.gate()))
    answer = later(send, api, "@Ann go")
    until(lambda: model.asked("Ann"))
    for address in ("https://room.example", None):  # Giving one up ends every stream.
        ok(api.put("/api/admin/share", json={"publicUrl": address}))
    status, words = failure(answer.result())
    assert status == 503 and "/api/messages" in words


def test_the_universe_is_gone_with_its_room(start_server, tmp_path):
    (spec := tmp_path / "cast.yaml").write_text(UNIVERSE + "type: flat\n")
    server = start_server("--spec", spec)
    ok(server.api.delete(server.room().path))
    assert ok(server.api.get("/api/config"))["type"] == "flat"
    ok(server.api.delete(spec_room(server).path))
    status, words = failure(server.api.get("/api/state"))
    assert status == 404 and "Restart" in words
    assert ok(server.api.get("/health")) == {"status": "ok"}
