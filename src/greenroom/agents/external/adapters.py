"""Finds the adapter for a setup."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cache

from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.agents.external.exchange import Exchanging
from greenroom.agents.external.handing import Discreet
from greenroom.core.config import Config
from greenroom.core.errors import Invalid
from greenroom.core.plugins import load_plugins
from greenroom.core.setups import AgentSetup


@cache
def kinds() -> dict[str, AgentKind]:
    return {kind.name: kind for group in load_plugins("adapters").values() for kind in group}


def kind_of(name: str) -> AgentKind:
    if name not in kinds():
        hint = f"Use one of: {', '.join(sorted(kinds()))}."
        raise Invalid("unknown_agent_type", f"No agent type “{name}” is installed.", hint)
    return kinds()[name]


async def local_adapter(setup: AgentSetup, surroundings: Surroundings) -> Adapter:
    def make() -> Adapter:
        kind = kind_of(setup.type)
        adapter = kind.adapter(setup, surroundings)
        return Discreet(Exchanging(adapter, setup.folder) if "folder" in kind.fields else adapter)

    return await asyncio.to_thread(make)


class Adapters:
    def __init__(self, config: Config, remote: Callable[[AgentSetup], Adapter]) -> None:
        """`remote` gives the adapter of a setup that names a worker."""
        self._config, self._remote = config, remote
        self.mcp_url = ""
        """Set by the server, if one runs."""

    async def open(self, setup: AgentSetup, environment: Mapping[str, str]) -> Adapter:
        if setup.worker:
            return self._remote(setup)
        surroundings = Surroundings(
            config=self._config, environment=environment, mcp_url=self.mcp_url
        )
        return await local_adapter(setup, surroundings)
