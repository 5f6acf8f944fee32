"""What went wrong in Codex, with the next step."""

from greenroom.agents.external.codex.protocol import Trouble
from greenroom.agents.process import LAST_WORDS_CHARS, Child
from greenroom.core.errors import AgentFailed
from greenroom.core.phrase import clip

_SIGN_IN = "Run `codex login` in a terminal, then ask again."
_RETRY = "Ask again. If it happens again, see that `codex` works in a terminal."
_HINTS = {
    "contextWindowExceeded": "Begin a new conversation with it.",
    "modelNotFound": "Choose another model for it on the Agents page.",
    "rateLimitExceeded": "Wait a moment, then ask again.",
    "serverOverloaded": "Wait a moment, then ask again.",
    "usageLimitExceeded": "Wait until its limit is reset, or raise the limit.",
}
_CONNECTION = (
    "httpConnectionFailed",
    "responseStreamConnectionFailed",
    "responseStreamDisconnected",
)


def signed_out() -> AgentFailed:
    return AgentFailed("not_signed_in", "Codex is not signed in.", _SIGN_IN)


def in_use() -> AgentFailed:
    message = "This conversation is open in another Codex, and only one can write to it."
    return AgentFailed("agent_failed", message, "Close it there, then ask again.")


def garbled() -> AgentFailed:
    message = "Codex sent a message that Greenroom cannot read."
    return AgentFailed("agent_garbled", message, "Update Codex and Greenroom, then ask again.")


def failed(child: Child, trouble: Trouble) -> AgentFailed:
    words = quoted(child, f"{trouble.message} {trouble.additional_details or ''}")
    name, status = _cause(trouble)
    if name == "unauthorized" or status == 401:
        return AgentFailed("not_signed_in", f"Codex's sign-in was refused: {words}", _SIGN_IN)
    if name in _CONNECTION and status is None:
        hint = "Check the network, and any proxy in the agent's variables. Then ask again."
        return AgentFailed("agent_unreachable", f"Codex cannot reach its model: {words}", hint)
    return AgentFailed("agent_failed", f"Codex failed: {words}", _HINTS.get(name, _RETRY))


def quoted(child: Child, words: str) -> str:
    return clip(child.redacted(words), LAST_WORDS_CHARS)


def _cause(trouble: Trouble) -> tuple[str, object]:
    """Its name, and any HTTP status."""
    if isinstance(info := trouble.codex_error_info, dict):
        for name, more in info.items():
            return name, more.get("httpStatusCode") if isinstance(more, dict) else None
    return str(info), None
