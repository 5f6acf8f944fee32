"""`greenroom cast`."""

from pathlib import Path
from typing import Annotated

import typer

cast = typer.Typer(
    help="Write a universe.yaml: an example, a folder of personas, or a model's invention.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A new file, in place of standard output.")
]


@cast.command()
def example(
    name: Annotated[str | None, typer.Argument(help="Without it, they are listed.")] = None,
    out: Out = None,
) -> None:
    """One of the casts that come with Greenroom."""
    from greenroom.cli import casting, terminal

    terminal.run(casting.example(name, out))


@cast.command()
def from_folder(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)], out: Out = None
) -> None:
    """An agent for each Markdown persona in a folder."""
    from greenroom.cli import casting, terminal

    terminal.run(casting.from_folder(folder, out))


@cast.command()
def generate(
    description: str,
    size: Annotated[int | None, typer.Option(min=2, help="How many agents.")] = None,
    model: Annotated[str | None, typer.Option(help="In place of the default one.")] = None,
    out: Out = None,
) -> None:
    """A cast that a model invents from a description."""
    from greenroom.cli import inventing, terminal

    terminal.run(inventing.generate(description, size, model, out))
