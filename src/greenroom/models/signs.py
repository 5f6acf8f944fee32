"""Signs of life, which tell a model that is slow from one that is silent."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Listener:
    hear: Callable[[str], None]
    """Takes a piece of text, or "" for any other sign of life."""
    patience: float
    """Seconds of silence after which the call is given up."""

    @contextmanager
    def reassured(self) -> Iterator[None]:
        """Time spent in this block is waiting that Greenroom chose, so it is not silence."""
        loop, pause = asyncio.get_running_loop(), min(1.0, self.patience / 4)
        timer: asyncio.TimerHandle

        def beat() -> None:
            nonlocal timer
            self.hear("")
            timer = loop.call_later(pause, beat)

        timer = loop.call_later(pause, beat)
        try:
            yield
        finally:
            timer.cancel()


@asynccontextmanager
async def silence_timeout(seconds: float) -> AsyncIterator[Listener]:
    """Raises `TimeoutError` once the listener has heard nothing for `seconds`."""
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(seconds) as deadline:

        def extend(_: str) -> None:
            if not deadline.expired():
                deadline.reschedule(loop.time() + seconds)

        yield Listener(extend, seconds)
