"""Lists what each sentence holds about each person, as named signs that `judge` can weigh.

The weights are kept by these names, so a change here or in a lexicon calls for
`python -m bench.stance.fit`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from greenroom.rooms.stance.clauses import Clause
from greenroom.rooms.stance.colours import colour
from greenroom.rooms.stance.findings import Ids, Place
from greenroom.rooms.stance.focus import Focus
from greenroom.rooms.stance.lexicon import simplified
from greenroom.rooms.stance.negation import is_negated
from greenroom.rooms.stance.tokens import AGAINST, CUES, PEOPLE, Token, at

_WORD = re.compile(r"[a-z]+|[\u4e00-\u9fff]|[?!□]")
_LOADED = CUES - {"build", "inspires", "grant"}


@dataclass
class Heard:
    """A clause, with whom it was about when it was read."""

    clause: Clause
    people: list[Ids]
    """Whom each of its tokens stands for."""
    topic: Ids
    has_view: bool

    @classmethod
    def of(cls, clause: Clause, focus: Focus) -> "Heard":
        people = [focus.who(token) if token.tag in PEOPLE else token.ids for token in clause.tokens]
        return cls(clause, people, focus.topic, focus.has_view)

    @cached_property
    def named(self) -> Ids:
        return sum(self.people, self.clause.calls)

    @cached_property
    def signs_and_leanings(self) -> tuple[set[str], list[str]]:
        """The leanings tell which way each of the speaker's own loaded words points."""
        signs, leanings = _of_tokens(self.clause)
        signs.update(_of_shape(self.clause, leanings), ["view"] * self.has_view)
        return signs, leanings


@dataclass
class Sentence:
    """Its signs are worked out only when asked for, as a plain stance needs none."""

    heard: list[Heard]
    wording: str
    """Its text without the names."""
    place: Place

    def names(self, target: str) -> bool:
        return any(target in each.named for each in self.heard)

    def signs(self, target: str) -> set[str]:
        return self._words | _about(target, self.heard)

    @cached_property
    def _words(self) -> set[str]:
        words = _WORD.findall(simplified(self.wording).lower())
        pairs = (f"words {first} {second}" for first, second in pairwise(words))
        return {*(f"word {word}" for word in words), *pairs}


def _about(target: str, heard: list[Heard]) -> set[str]:
    signs, leanings = set[str](), list[str]()
    for each in heard:
        its_signs, its_leanings = each.signs_and_leanings
        if target not in each.named and target not in each.topic:
            signs.update(f"elsewhere {leaning}" for leaning in ("anything", *its_leanings))
            continue
        clause, zone = each.clause, "with" if target in each.named else "after"
        leanings += its_leanings
        signs |= its_signs
        signs.add(f"{zone} {_mood(clause)} joint {clause.joint}")
        signs.update([f"{zone} {held}" for held in (*clause.tags, *its_leanings)])
        signs.update(["called"] * (target in clause.calls))
        for place, ids in enumerate(each.people):
            if target in ids:
                signs.update(_around(clause.tokens, place))
    signs.update(f"last {leaning}" for leaning in leanings[-1:])
    return signs


def _around(tokens: list[Token], place: int) -> Iterator[str]:
    """The neighbours of the person there, and the nearest cue on either side."""
    before, after, role = at(tokens, place - 1), at(tokens, place + 1), tokens[place].owns or "self"
    yield from (role, f"{before.tag} then {role}", f"{role} then {after.tag}")
    yield f"lead {before.text[-1:] if before.words and before.chinese else before.text}"
    yield f"next {after.text[:1] if after.chinese else after.text}"
    sides = {"behind": range(place - 1, -1, -1), "ahead": range(place + 1, len(tokens))}
    for side, places in sides.items():
        cue = next((each for each in places if tokens[each].tag in CUES), None)
        if cue is not None:
            yield f"{side} {role} {'not ' * is_negated(tokens, cue)}{tokens[cue].tag}"


def _of_tokens(clause: Clause) -> tuple[set[str], list[str]]:
    signs, leanings, mood = set[str](), list[str](), _mood(clause)
    for place, token in enumerate(clause.tokens):
        voice = "reported" if mood == "said" and place >= clause.own_until else mood
        shade = colour(token)
        negated = bool(shade or token.tag in CUES) and is_negated(clause.tokens, place)
        manner = f"{voice} denied" if negated else voice
        signs.add(f"{manner} {token.tag}")
        if shade:
            signs.add(f"{manner} {shade}")
        if token.tag != "word" and token.tag not in PEOPLE:
            signs.add(f"phrase {token.text}")
        if token.tag in _LOADED or shade in ("gain", "harm"):
            is_against = (token.tag in AGAINST or shade == "harm") != negated
            leaning = f"{'against' if is_against else 'for'} {'word' if token.words else 'cue'}"
            signs.add(f"{voice} {leaning}")
            leanings += [leaning] * (voice == "said")
    return signs, leanings


def _of_shape(clause: Clause, leanings: list[str]) -> list[str]:
    """Its order of parts, and how it opens together with where it heads."""
    heading = (*leanings, *clause.tags & {"not", "extend", "build", "me", "undecided"})
    return [
        *(f"parts {first.tag} {second.tag}" for first, second in pairwise(clause.tokens)),
        *(f"joint {clause.joint} {way}" for way in heading),
        *(f"opens {at(clause.tokens, 0).tag} {way}" for way in heading),
    ]


def _mood(clause: Clause) -> str:
    if clause.asked or clause.supposed:
        return "asked" if clause.asked else "supposed"
    return "reported" if clause.reported else "past" if clause.past else "said"
