from greenroom.core import limits
from tests.media.standin import KEY, PAGE
from tests.support.server import ok, refusal

SETTINGS = "/api/admin/media"
OFF = dict.fromkeys(("search", "image", "video"))


def test_nothing_is_on_until_it_is_saved_and_only_the_first_is_selected(start_server, standin):
    server = start_server(TAVILY_API_KEY=KEY, DASHSCOPE_API_KEY=KEY, ARK_API_KEY=KEY)

    def save(provider):
        saved = server.api.put(f"{SETTINGS}/image/{provider}", json=standin.account(provider))
        return ok(saved)["imageProviderId"]

    assert ok(server.api.get("/api/media")) == OFF
    assert [save("qwen"), save("openai")] == ["qwen", "qwen"]
    assert ok(server.api.get("/api/media"))["image"] == {"provider": "Qwen", "byDefault": False}
    ok(server.api.patch(SETTINGS, json={"imageModelId": "mine", "imageGenerationEnabled": True}))

    server.kill()
    server.start()
    assert ok(server.api.get("/api/media"))["image"] == {"provider": "Qwen", "byDefault": True}
    listed = server.api.get("/api/server-providers")
    kinds = ok(listed)
    assert kinds.pop("providers") == {
        "openai-chat": {"name": "openai-chat", "models": ["mock"], "selected": True}
    }
    images = kinds.pop("image")
    assert {name: each["selected"] for name, each in images.items()} == {
        "qwen": True,
        "openai": False,
    }
    assert images["qwen"]["models"][0] == "mine"
    assert kinds == {kind: {} for kind in ("video", "webSearch", "tts", "asr", "pdf")}
    assert KEY not in listed.text + server.api.get(SETTINGS).text + server.log

    ok(server.api.delete(f"{SETTINGS}/image/qwen"))
    assert save("seedream") is None
    assert ok(server.api.get("/api/media")) == OFF
    assert (
        ok(server.api.patch(SETTINGS, json={"imageProviderId": "openai"}))["imageModelId"] is None
    )
    assert standin.orders == []


def test_a_saved_key_is_used_at_its_own_address_only(server, standin, set_up):
    set_up("image", "openai")
    path, elsewhere = f"{SETTINGS}/image/openai", {"baseUrl": standin.files}
    assert ok(server.api.post(f"{path}/test", json={}))["preview"]
    assert refusal(server.api.post(f"{path}/test", json=elsewhere)) == (400, "key_needed")
    assert refusal(server.api.put(path, json=elsewhere)) == (400, "key_needed")
    assert standin.downloads == []


def test_bad_settings_are_refused_by_name(server, standin):
    def put(path, **body):
        return refusal(server.api.put(f"{SETTINGS}/{path}", json=body))

    assert put("image/openai") == (400, "key_needed")
    assert put("image/openai", apiKey="two words") == (400, "bad_key")
    assert put("image/compatible") == (400, "bad_address")
    assert put("video/openai", apiKey=KEY) == (404, "no_provider")
    chosen = server.api.patch(SETTINGS, json={"videoProviderId": "veo"})
    assert refusal(chosen) == (400, "not_set_up")


def test_builders_search_the_web(room, set_up):
    def search(who, query="tides"):
        return who.api.post(f"{room.path}/web-search", json={"query": query})

    member = room.join("member")
    assert refusal(search(member)) == (409, "not_set_up")
    set_up("search", "tavily")
    assert [found["url"] for found in ok(search(member))["results"]] == [PAGE["url"]]
    assert ok(member.api.get("/api/media"))["search"]["provider"] == "Tavily"
    assert refusal(search(room.join("guest"))) == (403, "forbidden")
    assert refusal(search(member, "x" * (limits.SEARCH_CHARS.most + 1))) == (413, "over_limit")
    assert search(member, " ").is_client_error
