"""Every provider's API on loopback, refusing requests that the real one would refuse."""

import asyncio
import base64
import socket
import threading

import jwt
from aiohttp import web

from tests.verticals.decks import PIXELS

KEY = "secret-key-of-the-owner-0123456789"
PNG = base64.b64decode(PIXELS.partition(",")[2])
MP4 = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(range(256))
PAGE = {"title": "Tides", "url": "https://sea.example/tides", "content": "The Moon pulls."}
FINE = {"base_resp": {"status_code": 0, "status_msg": "success"}}
VEO = "v1/projects/PROJECT/locations/us-central1/publishers/google/models/"

PATHS = {
    **dict.fromkeys(("tavily", "kling"), ""),
    **dict.fromkeys(("openai", "compatible", "minimax", "grok"), "/v1"),
    **dict.fromkeys(("seedream", "seedance"), "/api/v3"),
    "nano-banana": "/v1",
    "veo": "/v1/projects/PROJECT/locations/us-central1",
    "qwen": "/api/v1",
}
"""Of each provider's real base URL."""


class StandIn:
    """Results are served from a second port, as they are from another host."""

    def __init__(self):
        sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
        self.url, self.files = (f"http://127.0.0.1:{each.getsockname()[1]}" for each in sockets)
        self.reset()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._runners = list(map(self._run, map(_serve, (self._api, self._file), sockets)))

    def reset(self):
        self.orders, self.downloads = [], []
        """The bodies that were posted, and the headers that reached the files' host."""
        self.first = []
        """Statuses and bodies with which to answer the next requests."""
        self.failing = False
        """Tasks end in the provider's own form of failure."""
        self.content = {"/picture": PNG, "/video": MP4}
        self.open = threading.Event()
        """Orders wait while it is clear."""
        self.open.set()
        self._polls = 0

    def close(self):
        for runner in self._runners:
            self._run(runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def account(self, provider):
        key = f"access-key:{KEY}" if provider == "kling" else KEY
        return {"baseUrl": f"{self.url}/{provider}{PATHS[provider]}", "apiKey": key}

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _file(self, request):
        self.downloads.append(dict(request.headers))
        return web.Response(body=self.content[request.path])

    async def _api(self, request):
        _, provider, path = request.path_qs.split("/", 2)
        body = await request.json() if request.method == "POST" else None
        ordering = body and not path.endswith(":fetchPredictOperation")
        if ordering:
            self.orders.append(body)
            await asyncio.to_thread(self.open.wait)
        if self.first:
            status, said = self.first.pop(0)
            return web.json_response(said, status=status, headers={"Retry-After": "0"})
        if not _signed(provider, request.headers):
            if provider == "minimax":
                return web.json_response({"base_resp": {"status_code": 1004, "status_msg": "no"}})
            return web.json_response({"error": {"message": "Unauthorized"}}, status=401)
        if path == "v1/files/f1":
            raise web.HTTPFound(f"{self.files}/picture")
        reply = (self._order if ordering else self._task)(provider, path, body)
        return web.json_response(reply or {"error": "Bad request"}, status=200 if reply else 400)

    def _order(self, provider, path, body):
        picture, encoded = (
            f"{self.files}/picture",
            base64.b64encode(self.content["/picture"]).decode(),
        )
        self._polls = 0
        match provider, path, body:
            case "tavily", "search", {"query": str(query), "max_results": int()} if (
                len(query) <= 400
            ):
                return {"query": query, "results": [PAGE, PAGE | {"url": "javascript:alert(1)"}]}
            case "openai", _, {"response_format": _}:
                return None
            case "openai", "v1/images/generations", {"model": _, "prompt": _, "size": "1024x1024"}:
                return {"created": 1, "data": [{"b64_json": encoded}]}
            case "compatible", "v1/images/generations", {"model": _, "prompt": _}:
                return {"data": [{"b64_json": None, "url": f"{self.url}/compatible/v1/files/f1"}]}
            case "seedream", "api/v3/images/generations", {
                "model": _,
                "prompt": _,
                "size": "2048x2048",
            }:
                return {"data": [{"url": picture, "size": "2048x2048"}]}
            case "grok", "v1/images/generations", {"model": _, "prompt": _} if "size" not in body:
                return {"data": [{"b64_json": encoded}]}
            case "qwen", "api/v1/services/aigc/multimodal-generation/generation", {
                "model": _,
                "input": {"messages": [{"role": "user", "content": [{"text": _}]}]},
                "parameters": {"size": "1328*1328"},
            }:
                return {"output": {"choices": [{"message": {"content": [{"image": picture}]}}]}}
            case "nano-banana", _, {"contents": [{"parts": [{"text": _}]}]} if path.endswith(
                ":generateContent"
            ):
                parts = [
                    {"text": "Here"},
                    {"inlineData": {"mimeType": "image/png", "data": encoded}},
                ]
                return {"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}]}
            case "minimax", "v1/image_generation", {"model": _, "prompt": _, "aspect_ratio": _}:
                return FINE | {"data": {"image_urls": [picture]}}
            case "minimax", "v1/video_generation", {"model": _, "prompt": _}:
                return FINE | {"task_id": "t1"}
            case "kling", "v1/videos/text2video", {"model_name": _, "prompt": _, "duration": "5"}:
                return {"code": 0, "data": {"task_id": "t1", "task_status": "submitted"}}
            case "veo", _, {"instances": [{"prompt": _}]} if path.endswith(":predictLongRunning"):
                return {"name": "operations/t1"}
            case "seedance", "api/v3/contents/generations/tasks", {
                "model": _,
                "content": [{"type": "text", "text": _}],
            }:
                return {"id": "t1"}
            case "grok", "v1/videos/generations", {"model": _, "prompt": _}:
                return {"request_id": "t1"}

    def _task(self, provider, path, body):
        """A task is running when first asked after, and over the next time."""
        video, why = f"{self.files}/video", {"code": "risk", "message": "Too risky"}
        match provider, path:
            case "minimax", "v1/files/retrieve?file_id=f1":
                return FINE | {"file": {"download_url": video}}
            case "minimax", "v1/query/video_generation?task_id=t1":
                stages = [
                    FINE | {"status": s, "file_id": "f1"} for s in ("Processing", "Success", "Fail")
                ]
            case "kling", "v1/videos/text2video/t1":
                ends = {"task_result": {"videos": [{"url": video}]}, "task_status_msg": "Too risky"}
                statuses = ("processing", "succeed", "failed")
                stages = [{"code": 0, "data": {"task_status": s} | ends} for s in statuses]
            case "veo", _ if path.startswith(VEO) and body == {"operationName": "operations/t1"}:
                made = {"videos": [{"bytesBase64Encoded": base64.b64encode(MP4).decode()}]}
                ends = (made, {"raiMediaFilteredReasons": ["Too risky"]})
                stages = [{"name": "operations/t1"}, *({"done": True, "response": e} for e in ends)]
            case "seedance", "api/v3/contents/generations/tasks/t1":
                done = {"status": "succeeded", "content": {"video_url": video}}
                stages = [{"status": "running"}, done, {"status": "failed", "error": why}]
            case "grok", "v1/videos/t1":
                done = {"status": "done", "video": {"url": video, "respect_moderation": True}}
                stages = [{"status": "pending"}, done, {"status": "failed", "error": why}]
            case _:
                return None
        self._polls += 1
        return stages[2] if self.failing else stages[self._polls > 1]


def _signed(provider, headers):
    if provider in ("nano-banana", "veo"):
        return headers.get("x-goog-api-key") == KEY
    token = headers.get("authorization", "").removeprefix("Bearer ")
    if provider == "kling" and token.count(".") == 2:
        options = {"require": ["iss", "exp", "nbf"]}
        return bool(jwt.decode(token, KEY, ["HS256"], options, issuer="access-key"))
    return token == KEY


async def _serve(handler, listening):
    runner = web.ServerRunner(web.Server(handler))
    await runner.setup()
    await web.SockSite(runner, listening).start()
    return runner
