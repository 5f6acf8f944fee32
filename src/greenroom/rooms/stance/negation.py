"""Counts the negations that reach a cue."""

from greenroom.rooms.stance.tokens import AGAINST, CUES, Token, at, backwards

FOLLOWING = ("不了", "不下去", "才怪", "个鬼")
"""These come after what they negate."""


def is_negated(tokens: list[Token], place: int) -> bool:
    return negations_of(tokens, place) % 2 == 1


def negations_of(tokens: list[Token], place: int) -> int:
    """Those that reach the cue, also through "I don't think"."""
    count = words = 0
    for back in backwards(place):
        token = tokens[back]
        if token.tag == "rhetorical":
            count += words <= 2
        elif token.tag == "not" and words <= (1 if token.chinese else 2):
            count += not _is_superlative(tokens, back)
        elif token.tag in ("think", "say") or token.text == "see":
            words = 0
        elif token.tag in CUES:
            if at(tokens, back + 1).text != "or":
                return count + (token.tag in AGAINST and at(tokens, back + 1).text == "to")
        elif token.tag == "be" and at(tokens, back - 1).words:
            words += 2  # "The idea of not shipping is right."
        words += token.words
    return count


def _is_superlative(tokens: list[Token], negation: int) -> bool:
    """ "I couldn't agree more" denies nothing."""
    if at(tokens, negation - 1).text not in ("could", "can"):
        return False
    rest = tokens[negation : negation + 7]
    return any(
        token.text in ("more", "enough") or token.text.endswith("better")
        for token, before in zip(rest[1:], rest, strict=False)
        if before.text != "any"
    )
