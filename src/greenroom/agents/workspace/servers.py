"""Starts a setup's MCP servers for one turn. The SDK is loaded only if there are any."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from greenroom.agents.workspace.act import WorkTool
from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup


@dataclass
class Servers:
    tools: list[WorkTool] = field(default_factory=list)
    started: list[tuple[str, int]] = field(default_factory=list)
    """Each one's name, and how many tools it has."""
    failures: list[tuple[str, AgentFailed]] = field(default_factory=list)


@asynccontextmanager
async def serving(setup: AgentSetup, environment: Mapping[str, str]) -> AsyncIterator[Servers]:
    """They start side by side, and one that fails does not keep the others from use."""
    servers = Servers()
    if not setup.mcp_servers:
        yield servers
        return
    await asyncio.to_thread(importlib.import_module, f"{__package__}.mcp_tools")
    from greenroom.agents.workspace.mcp_link import Link
    from greenroom.agents.workspace.mcp_tools import tools_of

    async with AsyncExitStack() as stack:
        links = [Link(server, setup.folder, environment) for server in setup.mcp_servers]
        for link in links:
            stack.push_async_callback(link.close)
        for link in links:
            await link.started()
            if link.failure:
                servers.failures.append((link.name, link.failure))
            else:
                servers.started.append((link.name, len(link.tools)))
        servers.tools = list(tools_of(links))
        if len(servers.tools) > limits.MCP_TOOLS.most:
            del servers.tools[limits.MCP_TOOLS.most :]
            message = f"The last tools are left out. {limits.MCP_TOOLS}"
            hint = "Share the servers among several agents."
            servers.failures.append(("MCP", AgentFailed("over_limit", message, hint)))
        yield servers
