import subprocess
import sys

import pytest

from greenroom.core.errors import Conflict, Invalid, ModelFailed
from greenroom.models.discovery import detect_ollama, list_models
from greenroom.models.endpoints import ollama_address, resolve, saved_endpoint
from greenroom.models.settings import Choices, ProviderForm
from tests.models.standin import Refuses
from tests.models.talk import KEY, chat


def test_importing_the_service_loads_nothing_heavy():
    code = "import sys, greenroom.models.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"pydantic_ai", "openai", "anthropic", "numpy", "huggingface_hub", "xllamacpp"}
    assert not heavy & set(loaded)


async def test_a_key_in_the_environment_chooses_nothing(start_models, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-environment")
    status = (await start_models()).status()
    assert (status.default, status.chosen) == ("local", False)


async def test_a_chosen_model_uses_the_environment(start_models, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-environment")
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    models = await start_models(model="openai-chat:mock")
    await chat(models.llm(None))
    assert provider.seen[0].headers["authorization"] == "Bearer sk-environment"
    assert models.status().chosen
    with pytest.raises(Conflict):
        await models.choose("local")


async def test_any_other_provider_of_the_library_works(models, provider, monkeypatch):
    monkeypatch.setenv("VLLM_BASE_URL", provider.url)
    assert (await chat(models.llm(None, "vllm:talker")))[0] == "Hello there."
    monkeypatch.delenv("MOONSHOTAI_API_KEY", raising=False)
    with pytest.raises(ModelFailed, match="MOONSHOTAI_API_KEY"):
        await models.llm(None, "moonshotai:kimi").ready()


@pytest.mark.parametrize("api_format", ["openai", "openai-responses", "anthropic", "google"])
async def test_nothing_from_the_environment_reaches_a_saved_address(
    connect, provider, monkeypatch, api_format
):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "private")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "x-team: private")
    await chat(await connect(api_format=api_format, api_key=""))
    assert "private" not in repr(provider.seen)


async def test_a_saved_key_does_not_follow_a_changed_address(models, connect, provider):
    await connect("deepseek")
    moved = ProviderForm(vendor="deepseek", base_url=f"{provider.url}/elsewhere")
    with pytest.raises(Invalid, match="Enter the key again"):
        await models.save_provider(moved, "my-deepseek")
    await models.save_provider(ProviderForm(vendor="deepseek", tools=False), "my-deepseek")
    llm = models.llm(None, "deepseek:talker")
    await chat(llm)
    assert not llm.profile.tools
    assert provider.seen[0].path == "/chat/completions"
    assert provider.seen[0].headers["authorization"] == f"Bearer {KEY}"


async def test_choices_survive_a_restart(models, start_models, connect):
    await connect("groq")
    await models.choose((await connect("groq")).profile.name)
    await models.set_mirror("https://mirror.example/")
    again = await start_models()
    assert (again.default, again.choices.mirror) == ("my-groq-2:talker", "https://mirror.example")
    assert KEY not in repr(again.choices)
    await again.delete_provider("my-groq-2")
    assert again.default == "local"


@pytest.mark.parametrize(
    "name", ["gpt-5", "openai:", "nobody:x", "my-groq:x", "anthropic:x", "local:", "local:../x"]
)
async def test_a_name_that_is_not_set_up_is_refused(models, name):
    with pytest.raises(Invalid) as caught:
        models.llm(None, name)
    assert caught.value.hint


@pytest.mark.parametrize(
    "form",
    [
        {"vendor": "nobody"},
        {"vendor": "groq"},
        {"vendor": "groq", "api_key": "密钥"},
        {"vendor": "compatible"},
        *(
            {"vendor": "compatible", "base_url": address}
            for address in ("a.example", "file:///x", "http://a:b@a.example", "http://a.example:x")
        ),
    ],
)
async def test_a_bad_provider_is_not_saved(models, form):
    with pytest.raises(Invalid):
        await models.save_provider(ProviderForm(**form))
    assert models.choices.providers == []


@pytest.mark.parametrize("vendor", ["openai", "anthropic", "gemini"])
async def test_a_provider_lists_the_models_that_can_talk(models, connect, provider, vendor):
    await connect(vendor)
    endpoint = saved_endpoint(models.choices.providers[0], "")
    assert await list_models(endpoint) == ["talker"]
    provider.script = [Refuses(401)]
    with pytest.raises(ModelFailed, match="refused the API key"):
        await list_models(endpoint)


async def test_ollama_is_found_where_its_variable_says(provider, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", provider.url.removeprefix("http://"))
    assert (await detect_ollama()).models == ["talker"]
    provider.script = [Refuses(404)]
    assert not (await detect_ollama()).running


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":9", "http://127.0.0.1:9/v1"),
        ("https://box.example/", "https://box.example/v1"),
    ],
)
def test_the_forms_of_ollama_host(monkeypatch, host, address):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert ollama_address() == resolve("ollama:qwen3:4b", Choices()).base_url == address
