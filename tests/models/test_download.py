"""The embedded model's downloads, from a stand-in hub whose files are not real weights."""

import asyncio
import hashlib
import json
import random

import psutil
import pytest
from aiohttp import web

from greenroom.core.errors import ModelFailed
from greenroom.models.embedded.weights import DEFAULTS
from tests.models.talk import until

CONTENT = random.Random(1).randbytes(3 * 2**20)


class Hub:
    def __init__(self):
        self.repositories = {"some/model": {"m-Q8_0.gguf": b"large", "m-Q4_K_M.gguf": CONTENT}}
        self.downloads = []
        self.stall = self.damage = False
        self.app = web.Application()
        self.app.router.add_get("/api/models/{owner}/{name}", self._list)
        self.app.router.add_get("/{owner}/{name}/resolve/main/{file}", self._file)

    def _files(self, request):
        if files := self.repositories.get("{owner}/{name}".format(**request.match_info)):
            return files
        raise web.HTTPNotFound

    async def _list(self, request):
        siblings = [{"rfilename": name} for name in self._files(request)]
        return web.json_response({"id": "some/model", "siblings": siblings})

    async def _file(self, request):
        content = self._files(request)[request.match_info["file"]]
        start = request.http_range.start or 0
        headers = {"etag": hashlib.sha256(content).hexdigest(), "x-repo-commit": "0" * 40}
        response = web.StreamResponse(status=206 if start else 200, headers=headers)
        response.content_length = len(content) - start
        await response.prepare(request)
        if request.method == "GET":
            self.downloads.append(request)
            if self.stall:
                await response.write(content[: len(content) // 2])
                await asyncio.Event().wait()
            await response.write(content[::-1] if self.damage else content[start:])
        return response


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.delenv("GREENROOM_MODELS_DIR", raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))


@pytest.fixture
async def hub(listen, models):
    hub = Hub()
    await models.set_mirror(await listen(hub.app))
    return hub


async def outcome(models, name="local:some/model"):
    with pytest.raises(ModelFailed) as caught:
        await models.llm(None, name).ready()
    assert models.status().embedded.problem == caught.value.problem
    return caught.value.code


async def test_a_download_resumes_and_then_needs_no_hub(models, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    hub.stall = True
    await models.choose("local:some/model")
    await until(lambda: models.status().embedded.done)
    status = models.status().embedded
    assert (status.state, status.total) == ("downloading", len(CONTENT))
    await models.stop_embedded()
    assert models.status().embedded.state == "absent"

    hub.stall = False
    assert await outcome(models) == "load_failed"
    assert hub.downloads[-1].http_range.start == status.done
    assert "authorization" not in hub.downloads[-1].headers
    assert (tmp_path / "models/some--model.gguf").read_bytes() == CONTENT

    hub.repositories.clear()
    assert await outcome(models) == "load_failed"


async def test_the_first_default_that_the_hub_serves_is_taken(models, hub):
    assert await outcome(models, "local") == "download_failed"
    hub.repositories[DEFAULTS[1].source] = {"m.gguf": b"x"}
    assert await outcome(models, "local") == "load_failed"
    assert models.status().embedded.weights == DEFAULTS[1].source
    assert not models.llm(None).profile.tools


async def test_a_damaged_download_is_dropped_and_can_be_retried(models, hub):
    hub.damage = True
    assert await outcome(models) == "download_failed"
    hub.damage = False
    assert await outcome(models) == "load_failed"


async def test_a_checkpoint_that_cannot_be_converted_is_not_downloaded(models, hub):
    hub.repositories["some/model"] = {
        "config.json": json.dumps({"model_type": "bert"}).encode(),
        "tokenizer.json": b"{}",
        "model.safetensors": CONTENT,
    }
    assert await outcome(models) == "unsupported_weights"
    assert not any(request.path.endswith(".safetensors") for request in hub.downloads)


async def test_a_missing_file_is_named(models, tmp_path):
    assert await outcome(models, f"local:{tmp_path / 'none.gguf'}") == "no_weights"


async def test_a_worker_that_dies_is_reported(models, hub):
    hub.stall = True
    before = set(psutil.Process().children())
    waiting = asyncio.create_task(outcome(models))
    await until(lambda: hub.downloads)
    [worker] = set(psutil.Process().children()) - before
    worker.kill()
    assert await waiting == "model_stopped"
