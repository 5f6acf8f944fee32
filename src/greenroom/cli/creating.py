"""`greenroom create`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from greenroom.app import Greenroom
from greenroom.cli import terminal
from greenroom.core import limits
from greenroom.core.errors import Invalid, ModelFailed
from greenroom.core.files import read_text
from greenroom.core.records import Artifact
from greenroom.studio.exports import check_format
from greenroom.studio.registry import Verticals


async def create(
    options: dict[str, Any],
    vertical: str,
    brief: str,
    sources: Sequence[Path],
    parts: int | None,
    out: Path | None,
) -> None:
    """Whatever can be refused is refused before a model is asked."""
    kind, source = Verticals.installed()[vertical], "\n\n".join(map(_source, sources))
    if out:
        check_format(kind, _format(out))
        _check_place(out)
    async with Greenroom(**options) as room, terminal.model_progress(room.model_status):
        artifact = await room.create(
            vertical, brief, parts=parts, source=source, on_progress=_Progress().show
        )
        if out and artifact.parts_ready:
            exported = await room.export(artifact, _format(out))
            _save(out, exported.data)
            for warning in exported.warnings:
                terminal.note(warning, "yellow")
    if artifact.status == "failed":
        reason = artifact.error.message if artifact.error else ""
        hint = artifact.error.hint if artifact.error else None
        raise ModelFailed("unfinished", f"{_count(artifact)}. {reason}", hint)
    summary = f"“{artifact.title}” is on the stage of “{room.room.name}”, as {artifact.id}."
    typer.echo(terminal.plain(f"{summary} Saved as {out}." if out else summary))


class _Progress:
    def __init__(self) -> None:
        self._ready = 0

    def show(self, artifact: Artifact) -> None:
        if artifact.parts_ready > self._ready:
            self._ready = artifact.parts_ready
            terminal.note(_count(artifact))


def _count(artifact: Artifact) -> str:
    return f"{artifact.parts_ready} of {artifact.parts_total} parts are ready"


def _source(path: Path) -> str:
    if path.suffix.lower() in (".pdf", ".docx", ".pptx"):
        raise Invalid("unsupported_source", f"{path} is not a text file.", "Use .txt or .md.")
    if not (text := read_text(path, limits.SOURCE_BYTES).strip()):
        raise Invalid("empty_source", f"{path} is empty.")
    return text


def _format(out: Path) -> str:
    return out.suffix.lower().removeprefix(".")


def _check_place(out: Path) -> None:
    if not out.parent.is_dir():
        raise Invalid("no_such_folder", f"There is no folder {out.parent}.")


def _save(out: Path, data: bytes) -> None:
    try:
        out.write_bytes(data)
    except OSError as error:
        message = f"Cannot write {out}: {error.strerror}."
        raise Invalid("cannot_write", message, "The artifact is still on the stage.") from None
