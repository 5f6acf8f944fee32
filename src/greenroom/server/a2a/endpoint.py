"""A published agent's card, and its JSON-RPC endpoint."""

import logging
from importlib.metadata import version

from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from a2a.server.routes.jsonrpc_dispatcher import JsonRpcDispatcher
from a2a.types import (
    AgentCapabilities,
    AgentCard,
    AgentInterface,
    AgentSkill,
    HTTPAuthSecurityScheme,
    SecurityRequirement,
    SecurityScheme,
    StringList,
)
from a2a.utils.constants import PROTOCOL_VERSION_0_3, PROTOCOL_VERSION_1_0, TransportProtocol
from fastapi import Request, Response

from greenroom.access.permissions import Right, may
from greenroom.core.wire import Json
from greenroom.rooms.prompts import introduction
from greenroom.server.a2a.handler import Handler
from greenroom.server.a2a.published import Published

# It logs a traceback for each malformed request, of which its sender is told anyway.
for _name in ("a2a.server.routes", "a2a.compat", "a2a.utils.version_validator"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def card_of(agent: Published, url: str) -> Json:
    """It gives the agent's title and duties, and not its instructions."""
    persona = agent.persona
    about = f"{introduction(persona)}, an agent in a Greenroom room."
    duties = [(duty, duty) for duty in persona.duties] or [(persona.title or "Conversation", about)]
    bearer = SecurityScheme(http_auth_security_scheme=HTTPAuthSecurityScheme(scheme="Bearer"))
    card = AgentCard(
        name=persona.name,
        description=about,
        version=version("greenroom"),
        supported_interfaces=[
            AgentInterface(url=url, protocol_binding=TransportProtocol.JSONRPC, protocol_version=v)
            for v in (PROTOCOL_VERSION_1_0, PROTOCOL_VERSION_0_3)
        ],
        capabilities=AgentCapabilities(streaming=True, push_notifications=False),
        security_schemes={"token": bearer},
        security_requirements=[SecurityRequirement(schemes={"token": StringList()})],
        default_input_modes=["text/plain", "*/*"]
        if may(agent.caller, Right.BUILD)
        else ["text/plain"],
        default_output_modes=["text/plain", "text/markdown", "*/*"],
        skills=[
            AgentSkill(id=f"skill-{number}", name=name, description=description, tags=["chat"])
            for number, (name, description) in enumerate(duties, 1)
        ],
    )
    return agent_card_to_dict(card)


async def answer(agent: Published, request: Request) -> Response:
    await request.body()  # The SDK would report a body over the limit as a fault of its own.
    return await JsonRpcDispatcher(Handler(agent), enable_v0_3_compat=True).handle_requests(request)
