"""Codex's Linux sandbox guards some names by making empty folders of them for each command.

A command that is ended from outside, as by Stop, leaves them in the agent's folder.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

_NAMES = (".agents", ".aws", ".codex", ".git")


@asynccontextmanager
async def swept(folder: str) -> AsyncIterator[None]:
    """On leaving, removes those that are new and still empty."""
    absent = await asyncio.to_thread(_absent, folder)
    try:
        yield
    finally:
        await asyncio.to_thread(_remove, absent)


def _absent(folder: str) -> list[Path]:
    with suppress(OSError):
        return [path for name in _NAMES if not (path := Path(folder, name)).exists()]
    return []


def _remove(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.rmdir()
