"""The room's MCP server, as an entry of `mcpServers`."""

import sys

from greenroom.agents.external.acp.link import Link
from greenroom.agents.external.acp.presets import Preset
from greenroom.agents.external.handing import NAME, VARIABLE, RoomServer
from greenroom.core.wire import Json


def entry(server: RoomServer, link: Link, preset: Preset) -> Json:
    """Every program takes stdio, and says so if it takes HTTP."""
    if link.can.mcp_capabilities and link.can.mcp_capabilities.http:
        token = f"${{{VARIABLE}}}" if preset.expands_variables else server.token
        header = {"name": "Authorization", "value": f"Bearer {token}"}
        return {"type": "http", "name": NAME, "url": server.url, "headers": [header]}
    return {
        "name": NAME,
        "command": sys.executable,
        # Without `-P`, Python would import from the agent's folder, where the agent can write.
        "args": ["-P", "-m", "greenroom", "mcp", "--url", server.url],
        "env": [{"name": "GREENROOM_TOKEN", "value": server.token}],
    }
