"""Decides each stance, by adding up the weights of its signs and of what the rules found.

The rules miss a stance that is only implied, as in "Bob wants more servers. They would only add
cost", and now and then take an idiom literally. The weights mend many of those. They are whole
numbers, fitted on model-labelled replies by `python -m bench.stance.fit`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from greenroom.rooms.stance import Kind
from greenroom.rooms.stance.findings import IMPLIED, PASSING, STATED, Finding, Place
from greenroom.rooms.stance.signs import Sentence

KINDS: tuple[Kind, ...] = ("agreement", "disagreement", "collaboration")
WEIGHTS = Path(__file__).with_name("weights.tsv")
"""A sign on each line, then how far it favours each kind over no stance."""
UNIT = 100
"""A weight of this much multiplies the odds by e."""

# What the word of the rules is worth. These are not fitted, because the rules were tuned on the
# same replies and would seem far surer there than they are.
_FOUND = {PASSING: 100, IMPLIED: 150, STATED: 250}
_FOUND_NOTHING = 25
# "Bob, the server is down" is gloomy, but Bob has said nothing that it could oppose.
_NOTHING_AT_ISSUE = 120
# A long reply is judged by this many sentences on either side of its finding, or of its first name.
_REACH = 2


@dataclass(frozen=True, slots=True)
class Case:
    """All that is known of the speaker's stance towards one person."""

    target: str
    found: Finding | None
    sentences: list[Sentence]
    towards_others: set[Kind]

    @property
    def signs(self) -> set[str]:
        context = {"always", *(f"others {kind}" for kind in self.towards_others)}
        return context.union(*(sentence.signs(self.target) for sentence in self.sentences))


def cases(found: dict[str, Finding], sentences: list[Sentence]) -> Iterator[Case]:
    """One for each person who was named or under discussion."""
    about: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        for target in dict.fromkeys(one for h in sentence.heard for one in h.named + h.topic):
            about.setdefault(target, []).append(sentence)
    for target, every in about.items():
        own = found.get(target)
        middle = sum(sentence.place[1] < own.place[1] for sentence in every) if own else 0
        others = {finding.kind for other, finding in found.items() if other != target}
        yield Case(target, own, every[max(0, middle - _REACH) : middle + _REACH + 1], others)


def decided(case: Case) -> Finding | None:
    if case.found and case.found.is_plain:
        return case.found
    signs = case.signs
    scores = _scores(signs)
    if case.found:
        scores[case.found.kind] += _FOUND[case.found.weight]
    kind = max(_open_kinds(case), key=scores.__getitem__)
    bar = _FOUND_NOTHING if "view" in signs else _NOTHING_AT_ISSUE
    if scores[kind] <= (0 if case.found else bar):
        return None
    if case.found and case.found.kind == kind:
        return case.found
    return Finding((case.target,), kind, PASSING, _clearest(case, kind))


def _open_kinds(case: Case) -> list[Kind]:
    """ "Bob is right, as the old way is a disaster" is gloomy, but only a "but" could turn it."""
    turns = any(each.clause.joint == "but" for one in case.sentences for each in one.heard)
    if case.found is None or turns:
        return list(KINDS)
    if case.found.weight == STATED:
        return [case.found.kind]
    return [kind for kind in KINDS if kind != case.found.opposite().kind]


def _clearest(case: Case, kind: Kind) -> Place:
    """The sentence that shows it best, with those before it back to the name."""
    scores = [_scores(sentence.signs(case.target))[kind] for sentence in case.sentences]
    shown = case.sentences[: scores.index(max(scores)) + 1]
    first = next((each for each in reversed(shown) if each.names(case.target)), shown[0])
    return first.place[0], shown[-1].place[1]


def _scores(signs: set[str]) -> dict[Kind, int]:
    rows = filter(None, map(_weights().get, signs))
    return dict(zip(KINDS, map(sum, zip((0, 0, 0), *rows, strict=True)), strict=True))


@cache
def _weights() -> dict[str, tuple[int, ...]]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {sign: tuple(map(int, weights)) for sign, *weights in rows}
