"""The conversations that Claude Code has kept for a folder. No command of its own lists them."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from greenroom.agents.external.adapter import PastConversation
from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.core.phrase import clip
from greenroom.core.wire import Json

LISTED = 50
TITLE_CHARS = 120
# Past this length, a project's name is cut and followed by a hash.
_NAME_CHARS = 200
_END_BYTES = 2**16


def of_folder(folder: str, environment: Mapping[str, str]) -> list[PastConversation]:
    home = environment.get("USERPROFILE" if sys.platform == "win32" else "HOME") or Path.home()
    projects = Path(environment.get("CLAUDE_CONFIG_DIR") or Path(home, ".claude"), "projects")
    real = unicodedata.normalize("NFC", os.path.realpath(folder))
    # It counts in UTF-16, where an emoji is two characters.
    name = re.sub("[^a-zA-Z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", real)
    pattern = name if len(name) <= _NAME_CHARS else f"{name[:_NAME_CHARS]}-*"
    files = []
    for path in projects.glob(f"{pattern}/*-*-*-*-*.jsonl"):
        with suppress(OSError):
            files.append((path.stat().st_mtime_ns // 1_000_000, path))
    found = (
        PastConversation(resume_id=path.stem, title=clip(title, TITLE_CHARS), updated_at=changed)
        for changed, path in sorted(files, reverse=True)
        if (title := _title(list(_entries(path)), real))
    )
    return list(islice(found, LISTED))


def _title(entries: list[Json], folder: str) -> str:
    """None for a sub-agent's, an empty one, or one of another folder with a like name."""
    first = next((entry for entry in entries if "cwd" in entry), {})
    begun_in = unicodedata.normalize("NFC", text_of(first, "cwd") or folder)
    if first.get("isSidechain") or Path(begun_in) != Path(folder):
        return ""
    titles = (
        *(text_of(entry, key) for key in ("customTitle", "aiTitle") for entry in entries[::-1]),
        *(text for entry in entries for text in _typed(entry) if not text.startswith("<")),
        *(text_of(entry, "lastPrompt") for entry in entries[::-1]),
    )
    return next(filter(None, titles), "")


def _typed(entry: Json) -> list[str]:
    match entry:
        case {"isMeta": True} | {"isCompactSummary": True}:
            return []
        case {"type": "user", "message": {"content": str(text)}}:
            return [text]
        case {"type": "user", "message": {"content": blocks}}:
            return [text_of(block, "text") for block in objects(blocks)]
    return []


def _entries(path: Path) -> Iterator[Json]:
    """Those at both ends of a file that may be hundreds of megabytes long."""
    with suppress(OSError), path.open("rb") as file:
        ends = file.read(_END_BYTES)
        if (skipped := path.stat().st_size - 2 * _END_BYTES) > 0:
            file.seek(skipped, os.SEEK_CUR)
            ends += b"\n"
        for line in (ends + file.read(_END_BYTES)).splitlines():
            with suppress(ValueError):
                yield from objects([json.loads(line)])
