import pytest

from tests.support.model import Refuse, Say
from tests.support.server import ok, refusal, until

ADMIN = "/api/admin/models"
KEY = "sk-saved-0123456789"


@pytest.fixture
def fresh(start_server):
    """A server on which nobody has chosen a model."""
    return start_server(GREENROOM_MODEL=None)


def test_only_the_owner_reaches_the_settings(server, room):
    member = room.join("member").api
    assert ok(member.get("/api/models/status"))["default"] == "openai-chat:mock"
    assert server.client().get("/api/models/status").status_code == 401
    routes = ok(server.api.get("/openapi.json"))["paths"]
    calls = [(verb, path) for path in routes if path.startswith(ADMIN) for verb in routes[path]]
    assert {member.request(verb, path, json={}).status_code for verb, path in calls} == {403}


def test_a_provider_is_tested_saved_chosen_and_used(fresh, model):
    assert not ok(fresh.api.get("/api/models/status"))["chosen"]
    form = {"vendor": "compatible", "baseUrl": model.url, "apiKey": KEY}
    assert ok(fresh.api.post(f"{ADMIN}/discover", json={"provider": form}))["models"] == ["mock"]
    test = {"name": "mock", "draft": {"provider": form}}
    assert "sample" in ok(fresh.api.post(f"{ADMIN}/test", json=test))["title"]
    assert len(model.asked("schema")) == 2
    assert ok(fresh.api.get(ADMIN))["providers"] == []

    saved = fresh.api.post(f"{ADMIN}/providers", json=form)
    name = f"{ok(saved)['id']}:talker"
    assert ok(fresh.api.put(f"{ADMIN}/default", json={"name": name}))["chosen"]
    fresh.stop()
    fresh.start()
    assert fresh.room().speakers("@Ann hi") == ["Ann"]
    assert model.asked("Ann")[0]["model"] == "talker"

    settings = fresh.api.get(ADMIN)
    assert ok(settings)["providers"][0]["hasKey"]
    assert KEY not in saved.text + settings.text + fresh.log

    path = f"{ADMIN}/providers/{ok(saved)['id']}"
    moved = {"vendor": "compatible", "baseUrl": f"{model.url}/other"}
    assert refusal(fresh.api.patch(path, json=moved)) == (400, "key_needed")
    ok(fresh.api.delete(path))
    assert refusal(fresh.api.delete(path)) == (404, "no_provider")
    assert ok(fresh.api.get(ADMIN))["default"] == "local"


def test_the_connection_test_explains_a_failure(server, model):
    model.script("schema", Refuse(401))
    assert refusal(server.api.post(f"{ADMIN}/test", json={})) == (502, "wrong_key")
    unknown = server.api.post(f"{ADMIN}/test", json={"name": "nobody:x"})
    assert refusal(unknown) == (400, "unknown_model")


def test_a_model_given_at_the_start_stays_the_default(server):
    assert ok(server.api.get(ADMIN))["pinned"]
    change = server.api.put(f"{ADMIN}/default", json={"name": "local"})
    assert refusal(change) == (409, "model_pinned")


def test_a_failed_download_is_reported_and_can_be_dismissed(fresh, model):
    ok(fresh.api.put(f"{ADMIN}/mirror", json={"url": model.url}))
    assert ok(fresh.api.post(f"{ADMIN}/embedded"))["embedded"]["state"] == "downloading"
    problem = until(lambda: ok(fresh.api.get("/api/models/status"))["embedded"]["problem"])
    assert problem["code"] == "download_failed"
    assert model.url in problem["message"]
    assert ok(fresh.api.delete(f"{ADMIN}/embedded"))["embedded"]["state"] == "absent"


def test_a_running_ollama_is_found(start_server, model):
    server = start_server(OLLAMA_HOST=None, OLLAMA_BASE_URL=model.url)
    found = ok(server.api.get(f"{ADMIN}/ollama"))
    assert found == {"running": True, "baseUrl": model.url, "models": ["mock"]}


def test_a_small_model_is_kept_brief_and_asked_to_add_something(fresh, model):
    form = {"vendor": "compatible", "baseUrl": model.url, "small": True, "tools": False}
    saved = ok(fresh.api.post(f"{ADMIN}/providers", json=form))
    ok(fresh.api.put(f"{ADMIN}/default", json={"name": f"{saved['id']}:tiny"}))
    prose, steps = "The Moon pulls" + " and pulls" * 25 + ".", "Do this:\n1. Wait" + " long" * 60
    model.script("Ann", Say(prose, then=" It goes on."))
    model.script("Bob", Say(f"{steps}.", then=" Then swim."))
    ann, bob, _ = fresh.room().ask("Why are there tides?")
    assert (ann["text"], bob["text"]) == (prose, f"{steps}. Then swim.")
    assert prose in model.prompt("Bob")
    assert "what Bob adds" in model.prompt("Bob")
