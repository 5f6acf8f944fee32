"""The real 135M model."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import httpx2
import psutil
import pytest

from greenroom.core.errors import ModelFailed
from greenroom.models.llm import Prompt
from tests.models.talk import Verdict, chat, until
from tests.support.real_model import NAME, WEIGHTS_FOLDER

RULES = "You are a helpful assistant. Answer in one short sentence."

pytestmark = [pytest.mark.real_model, pytest.mark.timeout(600)]


@pytest.fixture(autouse=True)
def weights_are_converted_once(monkeypatch):
    monkeypatch.setenv("GREENROOM_MODELS_DIR", WEIGHTS_FOLDER)


@pytest.fixture
async def llm(start_models):
    llm = (await start_models(model=NAME)).llm(None)
    await llm.ready()
    return llm


async def test_it_answers_and_fills_a_schema(llm):
    question = Prompt(RULES, [], "What is the capital of France?")
    answers = [(await chat(llm, question, max_tokens=30))[0] for _ in range(3)]
    assert "Paris" in "".join(answers)
    verdict = await llm.fill(Verdict, Prompt(RULES, [], "Is water wet? Answer in JSON."))
    assert verdict.answer in ("yes", "no")
    assert (llm.profile.small, llm.profile.tools) == (True, False)


async def test_a_shared_prefix_is_read_once_even_with_other_work_between(llm):
    talk = [f"Sam: Remark number {n} is about the tides." for n in range(20)]
    await chat(llm, Prompt(RULES, talk, "Reply as Ann."), max_tokens=4)
    await llm.fill(Verdict, Prompt("Judge this.", [], "Is water wet?"))
    _, reply = await chat(llm, Prompt(RULES, [*talk, "Ann: Yes."], "Reply as Bob."), max_tokens=4)
    usage = reply.native.usage
    assert usage.input_tokens - usage.cache_read_tokens < 25 < usage.cache_read_tokens


async def test_a_prompt_beyond_its_context_is_refused(llm):
    with pytest.raises(ModelFailed) as caught:
        await chat(llm, Prompt(RULES, [], "tide " * 20_000))
    assert caught.value.code == "prompt_too_long"


async def test_its_port_needs_the_key(llm):
    endpoint = await llm.source.serve()
    async with httpx2.AsyncClient(trust_env=False) as http:
        response = await http.post(f"{endpoint.base_url}/chat/completions", json={})
    assert response.status_code == 401


async def test_it_ends_with_a_server_that_is_killed(tmp_path):
    code = f"""
import asyncio
from greenroom.core.config import Config
from greenroom.models.service import Models
from greenroom.store.database import Database
async def main():
    await Models(Config(), Database(Config())).llm(None, {NAME!r}).ready()
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
    environment = os.environ | {"GREENROOM_HOME": str(tmp_path)}
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, stdout=subprocess.PIPE, env=environment
    )
    await server.stdout.readline()
    [worker] = psutil.Process(server.pid).children()
    server.kill()
    await server.wait()
    with suppress(psutil.NoSuchProcess):
        await until(lambda: worker.status() == psutil.STATUS_ZOMBIE)


async def test_a_reply_continues_its_opening(llm):
    prompt = Prompt(RULES, [], "Say anything.", opening="1, 2, 3, 4, 5, 6,")
    text, _ = await chat(llm, prompt, max_tokens=4)
    assert text.lstrip().startswith("7")
