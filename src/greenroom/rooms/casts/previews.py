"""A cast as it is asked for, and as it is shown before any room takes it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from greenroom.core.records import Name, Persona
from greenroom.core.relations import Pair
from greenroom.core.wire import Text, Wire
from greenroom.rooms import universe
from greenroom.rooms.relations import declared


class CastOrder(Wire):
    description: Annotated[Text, StringConstraints(pattern=r"\S")]
    size: int | None = Field(default=None, ge=2)
    """Without it, the model chooses."""
    model: Name | None = None
    """In place of the default one."""


class PersonaFile(Wire):
    path: Text
    """Within the folder."""
    text: Text | None
    """Null for a file that is not UTF-8."""


class PersonaFolder(Wire):
    name: Text = ""
    files: list[PersonaFile]


class CastTie(Pair):
    types: list[str]


class CastPreview(Wire):
    universe: str
    """The text of its `universe.yaml`."""
    name: str
    description: str
    plan: str
    """Something to put to the cast, if the file suggests it."""
    cast: list[Persona]
    relationships: list[CastTie]
    warnings: list[str]


class CastExample(CastPreview):
    id: str


def preview(text: str, warnings: Sequence[str] = ()) -> CastPreview:
    """It is read as a room would read it, and refused as a room would refuse it."""
    world = universe.parse(text)
    return CastPreview(
        universe=text,
        name=world.name,
        description=world.description,
        plan=world.plan,
        cast=world.cast,
        relationships=[
            CastTie(source=edge.source, target=edge.target, types=list(edge.types))
            for edge in declared.edges_of(world)
        ],
        warnings=[*warnings, *world.warnings],
    )
