"""Counts the negations that reach a cue."""

from greenroom.rooms.stance.tokens import AGAINST, CUES, VERBS, Token, at, backwards

_FORBIDS = ("别", "勿", "莫", "毋", "休要")
FOLLOWING = (
    "over i 's dead body",
    "不了",
    "不下去",
    "才怪",
    "个鬼",
    "不起来",
    "都不行",
    "都难",
    "也难",
)
"""These come after what they negate."""


def is_negated(tokens: list[Token], place: int) -> bool:
    return negations_of(tokens, place) % 2 == 1


def negations_of(tokens: list[Token], place: int) -> int:
    """Those that reach the cue, also through "I don't think"."""
    count = words = 0
    for back in backwards(place):
        token = tokens[back]
        if token.tag == "rhetorical":
            # "What's not to like?" and 还有比这更好的吗 cancel their own denial.
            count += words <= 2 and not (" not" in token.text or token.text.endswith("比"))
        elif token.tag == "not" and words <= (1 if token.chinese else 2):
            count += not (_is_superlative(tokens, back) or _is_rebuke(tokens, back, place))
            if token.text == "nor":  # Any "neither" before it is the same denial.
                break
        elif token.tag in ("think", "say") or token.text == "see" or token.owns:
            words = 0
        elif token.tag in VERBS and back == place - 1 and tokens[place].tag in VERBS:
            count += token.tag in AGAINST  # 不赞成采用, "I oppose adopting"
        elif token.tag in CUES:
            if at(tokens, back + 1).text != "or":
                return count + (token.tag in AGAINST and at(tokens, back + 1).text == "to")
        elif token.tag == "be" and at(tokens, back - 1).words:
            words += 2  # "The idea of not shipping is right."
        words += token.words
    return count


def _is_rebuke(tokens: list[Token], negation: int, cue: int) -> bool:
    """ "Don't be naive" says that someone is."""
    is_order = negation == 1 and tokens[0].text == "do" and at(tokens, 2).text == "be"
    return tokens[cue].tag in ("wrong", "bad") and (is_order or tokens[negation].text in _FORBIDS)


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
