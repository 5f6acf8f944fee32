"""Writes a universe's agents into OpenClaw's folder."""

import os
import shutil
from itertools import count
from pathlib import Path

import typer

from greenroom.agents.external.openclaw import installation
from greenroom.agents.external.openclaw.registry import Registry
from greenroom.cli import terminal
from greenroom.core.errors import Invalid
from greenroom.rooms import universe
from greenroom.rooms.casting import NO_OPENCLAW_ID
from greenroom.rooms.souls import soul


async def deploy(spec: Path | None, openclaw_dir: Path, *, dry_run: bool) -> None:
    """Nothing is written until everything has been read and found usable."""
    if (spec := spec or universe.spec_here()) is None:
        raise Invalid("no_universe", "There is no universe.yaml here.", "Name the file.")
    _, world = universe.load(spec)
    for warning in world.warnings:
        terminal.note(f"{spec}: {warning}", "yellow")
    registry = Registry(folder := installation.state_dir(openclaw_dir))
    files, registered = dict[Path, str](), False
    for persona in world.cast:
        post = world.posts[persona.id]
        if post.setup or post.type == "model":
            continue
        if (agent_id := installation.agent_id(persona.id)) is None:
            message = f"{spec}: Line {post.line}: {NO_OPENCLAW_ID}."
            raise Invalid("invalid_universe", message, f"Give {persona.name} such an `id`.")
        registered |= registry.register(agent_id, persona.name)
        files[registry.workspace(agent_id) / "SOUL.md"] = soul(world, persona)
    if registered:
        files[registry.path] = registry.source
    for path, text in files.items():
        typer.echo(terminal.plain(_save(path, text.encode(), dry_run=dry_run)))
    if not dry_run:
        serve = f'greenroom serve --spec "{spec}" --openclaw-dir "{folder}"'
        terminal.note(f"Start or restart OpenClaw's gateway, then run: {serve}")


def _save(path: Path, data: bytes, *, dry_run: bool) -> str:
    if path.exists() and path.read_bytes() == data:
        return f"Unchanged {path}"
    if dry_run:
        return f"Would {'replace' if path.exists() else 'write'} {path}"
    target = path.resolve()  # It may be a link into someone's dotfiles.
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    draft.touch(mode=0o600)  # The configuration holds keys.
    draft.write_bytes(data)
    kept = ""
    if target.exists():
        backups = (path.with_name(f"{path.name}.before-{number}") for number in count(1))
        shutil.copy2(target, backup := next(each for each in backups if not each.exists()))
        shutil.copymode(target, draft)
        kept = f" (the old one is now {backup.name})"
    draft.replace(target)
    return f"Wrote {path}{kept}"
