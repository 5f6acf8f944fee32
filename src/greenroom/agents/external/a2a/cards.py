"""Finds an agent's card, and decides which of the addresses on it may be called."""

from contextlib import suppress

import httpx2
from a2a.client.card_resolver import parse_agent_card
from a2a.types import AgentCard
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH, TransportProtocol

from greenroom.agents.external.http import failures
from greenroom.agents.external.http.remote import Remote, is_this_machine, web_address
from greenroom.core.errors import AgentFailed

BINDINGS: list[str] = [TransportProtocol.JSONRPC, TransportProtocol.HTTP_JSON]
CARD_SECONDS = 20
_EARLIER_PATH = "/.well-known/agent.json"


async def read_card(remote: Remote) -> AgentCard:
    """The card, left with only the interfaces that may be called."""
    card = await _find(remote)
    offered = [each for each in card.supported_interfaces if each.protocol_binding in BINDINGS]
    if not offered:
        message = "Its card offers neither JSON-RPC nor HTTP+JSON."
        raise AgentFailed("agent_failed", message, "Have its maker turn one of them on.")
    del card.supported_interfaces[:]
    for interface in offered:
        if url := endpoint(remote.url, interface.url):
            interface.url = str(url)
            card.supported_interfaces.append(interface)
    if not card.supported_interfaces:
        message = "Its card points to another server, and not by HTTPS."
        raise AgentFailed("agent_unreachable", message, "Give the card's address on that server.")
    return card


def endpoint(card_url: httpx2.URL, named: str) -> httpx2.URL | None:
    """A card is a stranger's word, so it cannot point into this machine or its network.

    An agent in a container or behind a proxy often names the address that it listens on, which
    stands for the place where its card was found.
    """
    if (url := web_address(named, card_url)) is None:
        return None
    if is_this_machine(url) or (url.host == card_url.host and url.port in (None, card_url.port)):
        return card_url.copy_with(raw_path=url.raw_path)
    return url if url.scheme == "https" or url.host == card_url.host else None


async def _find(remote: Remote) -> AgentCard:
    """The setup names either the card or the agent."""
    given, refusal = remote.url, None
    usual = [] if given.path.endswith(".json") else [AGENT_CARD_WELL_KNOWN_PATH, _EARLIER_PATH]
    for url in *(given.copy_with(path=given.path.rstrip("/") + each) for each in usual), given:
        response = await remote.client.get(url, timeout=CARD_SECONDS)
        if response.is_success:
            with suppress(Exception):  # The SDK's parser raises protobuf's errors and its own.
                if (card := parse_agent_card(response.json())).supported_interfaces:
                    return card
        elif response.status_code not in (404, 405):
            refusal = refusal or failures.refused(response, remote.headers)
    hint = f"Give the address of its card, which usually ends in {AGENT_CARD_WELL_KNOWN_PATH}."
    raise refusal or AgentFailed("agent_garbled", "There is no agent card at its address.", hint)
