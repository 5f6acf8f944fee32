"""The stateless chat protocol."""

import json

import pytest
from aiohttp import web

from tests.support.model import Refuse, ScriptedModel, prompt_of
from tests.support.scripts import do, in_order, script

TEACHER, CURIOUS = "AI teacher", "Curious one"
PAIR = {"agentIds": ["default-4", "default-1"]}
QUESTION = {"role": "user", "content": "But is 1 prime?"}
ELEMENT = {"id": "e1", "type": "text", "content": "<p>Two divisors &amp; no more</p>"}
SLIDE = {
    "id": "s",
    "type": "slide",
    "title": "Primes",
    "content": {"canvas": {"elements": [ELEMENT]}},
}
STORE = {"stage": None, "scenes": [SLIDE], "currentSceneId": "s", "mode": "playback"}


def post(api, **fields):
    body = {"messages": [QUESTION], "storeState": STORE, "config": {}, "apiKey": ""} | fields
    return api.post("/api/chat", json=body)


def chat(server, **fields):
    response = post(server.api, **fields)
    assert response.status_code == 200, response.text
    lines = response.text.splitlines()
    return [json.loads(line[5:]) for line in lines if line.startswith("data:")]


def of(events, kind):
    return [event["data"] for event in events if event["type"] == kind]


def speakers(events):
    return [start["agentName"] for start in of(events, "agent_start")]


def from_agent(text, agent_id, name, role="assistant"):
    metadata = {"agentId": agent_id, "senderName": name, "originalRole": "agent"}
    return {"role": role, "parts": [{"type": "text", "text": text}], "metadata": metadata}


def test_one_agent_answers_and_the_state_carries_the_board_on(server, model):
    drawing = do("wb_draw_text", content="2, 3, 5", elementId="list")
    model.script(TEACHER, script("No.", do("spotlight", elementId="e1"), drawing))
    events = chat(server, userProfile={"nickname": "Mia"})

    kinds = ["thinking", "agent_start", "text_delta", "action", "agent_end", "cue_user", "done"]
    assert list(dict.fromkeys(event["type"] for event in events)) == kinds
    assert in_order(events) == ["No.", "spotlight", "wb_draw_text"]
    assert len(model.requests) == 1
    assert "Mia (human): But is 1 prime?" in model.prompt(TEACHER)
    assert "e1: text Two divisors & no more" in model.prompt(TEACHER)
    done = events[-1]["data"]
    assert (done["totalActions"], done["totalAgents"], done["agentHadContent"]) == (2, 1, True)
    state = done["directorState"]

    answered = [QUESTION, from_agent("No.", "default-1", TEACHER)]
    over = chat(server, messages=answered, directorState=state)
    assert [event["type"] for event in over] == ["cue_user", "done"]
    assert over[-1]["data"]["directorState"] == state

    model.script(TEACHER, script(do("wb_delete", elementId="list")))
    later = chat(server, messages=[*answered, QUESTION], directorState=state)[-1]["data"]
    assert "2, 3, 5" in model.prompt(TEACHER)
    ledger = later["directorState"]["whiteboardLedger"]
    assert [each["actionName"] for each in ledger] == ["wb_draw_text", "wb_delete"]
    assert later["directorState"]["turnCount"] == len(later["directorState"]["agentResponses"]) == 2
    assert speakers(chat(server, directorState={"turnCount": 10})) == []


@pytest.mark.parametrize("before", [[], [QUESTION, from_agent("Hm.", "default-1", TEACHER)]])
def test_one_agent_speaks_once_though_its_reply_is_not_sent_back(server, model, before):
    model.script(TEACHER, "No.")
    said = [*before, QUESTION]
    state = chat(server, messages=said)[-1]["data"]["directorState"]
    over = chat(server, messages=said, directorState=state)
    assert [event["type"] for event in over] == ["cue_user", "done"]
    assert over[-1]["data"]["directorState"] == state
    assert speakers(chat(server, directorState={"turnCount": 1})) == []
    assert len(model.requests) == 1


def test_a_classmates_remark_does_not_answer_a_human(server, model):
    model.script("director", "END", "END")
    said = [QUESTION, from_agent("Ooh, is 0?", "default-4", CURIOUS, role="user")]
    events = chat(server, messages=said, config=PAIR, directorState={"turnCount": 1})
    assert speakers(events) == [TEACHER]
    assert f"] {CURIOUS}: Ooh" in model.prompt(TEACHER)


def test_a_generated_agent_opens_a_discussion_within_its_rights(server, model):
    agent = {
        "id": "gen-1",
        "name": "Zed",
        "role": "student",
        "persona": "Doubt it.",
        "color": "red",
    }
    config = {
        "agentIds": ["default-1", "gen-1"],
        "agentConfigs": [agent],
        "sessionType": "discussion",
        "discussionTopic": "Is 1 special?",
        "triggerAgentId": "gen-1",
    }
    model.script("Zed", script("Hm.", do("laser", elementId="e1")))
    model.script("director", "default-1", "USER")
    events = chat(server, messages=[], config=config)
    assert speakers(events) == ["Zed", TEACHER]
    assert "You are Zed. Doubt it." in prompt_of(model.requests[0])
    assert "Is 1 special?" in model.prompt("Zed")
    assert of(events, "action") == []
    assert of(events, "cue_user") == [{"fromAgentId": "default-1"}]


def test_a_spotlight_needs_a_slide(server, model):
    model.script(TEACHER, script("Look.", do("spotlight", elementId="e1")))
    quiz = {
        "id": "s",
        "type": "quiz",
        "content": {"questions": [{"question": "Q", "analysis": "KEY"}]},
    }
    assert in_order(chat(server, storeState=STORE | {"scenes": [quiz]})) == ["Look."]
    assert "KEY" not in model.prompt(TEACHER)


def test_a_failure_is_an_error_event_and_silence_is_not(server, model):
    model.script(TEACHER, Refuse(), "")
    failed, silent = chat(server), chat(server)
    assert len(of(failed, "error")) == 1
    assert of(silent, "error") == []
    assert failed[-1]["data"]["agentHadContent"] is silent[-1]["data"]["agentHadContent"] is False


@pytest.mark.parametrize(
    "fields",
    [
        {"messages": None},
        {"messages": "hi"},
        {"config": {"agentIds": ["nobody"]}},
        {"baseUrl": "file:///etc"},
        {"model": "nobody:nothing"},
    ],
)
def test_a_bad_request_is_refused_before_the_stream(server, fields):
    refusal = post(server.api, **fields)
    assert refusal.status_code == 400
    assert refusal.json()["error"]["message"]


class Elsewhere(ScriptedModel):
    """Another provider, which notes the keys that it is sent."""

    keys: list[str | None]

    async def _complete(self, request: web.Request):
        self.keys.append(request.headers.get("Authorization"))
        return await super()._complete(request)


def test_a_supplied_address_gets_only_the_supplied_key(server, room, model):
    elsewhere = Elsewhere()
    elsewhere.keys = []
    try:
        chat(server, baseUrl=elsewhere.url, model="openai:mine", apiKey="my-key")
        chat(server, baseUrl=elsewhere.url)
        member, guest = room.join("member").api, room.join("guest").api
        assert post(member, baseUrl=elsewhere.url).status_code == post(guest).status_code == 403
    finally:
        elsewhere.close()
    assert elsewhere.keys == ["Bearer my-key", None]
    assert [each["model"] for each in elsewhere.requests] == ["mine", "mock"]
    assert model.requests == []
    assert post(member, apiKey="theirs").status_code == 200
    assert len(model.requests) == 1
