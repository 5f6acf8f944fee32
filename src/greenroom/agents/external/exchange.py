"""Files go in and come back through the agent's folder."""

import asyncio
import mimetypes
import os
import re
import secrets
import shutil
import stat
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from greenroom.agents.external.adapter import (
    RESUME_FAILED,
    Adapter,
    AdapterLine,
    Began,
    Checkup,
    File,
    PastConversation,
    Task,
)
from greenroom.core import limits
from greenroom.core.approvals import Request, Ruling
from greenroom.core.errors import GreenroomError, Invalid, TooLarge
from greenroom.core.steps import Step

FOLDER = ".greenroom"
INCOMING = "The files attached to these messages:"
OUTGOING = "To attach a file to this reply, save a copy in `{out}`."

_UNSAFE = re.compile(r"[^\w.+-]+")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
# At four bytes a character, well within the 255 bytes that file systems allow.
_STEM_CHARS, _SUFFIX_CHARS = 48, 12
_NAMED = 5
_PLAINLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Exchanging(Adapter):
    def __init__(self, adapter: Adapter, folder: str) -> None:
        self._adapter, self._folder = adapter, folder

    async def run(self, task: Task, line: AdapterLine) -> None:
        counting = _Counting(line)
        async with exchange(self._folder, task.files) as tray:
            prompt = f"{task.prompt}\n\n{tray.note}" if tray.note else task.prompt
            try:
                await self._adapter.run(task.model_copy(update={"prompt": prompt}), counting)
            except GreenroomError as error:
                if error.code == RESUME_FAILED:
                    await asyncio.to_thread(tray.discard)
                else:
                    await counting.deliver(tray)
                raise
            await counting.deliver(tray)

    async def check(self) -> Checkup:
        return await self._adapter.check()

    async def conversations(self) -> list[PastConversation]:
        return await self._adapter.conversations()


@dataclass
class Tray:
    """One turn's own folder. Without a `path` there is none, and nothing comes back."""

    path: Path | None = None
    note: str = ""
    """For the end of the prompt: where the files are, and where to put those for the room."""

    async def collect(self, sent: int = 0) -> list[File | str]:
        """What the agent left for the room, then words for the reply on any that must stay.

        `sent` is the number of files that the reply already has.
        """
        return await asyncio.to_thread(lambda: list(self._outgoing(sent)))

    def discard(self) -> None:
        if self.path and _is_direct(self.path):
            shutil.rmtree(self.path, ignore_errors=True)

    def _fill(self, folder: str, files: Sequence[File]) -> None:
        if not folder or not Path(folder).is_dir():
            names = ", ".join(safe_name(file.name) for file in files)
            self.note = names and f"These attached files could not be passed to you: {names}."
            return
        try:
            self.path = _made(Path(folder).resolve() / FOLDER)
            listed = [f"- `{self._put(self.path / 'in', file)}`" for file in files]
        except OSError as error:
            self.discard()
            if files:
                message = f"The files could not be put in {Path(folder, FOLDER)}: {error.strerror}."
                hint = "See that it is an ordinary folder that can be written to."
                raise Invalid("unwritable_folder", message, hint) from None
            return
        incoming = [INCOMING, *listed] if listed else []
        self.note = "\n".join([*incoming, OUTGOING.format(out=self.path / "out")])

    def _put(self, folder: Path, file: File) -> Path:
        folder.mkdir(exist_ok=True)
        wanted = path = folder / safe_name(file.name)
        copies = 1
        while path.exists():
            path = wanted.with_stem(f"{wanted.stem}-{(copies := copies + 1)}")
        path.write_bytes(file.data)
        return path

    def _outgoing(self, sent: int) -> Iterator[File | str]:
        if self.path is None or not _is_direct(out := self.path / "out"):
            return
        kept: dict[str, list[str]] = {}
        for path in _entries(out):
            name = "-".join(path.relative_to(out).parts)
            try:
                limits.MESSAGE_FILES.check(sent + 1)
                data = _read(path)
            except (TooLarge, OSError) as error:
                reason = error.message if isinstance(error, TooLarge) else f"{error.strerror}."
                kept.setdefault(reason, []).append(f"`{safe_name(name)}`")
                continue
            sent += 1
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            yield File(name=name, media_type=media_type, data=data)
        for reason, names in kept.items():
            more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
            yield f"\n\nNot attached: {', '.join(names[:_NAMED])}{more}. {reason} See `{out}`."

    def _tidy(self) -> None:
        """Files that moved stay, since the agent's conversation refers to them."""
        if self.path is None or not _is_direct(self.path):
            return
        with suppress(OSError):
            (self.path / "out").rmdir()
        with suppress(OSError):
            if [entry.name for entry in self.path.iterdir()] == [".gitignore"]:
                self.discard()
        with suppress(OSError):
            self.path.parent.rmdir()


@asynccontextmanager
async def exchange(folder: str, files: Sequence[File]) -> AsyncIterator[Tray]:
    """Around a turn. If no file goes either way, the folder is left as it was found."""
    tray, loop = Tray(), asyncio.get_running_loop()
    filling = loop.run_in_executor(None, tray._fill, folder, files)
    try:
        await asyncio.shield(filling)
        yield tray
    finally:
        await asyncio.wait([filling])
        await asyncio.shield(loop.run_in_executor(None, tray._tidy))


def safe_name(name: str) -> str:
    """One that every system takes, that a shell leaves alone, and that is not hidden."""
    plain = _UNSAFE.sub("_", PureWindowsPath(name).name).lstrip(".-").rstrip(".") or "file"
    path = PureWindowsPath(f"_{plain}" if _DEVICE.match(plain) else plain)
    return path.stem[:_STEM_CHARS] + path.suffix[:_SUFFIX_CHARS]


class _Counting:
    """An adapter may send files of its own, which count towards the same limit."""

    def __init__(self, line: AdapterLine) -> None:
        self._line, self._sent = line, 0

    def emit(self, output: str | Step | Began | File) -> None:
        self._sent += isinstance(output, File)
        self._line.emit(output)

    async def ask(self, request: Request) -> Ruling:
        return await self._line.ask(request)

    async def deliver(self, tray: Tray) -> None:
        for output in await tray.collect(self._sent):
            self._line.emit(output)


def _made(root: Path) -> Path:
    if not _is_direct(root):
        raise OSError(0, "It is a link")
    path = root / secrets.token_hex(4)
    try:
        path.mkdir(parents=True)
    except FileNotFoundError:
        path.mkdir(parents=True)  # Another turn has just removed the empty root.
    (path / ".gitignore").write_text("*\n")
    (path / "out").mkdir()
    return path


def _is_direct(path: Path) -> bool:
    return Path(os.path.realpath(path)) == path


def _entries(out: Path) -> Iterator[Path]:
    """All but real folders, which it enters."""
    for parent, folders, names in os.walk(out):
        links = [name for name in folders if not _is_direct(Path(parent, name))]
        folders[:] = sorted(set(folders) - set(links))
        yield from (Path(parent, name) for name in sorted(names + links))


def _read(path: Path) -> bytes:
    found = path.lstat()
    if not stat.S_ISREG(found.st_mode) or found.st_nlink > 1 or not _is_direct(path):
        raise OSError(0, "Links and special files are not sent")
    limits.ATTACHMENT_BYTES.check(found.st_size)
    with os.fdopen(os.open(path, os.O_RDONLY | _PLAINLY), "rb") as file:
        return file.read(found.st_size)
