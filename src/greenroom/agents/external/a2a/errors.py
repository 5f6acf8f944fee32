"""What the SDK raises, and what it means for a turn."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from a2a.utils.errors import (
    A2AError,
    ContentTypeNotSupportedError,
    InvalidParamsError,
    TaskNotFoundError,
)

from greenroom.agents.external.http import failures
from greenroom.agents.external.http.remote import Remote
from greenroom.core.errors import AgentFailed, GreenroomError


def is_broken_line(error: A2AError) -> bool:
    if isinstance(cause := error.__cause__, httpx2.HTTPStatusError):
        return cause.response.status_code in (429, 502, 503, 504)
    return isinstance(cause, httpx2.RequestError)


def refuses_context(error: A2AError) -> bool:
    """The protocol has no error of its own for this."""
    refusal = isinstance(error, InvalidParamsError | TaskNotFoundError)
    return refusal and "context" in str(error).lower()


@contextmanager
def explained(remote: Remote) -> Iterator[None]:
    try:
        yield
    except GreenroomError:
        raise
    except Exception as error:
        raise _failure(error, remote) from None


def _failure(error: Exception, remote: Remote) -> AgentFailed:
    cause = error.__cause__ if isinstance(error, A2AError) else error
    if isinstance(cause, httpx2.RequestError):
        return failures.unreachable(cause)
    if isinstance(error, ContentTypeNotSupportedError):
        message = failures.quoting("It does not take such files.", str(error), remote.headers)
        return AgentFailed("agent_failed", message, "Use /clear, then ask without them.")
    if isinstance(cause, httpx2.HTTPStatusError):
        return failures.refused(cause.response, remote.headers)
    if isinstance(error, A2AError) and cause is None:
        message = failures.quoting("It refused the call.", str(error), remote.headers)
        return AgentFailed("agent_failed", message, failures.CHECK_LOG)
    return failures.garbled("Its answer is not A2A.")
