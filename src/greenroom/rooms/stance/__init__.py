"""Reads from a reply whom its speaker agrees with, opposes or builds on, with no model call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from greenroom.core.phrase import clip
from greenroom.core.records import Persona

Kind = Literal["agreement", "disagreement", "collaboration"]

SENTENCE_CHARS = 300


@dataclass(frozen=True)
class Stance:
    target: str
    """A persona's id."""
    kind: Kind
    sentence: str
    """The words of the reply that show it."""


def stances(text: str, speaker: Persona, cast: Sequence[Persona]) -> list[Stance]:
    """At most one for each member of the cast, and none for the speaker."""
    from greenroom.rooms.stance import reply  # Loaded late, so that it adds nothing to a launch.

    return [
        Stance(target, finding.kind, clip(text[slice(*finding.place)], SENTENCE_CHARS))
        for target, finding in reply.read(text, speaker, cast).items()
    ]


def assents(text: str) -> bool:
    """Whether the speaker opens by agreeing with something, named or not, and opposes nothing."""
    from greenroom.rooms.stance import assent

    return assent.votes(text) == {True}


def dissents(text: str) -> bool:
    """Whether the speaker opens by opposing something, and agrees with nothing."""
    from greenroom.rooms.stance import assent

    return assent.votes(text) == {False}
