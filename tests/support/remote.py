"""Remote agents on loopback, and a line that records what an adapter reports."""

import asyncio
import socket
from contextlib import asynccontextmanager

import uvicorn

from greenroom.agents.external.adapter import Began, File, Task
from greenroom.agents.external.adapters import kind_of
from greenroom.core.approvals import Ruling
from greenroom.core.setups import AgentSetup
from greenroom.core.steps import Step


@asynccontextmanager
async def serving(make_app):
    """Gives the address of the ASGI app that `make_app` makes for that address."""
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    config = uvicorn.Config(make_app(url), lifespan="off", ws="none", log_config=None)
    config.load()
    state = uvicorn.server.ServerState()
    server = await asyncio.get_running_loop().create_server(
        lambda: config.http_protocol_class(config, state, {}), sock=listener
    )
    try:
        yield url
    finally:
        server.close()
        for connection in list(state.connections):
            connection.transport.abort()
        for task in state.tasks:
            task.cancel()


def adapter(kind, url, headers=None):
    setup = AgentSetup(id="far", name="Far", type=kind, url=url, headers=headers or {})
    return kind_of(kind).adapter(setup, None)


class Heard:
    def __init__(self, *answers):
        """`None` among the answers is a denial."""
        self.outputs, self.asked, self._answers = [], [], list(answers)
        self.spoke = asyncio.Event()

    async def turn(self, kind, url, headers=None, **task):
        await adapter(kind, url, headers).run(Task(**{"id": "t1", "prompt": "Hi"} | task), self)
        return self

    def emit(self, output):
        self.outputs.append(output)
        if output and isinstance(output, str):
            self.spoke.set()

    async def ask(self, request):
        self.asked.append(request)
        answer = self._answers.pop(0)
        return Ruling(decision="once", answers=[[answer]]) if answer else Ruling(decision="deny")

    @property
    def text(self):
        return "".join(self._of(str))

    @property
    def files(self):
        return [(each.name, each.media_type, each.data) for each in self._of(File)]

    @property
    def resume_ids(self):
        return [each.resume_id for each in self._of(Began)]

    @property
    def steps(self):
        return self._of(Step)

    def _of(self, kind):
        return [each for each in self.outputs if isinstance(each, kind)]
