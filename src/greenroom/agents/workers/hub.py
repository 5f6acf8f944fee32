"""The server's end of its workers' connections."""

from greenroom.agents.external.adapter import Adapter
from greenroom.core.setups import AgentSetup
from greenroom.store.database import Database


class Hub:
    def __init__(self, db: Database) -> None:
        self._db = db

    def adapter(self, setup: AgentSetup) -> Adapter:
        raise NotImplementedError

    def is_online(self, worker_id: str) -> bool:
        return False

    async def close(self) -> None:
        pass
