"""An agent that speaks the Agent2Agent protocol, found by its card."""

from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.core.setups import AgentSetup


def _adapter(setup: AgentSetup, _: Surroundings) -> Adapter:
    from greenroom.agents.external.a2a.adapter import A2aAdapter

    return A2aAdapter(setup)


KINDS = (
    AgentKind(
        name="a2a", title="A2A", adapter=_adapter, fields=("url", "headers"), required=("url",)
    ),
)
