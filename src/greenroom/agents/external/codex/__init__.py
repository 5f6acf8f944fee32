"""Codex, by the protocol of `codex app-server`. `codex exec` cannot ask for approval."""

from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.core.setups import AgentSetup

INSTALL = "npm install -g @openai/codex"


def program(setup: AgentSetup) -> list[str]:
    return setup.command or ["codex"]


def _adapter(setup: AgentSetup, surroundings: Surroundings) -> Adapter:
    from greenroom.agents.external.codex.adapter import Codex

    return Codex(setup, surroundings)


KINDS = (
    AgentKind(
        name="codex",
        title="Codex",
        adapter=_adapter,
        fields=("folder", "model", "permission", "command", "env"),
        required=("folder",),
        programs=("codex",),
        install=INSTALL,
        resume_command=lambda setup, thread_id: [*program(setup), "resume", thread_id],
    ),
)
