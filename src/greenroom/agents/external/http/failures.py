"""What went wrong with a remote agent, in words for the whole room: no address and no header."""

import ssl
from collections.abc import Mapping

import httpx2

from greenroom.core.errors import AgentFailed
from greenroom.core.phrase import clip
from greenroom.core.wire import storable

REASON_CHARS = 300
SECRET_CHARS = 8
CHECK_ADDRESS = "Check its address on the Agents page."
CHECK_HEADERS = "Give it a valid token or key under Headers on the Agents page."
CHECK_LOG = "Look at the agent's own log, then ask again."


def garbled(message: str) -> AgentFailed:
    return AgentFailed("agent_garbled", message, "Check its address and type on the Agents page.")


def unreachable(error: httpx2.RequestError) -> AgentFailed:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        hint = "Check its certificate, and whether its address begins with http or https."
        return AgentFailed("agent_unreachable", "No secure connection could be made to it.", hint)
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        hint = "Start it, or check its address on the Agents page."
        return AgentFailed("agent_unreachable", "Nothing answers at its address.", hint)
    if isinstance(error, httpx2.TooManyRedirects):
        return AgentFailed("agent_unreachable", "Its address redirects in a loop.", CHECK_ADDRESS)
    message = "The connection broke before it had finished. It may have done part of the work."
    return AgentFailed("agent_crashed", message, CHECK_LOG)


def refused(response: httpx2.Response, headers: Mapping[str, str]) -> AgentFailed:
    """For a response that is not 2xx, once it has been read."""
    status = response.status_code
    try:
        reason = reason_in(response.json())
    except (ValueError, RecursionError):
        plain = response.headers.get("content-type", "").startswith("text/plain")
        reason = response.text if plain else ""
    message = quoting(f"It answered with HTTP {status}.", reason, headers)
    if status in (401, 403):
        return AgentFailed("not_signed_in", message, CHECK_HEADERS)
    hints = {
        404: CHECK_ADDRESS,
        405: CHECK_ADDRESS,
        410: "If it has lost the conversation, /clear begins a new one.",
        413: "Send it less, or smaller files.",
        429: "Wait a moment, then ask again.",
    }
    return AgentFailed("agent_failed", message, hints.get(status, CHECK_LOG))


def reason_in(body: object) -> str:
    """The sentence in an error's body, in the shapes that common frameworks give it."""
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    return body if isinstance(body, str) else ""


def quoting(sentence: str, reason: str, headers: Mapping[str, str]) -> str:
    """Servers like to quote the key that they refuse."""
    for secret in " ".join(headers.values()).split():
        if len(secret) >= SECRET_CHARS:
            reason = reason.replace(secret, "…")
    reason = storable(clip(reason, REASON_CHARS))
    return f"{sentence} It said: “{reason}”" if reason else sentence
