"""What a universe file says, once it is read."""

from dataclasses import dataclass, field

from greenroom.core.records import Persona

# What published files call the person in a relationship.
PERSON_IDS = {"user", "ruler"}


@dataclass(frozen=True)
class Post:
    """What the file says of an agent beyond its persona. It never holds anything to run."""

    line: int = field(compare=False)
    type: str
    setup: str
    """The name or id of an agent that the owner has set up."""
    rank: str
    permissions: list[str]
    capabilities: list[str]


@dataclass(frozen=True)
class Ruler:
    """The person."""

    title: str
    description: str = ""
    permissions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Relationship:
    source: str
    target: str
    type: str
    weight: float | None = None
    mutable: bool = True
    dimensions: dict[str, tuple[float, float | None]] = field(default_factory=dict, hash=False)
    """Values, each with its confidence if that is given, in place of the type's."""


@dataclass
class Universe:
    name: str = ""
    description: str = ""
    cast: list[Persona] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    type: str = ""
    ruler: Ruler | None = None
    posts: dict[str, Post] = field(default_factory=dict)
    """By agent id."""
    relationships: list[Relationship] = field(default_factory=list)
    plan: str = ""
    """Something to put to the cast, on which it will not agree."""
