"""Remote agents that speak A2A."""

from greenroom.agents.external.adapter import AgentKind

KINDS: tuple[AgentKind, ...] = ()
