"""What the Test button does for a model agent with a folder or MCP servers."""

import asyncio
from collections.abc import Mapping

from greenroom.agents.external.adapter import Checkup
from greenroom.agents.workspace.folder import require_folder
from greenroom.agents.workspace.servers import serving
from greenroom.agents.workspace.session import require_tools
from greenroom.core.setups import AgentSetup
from greenroom.models.llm import Profile


async def check(
    setup: AgentSetup, environment: Mapping[str, str], profile: Profile | None = None
) -> Checkup:
    """Starts each server and lists its tools. `profile` is that of the model that it would use."""
    if profile:
        require_tools(profile)
    found = ["It has no folder, so no file tools and no shell."]
    if setup.folder:
        found = [f"It works in {await asyncio.to_thread(require_folder, setup.folder)}."]
    async with serving(setup, environment) as servers:
        for _, failure in servers.failures:
            raise failure
    found += (f"{name} has {count} tool{'s' * (count != 1)}." for name, count in servers.started)
    return Checkup(detail=" ".join([*found, "The model was not called."]))
