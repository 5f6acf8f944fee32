"""OpenClaw agents, driven through files in their workspaces."""

from greenroom.agents.external.adapter import AgentKind

INSTALL = "npm install -g openclaw"

KINDS: tuple[AgentKind, ...] = ()
