"""An agent behind a plain HTTP address."""

from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.core.setups import AgentSetup


def _adapter(setup: AgentSetup, _: Surroundings) -> Adapter:
    from greenroom.agents.external.http.adapter import HttpAdapter

    return HttpAdapter(setup)


KINDS = (
    AgentKind(
        name="http", title="HTTP", adapter=_adapter, fields=("url", "headers"), required=("url",)
    ),
)
