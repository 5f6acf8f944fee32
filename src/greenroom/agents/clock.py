"""Times an agent's silence."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager


class Clock:
    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds
        """A change counts from the agent's next output."""
        self._timeout: asyncio.Timeout | None = None
        self._stops = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Raises `TimeoutError` once the time is up."""
        try:
            async with asyncio.timeout(None) as self._timeout:
                self._restart()
                yield
        finally:
            self._timeout = None

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Time spent waiting for a person is not the agent's."""
        self._stops += 1
        self._restart()
        try:
            yield
        finally:
            self._stops -= 1
            self._restart()

    def _restart(self) -> None:
        if self._timeout and not self._timeout.expired():
            now = asyncio.get_running_loop().time()
            self._timeout.reschedule(
                None if self._stops or not self.seconds else now + self.seconds
            )
