"""Reads one cue in its clause: whose opinion it is, of whom, and whether it is negated."""

from dataclasses import dataclass, replace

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

_OF_PEOPLE_TOO = ("too", "hasty", "unfair", "unrealistic", "unreasonable", "shortsighted", "wise")
_TAKE_PEOPLE_TOO = ("back", "doubt", "follow", "go with", "heed", "信", "相信", "倾向", "倾向于")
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
    is_own: bool
    """The clause gives it to nobody but the speaker."""
    needs_view: bool = False
    """ "I agree that we need tests" is about Bob only if he has just held a view."""


def claims(tokens: list[Token]) -> list[Claim]:
    """One for each target: the verb that takes it, or else the last verdict on it."""
    kept: dict[int, Claim] = {}
    for place, cue in enumerate(tokens):
        if cue.tag in CUES and (claim := (_verb if cue.tag in VERBS else _verdict)(tokens, place)):
            held = kept.get(id(claim.target))
            if held is None or held.tag == "grant" or held.tag not in VERBS:
                kept[id(claim.target)] = claim
            if claim.tag in (
                "build",
                "inspires",
            ):  # "Combine Bob's map with Carol's notes" has two objects.
                objects = tokens[place:] if claim.tag == "build" else tokens[:place]
                owners = (token for token in objects if token.tag in PEOPLE and token.owns)
                kept |= {id(owner): replace(claim, target=owner) for owner in owners}
            elif cue.tag in VERBS:
                kept |= {id(o): replace(claim, target=o) for o in _joined(tokens, claim.target)}
    if len(kept) > 1:
        kept.pop(id(UNSAID), None)
    return list(kept.values())


def _joined(tokens: list[Token], first: Token) -> list[Token]:
    """The second object in "on Bob's plan or on Carol's"."""
    place = next((place for place, token in enumerate(tokens) if token is first), len(tokens))
    second = at(tokens, place + 2 + (at(tokens, place + 2).tag == "prep"))
    return [second] if at(tokens, place + 1).tag == "and" and second.tag in PEOPLE else []


def is_negated(tokens: list[Token], place: int) -> bool:
    return _negations(tokens, place) % 2 == 1


def source(tokens: list[Token], verb: int) -> Token | None:
    """Who thinks or says. "As Bob said" has none: it takes his words for the speaker's own."""
    if any(token.tag == "as" for token in tokens[max(0, verb - 4) : verb]):
        return None
    if tokens[verb].text in ("据说", "听说", "传闻", "word be", "rumor have it"):
        return Token("other")
    if tokens[verb].text == "accord to":
        return at(tokens, verb + 1)
    return _agent(tokens, verb)


def is_speaker(holder: Token | None) -> bool:
    return holder is None or holder.tag == "me"


def _reporter(tokens: list[Token], end: int) -> Token | None:
    """Whoever other than the speaker thinks or says what stands at `end`."""
    for place in range(max(0, end - 2 * _REACH), end):
        if tokens[place].tag in ("think", "say") and not is_speaker(
            teller := source(tokens, place)
        ):
            return teller
    return None


def _verb(tokens: list[Token], place: int) -> Claim | None:
    cue, agent = tokens[place], _agent(tokens, place)
    target, end = _object(tokens, place)
    if target is None and not (
        agent and agent.tag in PEOPLE and cue.text.isascii() and cue.text[0].isalpha()
    ):
        target = _fronted(tokens, place, agent)
        if target is agent:
            agent = None
    if target is None or not _can_take(cue, target):
        return None
    if agent and agent.tag == "word" and (cue.tag == "build" or (place == 1 and target is UNSAID)):
        agent = None  # "Worth building on", "Hard disagree"
    teller = _reporter(tokens, place)
    negations = _negations(tokens, place) + sum(t.tag == "not" for t in tokens[place + 1 : end])
    is_own = is_speaker(teller) and is_speaker(agent)
    needs_view = target is UNSAID and (cue.tag == "build" or len(tokens) > place + 2)
    return Claim(cue.tag, target, negations % 2 == 1, is_own, needs_view)


def _can_take(cue: Token, target: Token) -> bool:
    if cue.tag in ("like", "dislike"):
        return bool(target.owns) or target is UNSAID or cue.text in _TAKE_PEOPLE_TOO
    if cue.tag == "build":
        takes_people = cue.chinese or " " in cue.text or cue.text in ("quote", "cite", "per")
        return bool(target.owns) or (takes_people and target.tag != "you")
    return True


def _agent(tokens: list[Token], place: int) -> Token | None:
    """The subject of the verb there, if it is a person or an unknown word."""
    unknown, words = None, 0
    for back in range(place - 1, max(-1, place - _REACH), -1):
        token = tokens[back]
        if at(tokens, back - 1).tag == "rhetorical" and token.tag == "other":
            return None  # "How could anyone" includes the speaker.
        if token.tag == "other" and at(tokens, back - 1).text in ("urge", "劝", "建议"):
            continue
        if token.tag == "please":
            return Token("other")
        is_object = at(tokens, back - 1).tag in VERBS and tokens[place].tag in VERBS
        if is_object and token.tag in PEOPLE and tokens[place].text == "against":
            continue
        if token.tag in REFERENTS and at(tokens, back - 1).tag not in _GOVERNS:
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
        if token.text == "把":
            break
    return None, place + 1 + (at(tokens, place + 1).text in ("不了", "才怪", "个鬼"))


def _fronted(tokens: list[Token], place: int, agent: Token | None) -> Token | None:
    """The object of a verb that has none after it: 关羽的方案我不同意, "Bob and I differ"."""
    cue, after = tokens[place], at(tokens, place + 1)
    if agent and agent.tag == "me" and (agent.ids or agent.text == "you and i"):
        partner = Token("name", ids=agent.ids) if agent.ids else Token("you")
        return partner if cue.tag in ("agree", "disagree") else None
    rest = tokens[place + 1 + (after.tag == "prep") :]
    noun = at(rest, at(rest, 0).tag == "the")
    refers_back = noun.tag in ("it", "he", "idea") or (noun.tag == "what" and len(rest) == 1)
    is_bare = after.tag in _CLOSES and (after.tag != "the" or cue.chinese)
    if (cue.chinese or not cue.text[0].isalpha()) and (
        is_bare or refers_back or cue.tag == "build"
    ):
        for token in reversed(tokens[:place]):
            if token is agent and len(token.ids) > 1 and cue.text == "一致":
                return None
            if token.tag in PEOPLE and (token is not agent or token.owns):
                return token
    is_stranded = after.tag == "stop" or (after.tag == "prep" and not rest)
    if is_stranded and at(tokens, 0).owns and at(tokens, 1).tag == "be":
        return tokens[0]  # "Bob's plan is the one I back."
    if is_stranded and at(tokens, 0).tag == "it":
        return UNSAID  # "…, which I can't support."
    if cue.tag in ("agree", "disagree"):
        has_own_object = after.text in ("with", "to") or (cue.chinese and not is_bare)
        return UNSAID if refers_back or not has_own_object else None
    if refers_back or (is_bare and (cue.chinese or cue.tag == "oppose")):
        return UNSAID
    return None


def _verdict(tokens: list[Token], place: int) -> Claim | None:
    cue, after = tokens[place], at(tokens, place + 1)
    is_weak = cue.tag in ("good", "bad")
    is_attribute = at(tokens, place - 1).tag == "the" and after.tag in ("word", "other")
    if is_attribute and not cue.chinese and (is_weak or cue.text in ("right", "wrong", "correct")):
        return None  # "the wrong train"
    if after.tag == "prep" and at(tokens, place + 2).tag == "me" and after.text == "of":
        return None  # "wrong of me"
    target, start = _subject(tokens, place)
    if target is None or target is UNSAID or target.tag == "me":
        target, start = _source(tokens, place) or (target if target is UNSAID else None), place
    if target is None or target.tag not in (*PEOPLE, "it"):
        return None
    if target is UNSAID and (
        after.text == "to" or (is_weak and after.tag in ("word", "other", "the"))
    ):
        return None
    if is_weak and target is not UNSAID and not target.owns and cue.text not in _OF_PEOPLE_TOO:
        return None
    if cue.tag == "inspires" and cue.text == "出发" and not target.owns:
        return None
    negations = _negations(tokens, place) + (after.text in ("不了", "才怪", "个鬼"))
    negations += after.tag == "prep" and at(tokens, place + 2).text == "nothing"
    return Claim(cue.tag, target, negations % 2 == 1, is_speaker(_teller(tokens, start, place)))


def _teller(tokens: list[Token], subject: int, place: int) -> Token | None:
    """Whose verdict it is. "Bob raises a good point" is the speaker's, "Bob says it is" his."""
    between = tokens[subject + 1 : place]
    for offset, token in enumerate(between):
        tells = token.tag in ("say", "think") and at(between, offset - 1).tag != "me"
        if tells and any(t.tag in ("be", "it", "idea") or t.words for t in between[offset:]):
            return tokens[subject]
    if at(tokens, subject - 1).tag == "be" and at(tokens, subject - 2).owns:  # 关羽的意思是……
        return tokens[subject - 2]
    return _reporter(tokens, subject)


def _subject(tokens: list[Token], place: int) -> tuple[Token | None, int]:
    """Whom or what the verdict there describes. `None` is something else, such as "the clock"."""
    for back in range(place - 1, max(-1, place - _REACH), -1):
        token, before = tokens[back], at(tokens, back - 1)
        if token.tag == "me" and any(t.tag == "think" for t in tokens[back:place]):
            continue  # "I think that's wrong", 关羽的方案我觉得不行
        if token.tag == "me" and back == place - 1 and tokens[place].tag == "inspires":
            continue
        is_governed = before.tag in _GOVERNS and tokens[place].tag != "inspires"
        if token.tag in REFERENTS and not is_governed:
            gap = tokens[back + 1 : place]
            if before.text == "把" and tokens[place].tag != "inspires":
                return None, back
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
    if cue.chinese and at(gap, len(gap) - 1).tag == "be" and cue.tag in ("right", "wrong"):
        return not any(token.tag == "please" for token in gap)  # 关羽拒绝报价是对的
    if any(token.tag in CUES and token.text != "get" for token in gap):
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
            count += words <= 2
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
