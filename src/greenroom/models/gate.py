"""Turn-taking on a model that serves one request at a time."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

# The next speaker of a round asks within this time, and should not find a slide in the way.
NEXT_SPEAKER_SECONDS = 0.3


class Gate:
    """First come, first served, but the urgent go ahead of all who are still waiting."""

    def __init__(self) -> None:
        self._urgent: deque[asyncio.Event] = deque()
        self._ordinary: deque[asyncio.Event] = deque()
        self._holder: asyncio.Event | None = None
        self._reservations = 0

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
            if urgent:
                self._reservations += 1
                asyncio.get_running_loop().call_later(NEXT_SPEAKER_SECONDS, self._lapse)
            self._admit()

    def _lapse(self) -> None:
        self._reservations -= 1
        self._admit()

    def _admit(self) -> None:
        queue = self._urgent if self._urgent or self._reservations else self._ordinary
        if self._holder is None and queue:
            self._holder = queue.popleft()
            self._holder.set()
