"""OpenClaw agents, driven through files in their workspaces."""

from greenroom.agents.external.adapter import AgentKind

KINDS: tuple[AgentKind, ...] = ()
