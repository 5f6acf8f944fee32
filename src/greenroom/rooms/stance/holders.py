"""Finds whose opinion a clause gives."""

from greenroom.rooms.stance.tokens import GOVERNS, PEOPLE, REFERENTS, VERBS, Token, at, backwards

_HEARSAY = ("据说", "听说", "传闻", "在传", "据传", "rumour have it", "word be", "rumor have it")
_REPORT_REACH = 32


def is_speaker(holder: Token | None) -> bool:
    return holder is None or holder.tag == "me"


def reporter(tokens: list[Token], end: int) -> Token | None:
    """Whoever other than the speaker thinks or says what stands at `end`."""
    verbs = (
        p for p in range(max(0, end - _REPORT_REACH), end) if tokens[p].tag in ("think", "say")
    )
    tellers = (source(tokens, verb) for verb in verbs)
    return next((teller for teller in tellers if not is_speaker(teller)), None)


def source(tokens: list[Token], verb: int) -> Token | None:
    """Who thinks or says. "As Bob said" has none: it takes his words for the speaker's own."""
    if any(token.tag == "as" for token in tokens[max(0, verb - 4) : verb]):
        return None
    if tokens[verb].text in _HEARSAY:
        return Token("other")
    if tokens[verb].text == "accord to":
        return at(tokens, verb + 1)
    return agent_of(tokens, verb)


def agent_of(tokens: list[Token], place: int) -> Token | None:
    """The subject of the verb there, if it is a person or an unknown word."""
    unknown, words = None, 0
    for back in backwards(place):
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
        if token.tag in REFERENTS and at(tokens, back - 1).tag not in GOVERNS:
            return token if words <= 3 else unknown
        if token.tag in ("think", "it", "idea") and not unknown and not token.chinese:
            return None
        if token.words and at(tokens, back + 1).text != "to":
            words += token.words
            unknown = token if words > token.chinese else None
    return unknown
