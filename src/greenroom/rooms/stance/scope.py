"""Finds what the cues of one clause claim, and of whom."""

from dataclasses import replace

from greenroom.rooms.stance import verbs, verdicts
from greenroom.rooms.stance.tokens import (
    CUES,
    PEOPLE,
    UNSAID,
    VERBS,
    Claim,
    Token,
    at,
)


def claims(tokens: list[Token]) -> list[Claim]:
    """One for each target: the verb that takes it, or else the last verdict on it."""
    kept: dict[int, Claim] = {}
    for place, cue in enumerate(tokens):
        read = verbs.claim if cue.tag in VERBS else verdicts.claim
        if cue.tag in CUES and (claim := read(tokens, place)):
            held = kept.get(id(claim.target))
            if held is None or held.tag == "grant" or held.tag not in VERBS:
                kept[id(claim.target)] = claim
            for target in _further_targets(tokens, place, claim):
                kept[id(target)] = replace(claim, target=target)
    if len(kept) > 1:
        kept.pop(id(UNSAID), None)
    return list(kept.values())


def _further_targets(tokens: list[Token], cue: int, claim: Claim) -> list[Token]:
    """The second in "combine Bob's map with Carol's notes" or "on Bob's plan or on Carol's"."""
    if claim.tag in ("build", "inspires"):
        objects = tokens[cue:] if claim.tag == "build" else tokens[:cue]
        return [token for token in objects if token.tag in PEOPLE and token.owns]
    first = next(
        (place for place, token in enumerate(tokens) if token is claim.target), len(tokens)
    )
    second = at(tokens, first + 2 + (at(tokens, first + 2).tag == "prep"))
    is_joined = claim.tag in VERBS and at(tokens, first + 1).tag == "and"
    return [second] if is_joined and second.tag in PEOPLE else []
