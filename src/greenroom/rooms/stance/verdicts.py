"""Reads a verdict, such as "right" or 行不通, and finds whom it is passed on."""

from greenroom.rooms.stance.holders import is_speaker, reporter
from greenroom.rooms.stance.negation import FOLLOWING, negations_of
from greenroom.rooms.stance.tokens import (
    CUES,
    GOVERNS,
    PEOPLE,
    REFERENTS,
    UNSAID,
    VERBS,
    Claim,
    Token,
    at,
    backwards,
)

_MANNERS = ("correctly", "rightly", "wrongly", "incorrectly", "mistakenly")
_OF_PEOPLE_TOO = (
    *("too", "hasty", "unfair", "unrealistic", "unreasonable", "shortsighted", "reckless"),
    *("wise", "ignore", "neglect", "confuse"),
)


def claim(tokens: list[Token], place: int) -> Claim | None:
    cue, after = tokens[place], at(tokens, place + 1)
    if _describes_something_else(tokens, place):
        return None
    target, start = _subject(tokens, place)
    if target is None or target is UNSAID or target.tag == "me":
        target, start = _source(tokens, place) or (target if target is UNSAID else None), place
    if target is None or not _can_describe(tokens, place, target):
        return None
    teller = _teller(tokens, start, place)
    if teller is target:
        return None  # "Bob says the plan is flawed" passes no verdict on Bob.
    negations = negations_of(tokens, place) + (after.text in FOLLOWING)
    negations += after.tag == "prep" and at(tokens, place + 2).text == "nothing"
    needs_view = target is UNSAID and _may_be_a_thing(tokens, cue)
    return Claim(cue.tag, target, negations % 2 == 1, is_speaker(teller), needs_view)


def _may_be_a_thing(tokens: list[Token], cue: Token) -> bool:
    """ "This test fails", "it works now" and "Great!" need not be about anyone's idea."""
    if len(tokens) == 1:
        return cue.tag == "good"
    if tokens[0].tag != "it" or any(token.tag == "idea" for token in tokens):
        return False
    return bool(at(tokens, 1).words) or (tokens[0].text == "it" and cue.tag in ("good", "bad"))


def _describes_something_else(tokens: list[Token], place: int) -> bool:
    """ "The wrong train", "the error is in the parser", "wrong of me"."""
    cue, after = tokens[place], at(tokens, place + 1)
    if at(tokens, place - 1).tag == "the" and not cue.chinese:
        is_adjective = cue.tag in ("good", "bad") or cue.text in ("right", "wrong", "correct")
        if after.tag in ("word", "other") and is_adjective:
            return True
        if after.tag == "be" and at(tokens, place + 2).tag not in PEOPLE:
            return not any(token.tag in PEOPLE for token in tokens)
    lead = at(tokens, place - 1)
    if lead.tag == "prep" and lead.text != "to" and after.tag == "word" and not cue.chinese:
        return True  # "about error budgets"
    return after.text == "of" and at(tokens, place + 2).tag == "me"


def _can_describe(tokens: list[Token], place: int, target: Token) -> bool:
    cue, after = tokens[place], at(tokens, place + 1)
    is_weak = cue.tag in ("good", "bad")
    if target is UNSAID:  # Not "it's good to see you".
        return after.text != "to" and not (is_weak and after.tag in ("word", "other", "the"))
    if target.tag not in PEOPLE:
        return False
    if target.owns or not is_weak:
        return True
    # "Bob is good" is no stance, but "Bob is unfair" and 关羽抓得好 are.
    return cue.text in _OF_PEOPLE_TOO or at(tokens, place - 1).text == "得"


def _teller(tokens: list[Token], subject: int, place: int) -> Token | None:
    """Whose verdict it is. "Bob raises a good point" is the speaker's, "Bob says it is" his."""
    between = [] if tokens[place].text in _MANNERS else tokens[subject + 1 : place]
    for offset, token in enumerate(between):
        tells = token.tag in ("say", "think") and at(between, offset - 1).tag != "me"
        if tells and any(t.tag in ("be", "it", "idea") or t.words for t in between[offset:]):
            return tokens[subject]
    if at(tokens, subject - 1).tag == "be" and at(tokens, subject - 2).owns:  # 关羽的意思是……
        return tokens[subject - 2]
    return reporter(tokens, subject)


def _subject(tokens: list[Token], place: int) -> tuple[Token | None, int]:
    """Whom or what the verdict there describes. `None` is something else, such as "the clock"."""
    for back in backwards(place):
        token, before = tokens[back], at(tokens, back - 1)
        if token.tag == "me" and any(t.tag == "think" for t in tokens[back:place]):
            continue  # "I think that's wrong", 关羽的方案我觉得不行
        if token.tag == "me" and back == place - 1 and tokens[place].tag == "inspires":
            continue
        if token.tag == "me" and at(tokens, back - 1 - (before.text == "that")).owns == "idea":
            continue  # "Bob's idea that we wait is wrong", 关羽的论证我挑不出毛病
        is_governed = before.tag in GOVERNS and tokens[place].tag != "inspires"
        if token.tag in REFERENTS and not is_governed:
            gap = tokens[back + 1 : place]
            if before.tag not in VERBS and _reaches(token, gap, tokens[place]):
                return token, back
            if tokens[place].tag == "inspires" and token.owns:
                return token, back
            return None, back
    gap = tokens[:place]
    opening = max((i + 1 for i, token in enumerate(gap) if token.tag == "think"), default=0)
    lead = [token for token in gap[opening:] if token.tag not in ("the", "still", "also")]
    # A lone Chinese character before a verdict is an adverb more often than a subject.
    strays = sum(token.words * (len(token.text) > 1) + (token.tag in CUES) for token in lead)
    refers_back = at(lead, 0).tag in ("it", "idea") and strays <= 1
    return (UNSAID if refers_back or not strays else None), place


def _reaches(subject: Token, gap: list[Token], cue: Token) -> bool:
    """Whether the subject is still the subject after these words."""
    if subject.owns == "idea":
        return not any(token.tag == "be" for token in gap[:-4]) or at(gap, 0).tag in ("it", "prep")
    if cue.chinese and at(gap, len(gap) - 1).tag == "be" and cue.tag in ("right", "wrong"):
        return not any(token.tag == "please" for token in gap)  # 关羽拒绝报价是对的
    if cue.text in _MANNERS:
        return True
    if any(token.tag in CUES and token.text != "get" for token in gap):
        return False
    if at(gap, 0).text == "把" or (at(gap, 0).tag == "prep" and (cue.chinese or subject.owns)):
        return True
    words = 0
    for token in gap:
        if token.tag == "be" and words and not cue.chinese:
            return False
        words += token.words + (token.tag in ("idea", "other"))
    return words <= 2


def _source(tokens: list[Token], place: int) -> Token | None:
    """The person after a verdict: "a good point from Bob", "the flaw in Bob's plan"."""
    link = at(tokens, place + 1)
    for ahead in (place + 1, place + 2):
        person = at(tokens, ahead)
        if person.tag in PEOPLE and (ahead == place + 1 or link.tag in ("prep", "be", "say")):
            is_author = link.text in ("from", "by", "of") or link.tag == "be"
            is_author |= (
                ahead == place + 1 and at(tokens, ahead + 1).tag == "be"
            )  # "how right he is"
            return person if person.owns or is_author else None
    if link.tag == "of" and at(tokens, place + 2).tag == "be":  # 错的是关羽
        return at(tokens, place + 3)
    return None
