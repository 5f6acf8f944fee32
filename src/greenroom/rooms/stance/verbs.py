"""Reads a verb of opinion, such as "agree" or 反对, with its subject and its object."""

from greenroom.rooms.stance.holders import agent_of, is_speaker, reporter
from greenroom.rooms.stance.negation import FOLLOWING, negations_of
from greenroom.rooms.stance.tokens import (
    CUES,
    PEOPLE,
    UNSAID,
    Claim,
    Tag,
    Token,
    at,
)

_TAKE_PEOPLE_TOO = ("back", "doubt", "follow", "heed", "信", "相信", "倾向", "倾向于")
_TAKE_IDEAS_ONLY = (
    *("pick up", "feed", "fill in", "fill out", "port", "upgrade", "in light of", "block", "fight"),
    *("carry out", "revert", "roll back", "dump", "toss"),
    *("跟着", "利用", "推进", "套", "搭", "配合"),
)
_MOVE_THINGS = ("share", "drop", "follow", "take", "pick", "park", "go with", "pass on")
# Whatever does one of these is evidence, which the speaker cites as their own reason.
_OF_EVIDENCE = (
    *(
        "prove",
        "support",
        "back",
        "back up",
        "confirm",
        "validate",
        "vindicate",
        "corroborate",
        "bear out",
    ),
    *("contradict", "refute", "disprove", "debunk", "undermine", "belie", "falsify", "invalidate"),
    *("印证", "证实", "佐证", "验证了", "支撑", "坐实", "推翻", "证伪", "打脸"),
)
_CLOSES: frozenset[Tag] = frozenset(
    {"stop", "also", "more", "still", "once", "not", "tag question", "of", "the", "extend"}
)


def claim(tokens: list[Token], place: int) -> Claim | None:
    cue, agent = tokens[place], agent_of(tokens, place)
    target, end = _object(tokens, place)
    if target is None and agent and agent.owns == "idea" and _is_passive(tokens, place):
        target, agent = agent, None
    elif target is None and (_follows_object(cue) or not agent or agent.tag not in PEOPLE):
        target = _fronted(tokens, place, agent)
        if target is agent:
            agent = None
    if target is None or not _can_take(cue, target) or _is_errand(tokens, place, end):
        return None
    if agent and agent.tag == "word" and (cue.tag == "build" or (place == 1 and target is UNSAID)):
        agent = None  # "Worth building on", "Hard disagree"
    if agent and target.owns and cue.text in _OF_EVIDENCE and (agent.words or agent.owns):
        agent = agent if agent.tag in PEOPLE else None
    if at(tokens, place - 2).tag == "right" and at(tokens, place - 1).text == "to":
        agent = None  # "Carol is right to reject it" rejects it too.
    teller = reporter(tokens, place)
    negations = negations_of(tokens, place) + sum(t.tag == "not" for t in tokens[place + 1 : end])
    negations += target is at(tokens, end) and at(tokens, end + 1).text in FOLLOWING
    is_own = is_speaker(teller) and is_speaker(agent)
    needs_view = target is UNSAID and (cue.tag == "build" or len(tokens) > place + 2)
    return Claim(cue.tag, target, negations % 2 == 1, is_own, needs_view)


def _is_errand(tokens: list[Token], place: int, end: int) -> bool:
    """ "I'll drop Bob's report at the desk" only says where it goes."""
    is_sent = at(tokens, end + 1).text in ("to", "at", "with") and at(tokens, end + 2).tag == "the"
    return is_sent and tokens[place].text in _MOVE_THINGS


def _is_passive(tokens: list[Token], place: int) -> bool:
    """ "His plan should be dropped" is the speaker's wish. "It was dropped" is only news."""
    return at(tokens, place - 1).tag == "be" and any(t.tag == "aux" for t in tokens[:place])


def _follows_object(cue: Token) -> bool:
    """Chinese may put the object first, and so may "+1"."""
    return cue.chinese or not cue.text[0].isalpha()


def _can_take(cue: Token, target: Token) -> bool:
    if cue.tag in ("like", "dislike"):
        return bool(target.owns) or target is UNSAID or cue.text in _TAKE_PEOPLE_TOO
    if cue.text in _TAKE_IDEAS_ONLY:
        return target.owns == "idea" or target is UNSAID
    if cue.tag == "build":
        is_phrase = len(cue.text) > 1 if cue.chinese else " " in cue.text
        takes_people = is_phrase or cue.text in ("quote", "cite", "per")
        return bool(target.owns) or (takes_people and target.tag != "you")
    return True


def _object(tokens: list[Token], place: int) -> tuple[Token | None, int]:
    cue = tokens[place]
    is_cleft = at(tokens, place + 1).text == "的" and at(tokens, place + 2).tag == "be"
    for ahead in range(place + 1 + 2 * is_cleft, min(place + 8, len(tokens))):  # 我赞成的是关羽
        token = tokens[ahead]
        if token.tag in PEOPLE:
            led = tokens[ahead - 1]
            strays = any(t.words for t in tokens[place + 1 : ahead])
            is_partner = led.text == "with" and cue.tag in ("agree", "disagree")
            is_material = cue.tag == "build" and token.owns
            if led.tag != "over" and (not strays or is_partner or is_material):
                return token, ahead
            break
        if token.tag in CUES or token.tag in ("me", "other", "please", "be", "think", "say"):
            break
        if token.text == "把":
            break
    return None, place + 1 + (at(tokens, place + 1).text in FOLLOWING)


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
    if _follows_object(cue) and (is_bare or refers_back or cue.tag == "build"):
        for token in reversed(tokens[:place]):
            if token.tag in PEOPLE and (token is not agent or token.owns):
                return token
    is_stranded = after.tag == "stop" or (after.tag == "prep" and not rest)
    owned = [token for token in tokens[:place] if token.owns and token.tag in PEOPLE]
    is_relative = any(token.tag == "be" or token.text == "that" for token in tokens[:place])
    if is_stranded and owned and is_relative:
        return owned[0]  # "Bob's plan is the one I back", "There's no part of it I reject"
    if is_stranded and at(tokens, 0).tag == "it":
        return UNSAID  # "…, which I can't support."
    if cue.tag in ("agree", "disagree"):
        has_own_object = after.text in ("with", "to") or (cue.chinese and not is_bare)
        return UNSAID if refers_back or not has_own_object else None
    if refers_back or (is_bare and (cue.chinese or cue.tag == "oppose")):
        return UNSAID
    return None
