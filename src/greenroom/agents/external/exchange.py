"""Files go in and come back through the agent's folder."""

from greenroom.agents.external.adapter import Adapter, AdapterLine, Checkup, PastConversation, Task


class Exchanging(Adapter):
    def __init__(self, adapter: Adapter, folder: str) -> None:
        self._adapter, self._folder = adapter, folder

    async def run(self, task: Task, line: AdapterLine) -> None:
        await self._adapter.run(task, line)

    async def check(self) -> Checkup:
        return await self._adapter.check()

    async def conversations(self) -> list[PastConversation]:
        return await self._adapter.conversations()
