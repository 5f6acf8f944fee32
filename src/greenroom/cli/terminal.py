"""What commands share: running, reporting failure, and showing the model's progress."""

import asyncio
import io
import logging
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import typer
from pydantic import ValidationError

from greenroom.core.errors import GreenroomError, first_complaint
from greenroom.models.service import ModelStatus

POLL_SECONDS = 0.5
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """A model's text must not carry escape sequences to the terminal."""
    return _CONTROL.sub("", text)


def note(text: str, color: str | None = None) -> None:
    """To standard error, which leaves standard output to the result."""
    typer.secho(plain(text), err=True, fg=color)


def run(command: Coroutine[Any, Any, bool | None], *, debug: bool = False) -> None:
    """Exit with 1 if the command raises a `GreenroomError` or returns `False`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Piped on Windows, they cannot hold Chinese.
            stream.reconfigure(encoding="utf-8")
    handler = _Log()
    logging.basicConfig(handlers=[handler], level=logging.WARNING, format="%(message)s")
    logging.getLogger("greenroom").setLevel(logging.DEBUG if debug else logging.WARNING)
    try:
        if asyncio.run(command) is not False:
            return
    except (GreenroomError, OSError) as error:
        note(f"Error: {error}", "red")
    except ValidationError as error:
        note(f"Error: {first_complaint(error.errors())}", "red")
    raise typer.Exit(1)


class _Log(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        debugging = record.levelno == logging.DEBUG
        note(
            f"[{record.levelname}]{'' if debugging else ' '}{self.format(record)}",
            "cyan" if debugging else "yellow",
        )


def model_progress(
    status: Callable[[], Awaitable[ModelStatus]],
) -> AbstractAsyncContextManager[None]:
    """Show the embedded model downloading, converting and loading, whenever it does."""
    return meanwhile(_watch(status))


@asynccontextmanager
async def meanwhile(reports: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    watching = asyncio.create_task(reports)
    try:
        yield
    finally:
        watching.cancel()
        with suppress(asyncio.CancelledError, GreenroomError):
            await watching


async def _watch(status: Callable[[], Awaitable[ModelStatus]]) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if (await status()).embedded.busy:
            await _show(status)


async def _show(status: Callable[[], Awaitable[ModelStatus]]) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    console, shown = Console(stderr=True), ""
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        while (embedded := (await status()).embedded).busy:
            doing = f"{embedded.state.capitalize()} {embedded.weights}"
            if doing != shown and not console.is_terminal:
                note(f"{doing}…")
            shown = doing
            bar.update(
                task, description=doing, completed=embedded.done, total=embedded.total or None
            )
            await asyncio.sleep(POLL_SECONDS)
