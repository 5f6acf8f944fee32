"""A cast and its relationships as a `universe.yaml`.

Published files break their own schema, so whatever can be left out is, with a warning. Only what
would leave the cast in doubt is an error.
"""

import os
from pathlib import Path

from greenroom.core import limits
from greenroom.core.errors import GreenroomError, Invalid
from greenroom.core.files import read_text
from greenroom.core.ids import derived_id
from greenroom.core.requests import NewRoom
from greenroom.rooms.universe.agents import AGENT_KEYS, CLASS_ROLE, FORMS, ROLE_KEYS
from greenroom.rooms.universe.fields import MOST_WARNINGS, Fields
from greenroom.rooms.universe.reading import RULER_KEYS, TOP_KEYS, parse
from greenroom.rooms.universe.records import PERSON_IDS, Post, Relationship, Ruler, Universe
from greenroom.rooms.universe.relationships import RELATIONSHIP_KEYS

__all__ = [
    "AGENT_KEYS",
    "CLASS_ROLE",
    "FORMS",
    "MOST_WARNINGS",
    "PERSON_IDS",
    "RELATIONSHIP_KEYS",
    "ROLE_KEYS",
    "RULER_KEYS",
    "TOP_KEYS",
    "Fields",
    "Post",
    "Relationship",
    "Ruler",
    "Universe",
    "load",
    "parse",
    "room_for",
    "spec_here",
]


def load(spec: Path) -> tuple[str, Universe]:
    text = read_text(spec, limits.UNIVERSE_BYTES)
    try:
        return text, parse(text)
    except GreenroomError as error:
        raise Invalid(error.code, f"{spec}: {error.message}", error.hint) from None


def spec_here() -> Path | None:
    return next((p for p in map(Path, ("universe.yaml", "universe.yml")) if p.is_file()), None)


def room_for(spec: Path) -> NewRoom:
    """The same file opens the same room, also after it was edited. A broken one raises here."""
    text, _ = load(spec)
    return NewRoom(universe=text, key=f"spec:{derived_id(os.path.normcase(spec.resolve()))}")
