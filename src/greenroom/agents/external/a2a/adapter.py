"""An A2A agent. Its card is read for each turn, so a change to it takes effect at once."""

import httpx2
from a2a.client import ClientConfig, ClientFactory

from greenroom.agents.external.a2a.call import LINE_CHARS, Call
from greenroom.agents.external.a2a.cards import BINDINGS, read_card
from greenroom.agents.external.a2a.errors import explained
from greenroom.agents.external.a2a.parts import parts_of
from greenroom.agents.external.adapter import Adapter, AdapterLine, Checkup, Task
from greenroom.agents.external.http.remote import Remote
from greenroom.core.phrase import clip
from greenroom.core.setups import AgentSetup


class A2aAdapter(Adapter):
    def __init__(self, setup: AgentSetup) -> None:
        self._remote = Remote(setup)

    async def run(self, task: Task, line: AdapterLine) -> None:
        async with self._remote.client as http:
            with explained(self._remote):
                card = await read_card(self._remote)
                # Without a stream, only an answer that comes at once gives an id to cancel by.
                config = ClientConfig(
                    httpx_client=http,
                    polling=not card.capabilities.streaming,
                    supported_protocol_bindings=BINDINGS,
                )
                client = ClientFactory(config).create(card)
            call = Call(self._remote, client, line, task.resume_id or "")
            await call.make(task.id, parts_of(task, card))

    async def check(self) -> Checkup:
        async with self._remote.client:
            with explained(self._remote):
                card = await read_card(self._remote)
        detail = f"Its card calls it “{clip(card.name, LINE_CHARS)}”."
        if skills := ", ".join(skill.name for skill in card.skills):
            detail += f" Skills: {clip(skills, 5 * LINE_CHARS)}."
        own = (self._remote.owns(httpx2.URL(each.url)) for each in card.supported_interfaces)
        if self._remote.headers and not all(own):
            detail += " The card points to another origin, which is not sent your headers."
        return Checkup(version=clip(card.version, LINE_CHARS), detail=detail)
