"""Reads one cue in its clause: whose opinion it is, of whom, and whether it is negated."""

from dataclasses import dataclass

from greenroom.rooms.stance.tokens import (
    AGAINST,
    CUES,
    PEOPLE,
    REFERENTS,
    VERBS,
    Tag,
    Token,
    at,
)

UNSAID = Token("it")
"""The target of "I disagree" or "That's wrong": whatever is under discussion."""

_REACH = 16
_GOVERNS: frozenset[Tag] = frozenset({"prep", "over", "and"})
_CLOSES: frozenset[Tag] = frozenset(
    {"stop", "also", "more", "still", "once", "not", "tag question", "of", "the", "extend"}
)


@dataclass(frozen=True, slots=True)
class Claim:
    tag: Tag
    target: Token
    negated: bool
    holder: Token | None
    """Whose opinion it is, if the clause says."""


def claims(tokens: list[Token]) -> list[Claim]:
    found = []
    for place, cue in enumerate(tokens):
        if cue.tag in CUES and (claim := (_verb if cue.tag in VERBS else _verdict)(tokens, place)):
            found.append(claim)
    return found


def reporter(tokens: list[Token], end: int) -> Token | None:
    """Who thinks or says whatever stands at `end`. An outer "Carol thinks" rules an inner "I"."""
    found = None
    for place in range(end):
        if tokens[place].tag in ("think", "say") and not is_citation(tokens, place):
            source = at(tokens, place + 1) if tokens[place].text == "according to" else None
            found = source or _agent(tokens, place)
            if found and found.tag != "me":
                return found
    return found


def is_citation(tokens: list[Token], verb: int) -> bool:
    """ "As Bob said" borrows his words, where "Bob said" only reports them."""
    return any(token.tag == "as" for token in tokens[max(0, verb - 4) : verb])


def _verb(tokens: list[Token], place: int) -> Claim | None:
    cue, agent = tokens[place], _agent(tokens, place)
    target, end = _object(tokens, place)
    if target is None:
        target = _fronted(tokens, place, agent)
        if target is agent:
            agent = None
    if target is None or not _can_take(cue, target):
        return None
    if agent and agent.tag == "word" and cue.tag == "build":
        agent = None
    teller = reporter(tokens, place)
    negations = _negations(tokens, place) + sum(t.tag == "not" for t in tokens[place + 1 : end])
    holder = teller if teller and teller.tag != "me" else agent
    return Claim(cue.tag, target, negations % 2 == 1, holder)


def _can_take(cue: Token, target: Token) -> bool:
    if cue.tag in ("like", "dislike"):
        return target.owns == "idea" or target is UNSAID or cue.text in ("back", "doubt")
    if cue.tag == "build":
        takes_people = cue.chinese or " " in cue.text or cue.text in ("quote", "cite", "per")
        return bool(target.owns) or (takes_people and target.tag != "you")
    return True


def _agent(tokens: list[Token], place: int) -> Token | None:
    """The subject of the verb there, if it is a person or an unknown word."""
    unknown, words = None, 0
    for back in range(place - 1, max(-1, place - _REACH), -1):
        token = tokens[back]
        if token.tag == "please":
            return Token("other")
        if token.tag in REFERENTS and at(tokens, back - 1).tag not in _GOVERNS:
            if token.owns and token.tag != "me" and not tokens[place].chinese:
                return token if tokens[place].tag in ("say", "think") else Token("other")
            return token if words <= 3 else unknown
        if token.tag in ("think", "it", "idea") and not unknown and not token.chinese:
            return None
        if token.words and at(tokens, back + 1).text != "to":
            words += token.words
            unknown = token if words > token.chinese else None
    return unknown


def _object(tokens: list[Token], place: int) -> tuple[Token | None, int]:
    cue = tokens[place]
    for ahead in range(place + 1, min(place + 8, len(tokens))):
        token = tokens[ahead]
        if token.tag in PEOPLE:
            led = tokens[ahead - 1]
            strays = any(t.words for t in tokens[place + 1 : ahead])
            is_partner = led.text == "with" and cue.tag in ("agree", "disagree")
            if led.tag != "over" and (
                not strays or is_partner or (cue.tag == "build" and token.owns)
            ):
                return token, ahead
            break
        if token.tag in CUES or token.tag in ("me", "other", "please", "be", "think", "say"):
            break
    return None, place + 1 + (at(tokens, place + 1).text in ("不了", "才怪", "个鬼"))


def _fronted(tokens: list[Token], place: int, agent: Token | None) -> Token | None:
    """The object of a verb that has none after it: 关羽的方案我不同意, "Bob and I differ"."""
    cue, after = tokens[place], at(tokens, place + 1)
    if agent and agent.tag == "me" and (agent.ids or agent.text == "you and i"):
        partner = Token("name", ids=agent.ids) if agent.ids else Token("you")
        return partner if cue.tag in ("agree", "disagree") else None
    rest = tokens[place + 1 + (after.tag == "prep") :]
    refers_back = (
        at(rest, 0).tag in ("it", "he") or at(rest, at(rest, 0).tag == "the").tag == "idea"
    )
    is_bare = after.tag in _CLOSES and (after.tag != "the" or cue.chinese)
    if cue.chinese and (is_bare or refers_back or cue.tag == "build"):
        for token in reversed(tokens[:place]):
            if token.tag in PEOPLE and (token is not agent or token.owns):
                return token
    if cue.tag in ("agree", "disagree"):
        has_own_object = after.text in ("with", "to") or (cue.chinese and not is_bare)
        return UNSAID if refers_back or not has_own_object else None
    if refers_back or (is_bare and cue.chinese and len(cue.text) > 1):
        return UNSAID
    return None


def _verdict(tokens: list[Token], place: int) -> Claim | None:
    cue, after = tokens[place], at(tokens, place + 1)
    is_weak = cue.tag in ("good", "bad")
    if at(tokens, place - 1).tag == "the" and after.tag in ("word", "other") and not cue.chinese:
        return None  # "the wrong train"
    target, start = _subject(tokens, place)
    if target is None or target is UNSAID or target.tag == "me":
        target, start = _source(tokens, place) or (target if target is UNSAID else None), place
    if target is None or target.tag not in (*PEOPLE, "it"):
        return None
    if target is UNSAID and (after.text == "to" or (is_weak and after.tag in ("word", "other"))):
        return None
    if is_weak and target is not UNSAID and target.owns != "idea":
        return None
    if cue.tag == "inspires" and cue.text == "出发" and not target.owns:
        return None
    negations = _negations(tokens, place) + (after.text in ("不了", "才怪", "个鬼"))
    negations += after.tag == "prep" and at(tokens, place + 2).text == "nothing"
    return Claim(cue.tag, target, negations % 2 == 1, _teller(tokens, start, place))


def _teller(tokens: list[Token], subject: int, place: int) -> Token | None:
    """Whose verdict it is. "Bob raises a good point" is the speaker's, "Bob says it is" his."""
    between = tokens[subject + 1 : place]
    for offset, token in enumerate(between):
        tells = token.tag in ("say", "think") and at(between, offset - 1).tag != "me"
        if tells and any(t.tag in ("be", "it", "idea") or t.words for t in between[offset:]):
            return tokens[subject]
    if at(tokens, subject - 1).tag == "be" and at(tokens, subject - 2).owns:  # 关羽的意思是……
        return tokens[subject - 2]
    return reporter(tokens, subject)


def _subject(tokens: list[Token], place: int) -> tuple[Token | None, int]:
    """Whom or what the verdict there describes. `None` is something else, such as "the clock"."""
    for back in range(place - 1, max(-1, place - _REACH), -1):
        token, before = tokens[back], at(tokens, back - 1)
        if token.tag == "me" and at(tokens, back + 1).tag == "think" and token.chinese:
            continue  # 关羽的方案我觉得不行
        if token.tag == "me" and back == place - 1 and tokens[place].tag == "inspires":
            continue
        is_governed = before.tag in _GOVERNS and tokens[place].tag != "inspires"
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
    strays = sum(token.words + (token.tag in CUES) for token in lead)
    refers_back = at(lead, 0).tag in ("it", "idea") and strays <= 1
    return (UNSAID if refers_back or not strays else None), place


def _reaches(subject: Token, gap: list[Token], cue: Token) -> bool:
    """Whether the subject is still the subject after these words."""
    if subject.owns == "idea":
        return not any(token.tag == "be" for token in gap[:-4]) or at(gap, 0).tag in ("it", "prep")
    if any(token.tag in CUES for token in gap):
        return False
    if at(gap, 0).tag == "prep" and (cue.chinese or subject.owns):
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
            return person if person.owns or is_author else None
    if link.tag == "of" and at(tokens, place + 2).tag == "be":  # 错的是关羽
        return at(tokens, place + 3)
    return None


def _negations(tokens: list[Token], place: int) -> int:
    """Those that reach the cue, also through "I don't think"."""
    count = words = 0
    for back in range(place - 1, max(-1, place - _REACH), -1):
        token = tokens[back]
        if token.tag == "rhetorical":
            count += 1
        elif token.tag == "not" and words <= (1 if token.chinese else 2):
            count += not _is_superlative(tokens, back)
        elif token.tag in CUES:
            if at(tokens, back + 1).text != "or":
                return count + (token.tag in AGAINST and at(tokens, back + 1).text == "to")
        elif token.tag in ("think", "say"):
            words = 0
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
