"""Programs that speak the Agent Client Protocol."""

from greenroom.agents.external.adapter import AgentKind

KINDS: tuple[AgentKind, ...] = ()
