"""Codex, by its own protocol."""

from greenroom.agents.external.adapter import AgentKind

KINDS: tuple[AgentKind, ...] = ()
