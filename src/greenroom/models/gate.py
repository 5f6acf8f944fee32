"""Turn-taking on a model that serves one request at a time."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    """First come, first served, but the urgent go ahead of all who are still waiting."""

    def __init__(self) -> None:
        self._urgent: deque[asyncio.Event] = deque()
        self._ordinary: deque[asyncio.Event] = deque()
        self._holder: asyncio.Event | None = None

    @contextmanager
    def ticket(self, *, urgent: bool) -> Iterator[asyncio.Event]:
        """Join the queue. The event is set when the turn comes; leaving the block ends it."""
        turn, queue = asyncio.Event(), self._urgent if urgent else self._ordinary
        queue.append(turn)
        self._admit()
        try:
            yield turn
        finally:
            if self._holder is turn:
                self._holder = None
            else:
                queue.remove(turn)
            self._admit()

    def _admit(self) -> None:
        if self._holder is None and (queue := self._urgent or self._ordinary):
            self._holder = queue.popleft()
            self._holder.set()
