"""A center and its workers in one process, with a network between them that can be broken."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

from fastapi import FastAPI

from greenroom.agents.environment import Inherited
from greenroom.agents.external.adapter import Task
from greenroom.agents.workers import registry
from greenroom.agents.workers.center import Center
from greenroom.agents.workers.hub import Hub
from greenroom.agents.workers.worker import Worker
from greenroom.core.setups import AgentSetup
from greenroom.server.doors import Door, listen
from greenroom.server.routes import workers

ACE = AgentSetup(id="ace", name="Ace", type="acp", folder="/lent", command=["ace"], model="usual")


async def until(condition):
    async with asyncio.timeout(20):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return value


class Proxy:
    """A TCP proxy on loopback. `losing` names the directions whose bytes vanish."""

    def __init__(self):
        self.target, self.refusing, self.losing, self.lost = 0, False, set(), b""
        self.budget = float("inf")
        """Bytes that each new connection carries before it drops."""
        self.connections, self._writers = 0, set()

    async def open(self):
        self.server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def drop(self, *, stay_down=False):
        self.refusing, self.losing = stay_down, set()
        while self._writers:
            self._writers.pop().transport.abort()

    async def _connect(self, reader, writer):
        with suppress(OSError):
            if not self.refusing:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                self._writers |= {writer, far_writer}
                self.connections += 1
                up = self._pipe(reader, far_writer, "up")
                await asyncio.gather(up, self._pipe(far_reader, writer, "down"))
        writer.close()

    async def _pipe(self, reader, writer, direction):
        left = self.budget
        with suppress(OSError):
            while data := await reader.read(2**16):
                if direction in self.losing:
                    self.lost += data
                elif (left := left - len(data)) < 0:
                    writer.write(data[:left])
                    break
                else:
                    writer.write(data)
        writer.close()


class Listener:
    """The room's end of a turn."""

    def __init__(self):
        self.outputs, self.requests, self.rulings = [], [], []

    def emit(self, output):
        self.outputs.append(output)

    async def ask(self, request):
        self.requests.append(request)
        self.rulings.append(asyncio.get_running_loop().create_future())
        return await self.rulings[-1]

    @property
    def text(self):
        return "".join(each for each in self.outputs if isinstance(each, str))


class Turn:
    """The agent's end of one. It does nothing but what the test does with it."""

    def __init__(self, setup, task, line):
        self.setup, self.task, self.line = setup, task, line
        self.outcome = asyncio.get_running_loop().create_future()

    def end(self, after=None):
        self.outcome.set_result(after)


class Network:
    def __init__(self, config, db):
        self.config, self.db, self.proxy = config, db, Proxy()
        self.turns, self.reports, self.tasks = [], [], []

    async def start_center(self):
        self.hub, site = Hub(self.db), FastAPI()
        site.include_router(workers.router)
        site.state.context = SimpleNamespace(app=self)
        listener = listen("127.0.0.1", 0)
        self.door, self.proxy.target = Door(site, listener), listener.getsockname()[1]

    async def admit(self):
        self.worker, self.token = await self.db.run(registry.add, "Laptop")

    def dial(self, agents=None, joined=lambda: None):
        worker = Worker(self.config, agents or {"ace": ACE}, Inherited(), self.reports.append)
        return self.own(worker.serve(Center.at(self.proxy.url), self.token, joined))

    async def join(self, agents=None):
        joined = asyncio.Event()
        self.serving = self.dial(agents, joined.set)
        await joined.wait()
        self.setups = await self.db.run(registry.lent_by, self.worker.id)

    def ask(self, changes=None, **task):
        adapter, room = self.hub.adapter(self.setups[0].model_copy(update=changes)), Listener()
        room.running = self.own(adapter.run(Task(id="t", prompt="Work.", **task), room))
        return room

    async def begin(self, changes=None, **task):
        before = len(self.turns)
        room = self.ask(changes, **task)
        return room, (await until(lambda: self.turns[before:]))[0]

    async def cut(self):
        self.proxy.drop(stay_down=True)
        await until(lambda: not self.online)

    def mend(self):
        self.proxy.refusing = False

    @property
    def online(self):
        return self.hub.is_online(self.worker.id)

    async def adapter(self, setup, _):
        async def run(task, line):
            self.turns.append(turn := Turn(setup, task, line))
            if rest := await turn.outcome:
                await rest()

        return SimpleNamespace(run=run)

    def own(self, work):
        self.tasks.append(asyncio.create_task(work))
        return self.tasks[-1]

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        await self.hub.close()
        self.proxy.drop()
        self.proxy.server.close()
        self.door.force_exit = True
        await self.door.close()
