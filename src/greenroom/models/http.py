"""The HTTP client that talks to one provider."""

import httpx2

from greenroom.models.endpoints import Endpoint
from greenroom.models.vendors import EMBEDDED

CONNECT_SECONDS = 10
# People pause between messages; an open connection saves the next reply a TLS handshake.
KEEPALIVE_SECONDS = 50
PROTOCOL_HEADERS = frozenset(
    {
        "accept",
        "accept-encoding",
        "anthropic-beta",
        "anthropic-version",
        "content-length",
        "content-type",
        "host",
        "user-agent",
        "x-stainless-raw-response",
    }
)


def http_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    """Loads certificates, so call it in a thread. Callers time silence themselves."""

    async def send_only_saved_credentials(request: httpx2.Request) -> None:
        # The SDKs add organisations, tokens and custom headers that they find in the environment.
        for name in set(request.headers) - PROTOCOL_HEADERS:
            del request.headers[name]
        request.headers.update(endpoint.credentials)

    # llama.cpp drops connections unannounced, and the retry would wait a second.
    kept = 0 if endpoint.vendor is EMBEDDED else 32
    return httpx2.AsyncClient(
        timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
        limits=httpx2.Limits(max_keepalive_connections=kept, keepalive_expiry=KEEPALIVE_SECONDS),
        trust_env=not endpoint.loopback,  # A system proxy cannot reach this machine's ports.
        event_hooks={"request": [send_only_saved_credentials] if endpoint.saved else []},
    )
