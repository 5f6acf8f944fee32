"""An agent behind a plain HTTP address."""

from greenroom.agents.external.adapter import AgentKind

KINDS: tuple[AgentKind, ...] = ()
