"""Ordering a lesson and polling for it, as another assistant does."""

import json
import re
from pathlib import Path

from greenroom.agents.skills import Skills
from greenroom.app import App
from greenroom.classroom import orders
from greenroom.core import limits
from greenroom.core.config import Config
from greenroom.core.requests import NewArtifact
from tests.support.model import Refuse, Wait, prompt_of
from tests.support.server import ok, refusal, until

PATH = "/api/generate-classroom"
SKILLS = Path(__file__).parents[2] / "skills"
PRESET = {"requirement": "Tides", "agentMode": "default", "scenes": 3}


def polled(server, job, **wanted):
    def poll():
        state = ok(server.api.get(job["pollUrl"]))
        return wanted.items() <= state.items() and state

    return until(poll)


def test_a_job_counts_the_scenes_that_can_be_played(server, model):
    outline, scene = model.gate(), model.gate()
    model.script("schema", Wait(outline), None, None, Wait(scene))
    order = PRESET | {"pdfContent": {"text": "The Moon pulls the sea.", "images": []}}
    response = server.api.post(PATH, json=order | {"enableTTS": True})
    job = response.json()
    assert (response.status_code, job["status"], job["pollIntervalMs"]) == (202, "queued", 5000)

    polled(server, job, status="running", step="generating_outlines", progress=0, done=False)
    outline.set()
    state = polled(server, job, scenesGenerated=2, totalScenes=3, step="generating_scenes")
    assert 0 < state["progress"] < 100
    assert "result" not in state
    scene.set()

    result = polled(server, job, status="succeeded", progress=100, scenesGenerated=3)["result"]
    assert result["url"] == f"{server.url}/rooms/{result['classroomId']}?artifact={job['jobId']}"
    assert "The Moon pulls the sea." in prompt_of(model.requests[0])


def test_a_failed_scene_is_named_and_retried_alone(server, model):
    model.script("schema", None, None, Refuse())
    job = ok(server.api.post(PATH, json=PRESET))
    state = polled(server, job, done=True)
    assert (state["status"], state["scenesGenerated"]) == ("failed", 2)
    assert f"“{state['failedScenes'][0]}” could not be built." in state["error"]

    calls = len(model.requests)
    ok(server.api.post(f"/api/artifacts/{job['jobId']}/retry"))
    assert "error" not in polled(server, job, status="succeeded")
    assert len(model.requests) == calls + 1


def test_a_refused_order_leaves_no_room_behind(server, room):
    for body in ({}, {"requirement": " "}, PRESET | {"agentMode": "?"}):
        assert server.api.post(PATH, json=body).status_code == 400
    assert refusal(server.api.post(PATH, json=PRESET | {"scenes": 31})) == (413, "over_limit")
    assert len(ok(server.api.get("/api/rooms"))["rooms"]) == 1
    for unknown in ("nothing", room.create().id):
        assert server.api.get(f"{PATH}/{unknown}").status_code == 404


async def test_a_silent_job_fails(tmp_path, model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "x")
    model.script("schema", Wait(model.gate()))
    async with App(Config(home=tmp_path, model="openai-chat:mock")).running() as app:
        owner = await app.owner()
        order = NewArtifact(vertical="lesson", brief="Tides", agent_mode="preset")
        placed = await app.orders.place(owner, order)
        assert (await app.orders.poll(owner, placed.id))[0].status == "building"

        later = orders.now_ms() + 1000 * (limits.JOB_SILENCE_SECONDS.most + 60)
        monkeypatch.setattr(orders, "now_ms", lambda: later)
        lesson, _ = await app.orders.poll(owner, placed.id)
        assert (lesson.status, lesson.error) == ("failed", orders.SILENT)


def test_the_skill_loads_and_names_real_routes(server):
    skills, problems = Skills(SKILLS, []).survey()
    text = skills["order-a-lesson"].instructions
    described = {
        re.sub(r"\{\w+\}", "", path) for path in ok(server.api.get("/openapi.json"))["paths"]
    }
    called = {re.sub(r"\$\w+", "", path) for path in re.findall(r'\$GREENROOM_URL(/[^"?]+)', text)}

    assert problems == []
    assert PATH in called
    assert called <= described
    order = json.loads(re.search("```json\n(.*?)```", text, re.S)[1])
    assert polled(server, ok(server.api.post(PATH, json=order)), done=True)["status"] == "succeeded"
