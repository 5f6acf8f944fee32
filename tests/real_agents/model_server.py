"""A scripted model for the agents' own programs, in each of the dialects that they speak."""

import asyncio
import json
import socket
import threading
from collections import defaultdict

from aiohttp import web

from tests.real_agents import dialects
from tests.support.model import Refuse, Say

ASIDE = "A title"
TITLING = "generate a very short title"  # How Codex's ACP bridge asks for one.
UNSCRIPTED = "The script has run out."


class ModelServer:
    """Each agent has an address of its own, and so its own script and record."""

    def __init__(self):
        self._scripts, self._requests = defaultdict(list), defaultdict(list)
        listener = socket.create_server(("127.0.0.1", 0))
        self._origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/{agent}/v1/messages/count_tokens", _count_tokens)
        app.router.add_post("/{agent}/v1/{dialect:.+}", self._answer)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        self._run(self._runner.setup())
        self._run(web.SockSite(self._runner, listener).start())

    def close(self):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def url(self, agent):
        return f"{self._origin}/{agent}"

    def script(self, agent, *replies):
        """A reply is text, a `Say`, a `Use`, a list of those, or a `Refuse`.

        A `Use` with text for its arguments calls one of the Responses API's free-form tools.
        """
        self._scripts[agent].extend(replies)

    def asked(self, agent):
        """The bodies of its requests, without asides such as those for a title."""
        return self._requests[agent]

    def prompt(self, agent):
        """All the text of its last request."""
        return "\n".join(_texts(self.asked(agent)[-1]))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _answer(self, request):
        agent, dialect = request.match_info["agent"], request.match_info["dialect"]
        if dialect not in dialects.BY_PATH:
            raise web.HTTPNotFound
        body, reply = await request.json(), ASIDE
        if _offers_tools(body) and not any(TITLING in text for text in _texts(body)):
            self._requests[agent].append(body)
            reply = self._scripts[agent].pop(0) if self._scripts[agent] else UNSCRIPTED
        if isinstance(reply, Refuse):
            error = {"type": "invalid_request_error", "message": "Refused."}
            return web.json_response({"type": "error", "error": error}, status=reply.status)
        parts = reply if isinstance(reply, list) else [reply]
        parts = [Say(part) if isinstance(part, str) else part for part in parts]
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for event in dialects.BY_PATH[dialect](body["model"], parts):
            if isinstance(event, threading.Event):
                while not event.is_set():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            else:
                await response.write(_framed(event))
        return response


async def _count_tokens(request):
    return web.json_response({"input_tokens": len(await request.read()) // 4})


def _offers_tools(body):
    """For its newer models, Codex lists them among the input."""
    return any(each.get("tools") for each in [body, *body.get("input", [])])


def _framed(event):
    if isinstance(event, str):
        return f"data: {event}\n\n".encode()
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n".encode()


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
