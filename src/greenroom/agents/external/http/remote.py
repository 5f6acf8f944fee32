"""The connection to an agent's address. Its headers go to that origin and no other."""

import ipaddress
import re
import ssl
from collections.abc import AsyncIterator
from functools import cache

import httpx2

from greenroom.agents.external.http.failures import CHECK_ADDRESS, garbled
from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup

CONNECT_SECONDS = 10
MOST_REDIRECTS = 5
_HEADER = re.compile(r"[\w!#$%&'*+.^`|~-]+\n[\t -~]*", re.ASCII)


class Remote:
    """Making one may load certificates, so do that in a thread. It never repeats a request."""

    def __init__(self, setup: AgentSetup) -> None:
        if (url := web_address(setup.url.strip())) is None:
            message = "Its address is not an http:// or https:// URL."
            raise AgentFailed("agent_unreachable", message, CHECK_ADDRESS)
        self.url = url
        self.headers = {name: value.strip() for name, value in setup.headers.items()}
        for name, value in self.headers.items():
            if not _HEADER.fullmatch(f"{name}\n{value}"):
                message = f"The header “{name}” holds a character that HTTP does not allow."
                raise AgentFailed("agent_failed", message, "Enter it again on the Agents page.")
        self.client = httpx2.AsyncClient(
            # A compressed reply could not be measured as it arrives.
            headers={"Accept-Encoding": "identity"},
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            verify=_certificates(),
            trust_env=not is_this_machine(url),  # A system proxy cannot reach this machine's ports.
            follow_redirects=True,
            max_redirects=MOST_REDIRECTS,
            event_hooks={"request": [self._sign], "response": [_admit]},
        )

    def owns(self, url: httpx2.URL) -> bool:
        return url.origin == self.url.origin

    async def _sign(self, request: httpx2.Request) -> None:
        if self.owns(request.url):
            request.headers.update(self.headers)


class Redirected(AgentFailed):
    def __init__(self) -> None:
        hint = "Give its final address on the Agents page."
        super().__init__("agent_unreachable", "Its address redirects elsewhere.", hint)


def web_address(text: str, base: httpx2.URL | None = None) -> httpx2.URL | None:
    try:
        url = base.join(text) if base else httpx2.URL(text)
        usable = url.scheme in ("http", "https") and (url.port or 0) < 2**16
    except (httpx2.InvalidURL, ValueError):
        return None
    return url if usable and url.host and "%" not in url.host else None


def is_this_machine(url: httpx2.URL) -> bool:
    try:
        address = ipaddress.ip_address(url.host)
    except ValueError:
        return url.host == "localhost"
    return address.is_loopback or address.is_unspecified


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


async def _admit(response: httpx2.Response) -> None:
    """A redirect is followed only within its origin, and only if the request stays as it was."""
    request = response.request
    if response.has_redirect_location:
        target = web_address(response.headers["location"], request.url)
        intact = request.method != "POST" or response.status_code in (307, 308)
        if not (intact and target and target.origin == request.url.origin):
            raise Redirected
    if response.headers.get("content-encoding", "identity").lower() != "identity":
        raise garbled("It compressed its reply, though it was asked not to.")
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _Measured(response.stream)


class _Measured(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        received = 0
        async for chunk in self._stream:
            limits.REMOTE_REPLY_BYTES.check(received := received + len(chunk))
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
