"""Reads and writes a text file, keeping the way that it was saved. These functions block."""

import os
import re
import stat
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from greenroom.core import limits
from greenroom.core.errors import Invalid, TooLarge

BOM = "\ufeff"
LINE_END = re.compile(r"(?>\r\n|\r|\n)")

# Opening a pipe would otherwise wait for its writer. Windows has only the last flag.
_CAREFULLY = sum(getattr(os, flag, 0) for flag in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))


@dataclass(frozen=True)
class TextFile:
    text: str
    """With its own line ends, and without its byte order mark."""
    bom: str
    mode: int

    @property
    def lines(self) -> list[str]:
        lines = self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return lines if lines[-1] else lines[:-1]

    def styled(self, text: str) -> str:
        """The text, with the line ends that most of this file has."""
        usual = Counter(LINE_END.findall(self.text)).most_common(1)
        return LINE_END.sub(usual[0][0], text) if usual else text


def read(path: Path, name: str) -> TextFile:
    """`path` holds no links, and `name` is what to call it."""
    _require_file(path.lstat(), name)
    with os.fdopen(os.open(path, os.O_RDONLY | _CAREFULLY), "rb") as file:
        _require_file(found := os.fstat(file.fileno()), name)
        data = file.read(found.st_size)
    hint = "These tools handle only UTF-8. A shell command can convert or inspect it."
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Invalid("not_text", f"{name} is UTF-16 or UTF-32 text.", hint)
    if b"\0" in data:
        raise Invalid("not_text", f"{name} is a binary file of {len(data):,} bytes.", hint)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"{name} is not UTF-8 text: line {line} has the byte {data[error.start]:#x}."
        raise Invalid("not_text", message, hint) from None
    return TextFile(text.removeprefix(BOM), BOM * text.startswith(BOM), stat.S_IMODE(found.st_mode))


def write(path: Path, text: str, like: TextFile | None) -> None:
    """All of it or none. `like` is the file that it replaces."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".greenroom-{token_hex(6)}")
    try:
        with draft.open("xb") as file:
            if like:
                draft.chmod(like.mode)
            file.write(((like.bom if like else "") + text).encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _require_file(found: os.stat_result, name: str) -> None:
    if stat.S_ISDIR(found.st_mode):
        raise Invalid("not_a_file", f"{name} is a folder.", "List it with Glob.")
    if not stat.S_ISREG(found.st_mode):
        raise Invalid("not_a_file", f"{name} is a pipe, a device or the like, and not a file.")
    if found.st_size > limits.WORK_FILE_BYTES.most:
        message = f"{name} is too large. {limits.WORK_FILE_BYTES}"
        raise TooLarge("over_limit", message, "A shell command can take a part of it.")
