"""The three files through which a turn passes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import filelock

from greenroom.core import limits
from greenroom.core.errors import AgentFailed
from greenroom.core.wire import storable

TASK, SUBMISSION, DONE = "TASK.md", "SUBMISSION.md", ".SUBMISSION_DONE"
LOCK = ".greenroom.lock"
_QUEUE_SECONDS = 0.1


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @asynccontextmanager
    async def assigned(self, task: str, waiting: Callable[[], None]) -> AsyncIterator[None]:
        """Other rooms, and other processes, wait their turn."""
        lock = filelock.FileLock(self.folder / LOCK, timeout=0, thread_local=False)
        try:
            while not _acquired(lock):
                waiting()
                await asyncio.sleep(_QUEUE_SECONDS)
            try:
                self._clear()
                (self.folder / TASK).write_text(task, encoding="utf-8")
                yield
            finally:
                self._clear()
        except OSError as error:
            message = f"Cannot use the workspace {self.folder}: {error.strerror}."
            raise AgentFailed("no_folder", message, "See that it can be written to.") from None
        finally:
            lock.release()

    @property
    def touched(self) -> bool:
        return (self.folder / SUBMISSION).exists() or (self.folder / DONE).exists()

    @property
    def submitted(self) -> bool:
        return (self.folder / SUBMISSION).is_file() and (self.folder / DONE).exists()

    def submission(self) -> str:
        if not (path := self.folder / SUBMISSION).is_file():
            return ""
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return storable(file.read(limits.REPLY_CHARS.most + 1)).strip()

    def _clear(self) -> None:
        for name in (TASK, SUBMISSION, DONE):
            (self.folder / name).unlink(missing_ok=True)


def _acquired(lock: filelock.BaseFileLock) -> bool:
    try:
        lock.acquire()
    except filelock.Timeout:
        return False
    return True
