"""OpenClaw agents, driven through files in their workspaces."""

from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.core.setups import AgentSetup

TYPE = "openclaw"
INSTALL = "npm install -g openclaw"


def _adapter(setup: AgentSetup, surroundings: Surroundings) -> Adapter:
    from greenroom.agents.external.openclaw.adapter import OpenClaw

    return OpenClaw(setup, surroundings)


KINDS = (
    AgentKind(
        name=TYPE,
        title="OpenClaw",
        adapter=_adapter,
        fields=("agent", "model", "command", "env"),
        programs=("openclaw",),
        install=INSTALL,
        resume_command=lambda _, key: ["openclaw", "tui", "--session", key],
    ),
)
