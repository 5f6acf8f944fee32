"""`greenroom openclaw`."""

from pathlib import Path
from typing import Annotated

import typer


def openclaw(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A universe.yaml, if not the one here.")
    ] = None,
    spec: Annotated[
        Path | None, typer.Option("--spec", "-s", metavar="FILE", help="The same, as for serve.")
    ] = None,
    openclaw_dir: Annotated[Path, typer.Option(help="OpenClaw's folder.")] = Path("~/.openclaw"),
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
) -> None:
    """Write a universe's agents into OpenClaw: a SOUL.md each, and openclaw.json."""
    from greenroom.cli import deploying, terminal

    terminal.run(deploying.deploy(file or spec, openclaw_dir, dry_run=dry_run))
