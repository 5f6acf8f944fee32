"""Reads from a reply whom its speaker agrees with, opposes or builds on. It costs no model call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from greenroom.core.phrase import clip
from greenroom.core.records import Persona
from greenroom.rooms import addressing
from greenroom.rooms.digest import DISAGREEMENT, SENTENCE

Kind = Literal["agreement", "disagreement", "collaboration"]

_CUES: dict[Kind, re.Pattern[str]] = {
    "disagreement": re.compile(f"{DISAGREEMENT.pattern}|wrong|差矣|不赞同", re.IGNORECASE),
    "agreement": re.compile("agree|is right|good point|同意|说得[对好]", re.IGNORECASE),
    "collaboration": re.compile("building on|基础上", re.IGNORECASE),
}


@dataclass(frozen=True)
class Stance:
    target: str
    kind: Kind
    sentence: str


def stances(text: str, speaker: Persona, cast: Sequence[Persona]) -> list[Stance]:
    found = {}
    for sentence in SENTENCE.findall(text):
        if kind := next((kind for kind, cue in _CUES.items() if cue.search(sentence)), None):
            for persona in addressing.named(sentence, cast):
                found[persona.id] = Stance(persona.id, kind, clip(sentence, 300))
    return [stance for stance in found.values() if stance.target != speaker.id]
