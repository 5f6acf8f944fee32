"""Finds whose opinion a clause gives."""

from greenroom.rooms.stance.tokens import GOVERNS, PEOPLE, REFERENTS, VERBS, Token, at, backwards

_HEARSAY = (
    *("rumour have it", "rumor have it", "word be", "i be tell", "i hear that", "reportedly"),
    *("据说", "听说", "传闻", "在传", "据传", "要说", "若说", "有说"),
)
# What the evidence shows, the speaker vouches for.
_SHOWS = ("show", "证明", "显示", "表明")
_REPORT_REACH = 32
_BIDDEN = Token("other")
_URGES = ("urge", "advise", "recommend", "劝", "建议", "呼吁")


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
    teller = agent_of(tokens, verb)
    if tokens[verb].text in _SHOWS or (tokens[verb].text == "看" and tokens[0].text == "从"):
        return teller if teller and teller.tag in PEOPLE and teller.owns else None
    is_dictated = teller is _BIDDEN and any(t.tag == "me" for t in tokens[verb:])
    return None if is_dictated else teller  # "Please note that I object."


def agent_of(tokens: list[Token], place: int) -> Token | None:
    """The subject of the verb there, if it is a person or an unknown word."""
    unknown, words = None, 0
    for back in backwards(place):
        token = tokens[back]
        if at(tokens, back - 1).tag == "rhetorical" and token.tag == "other":
            return None  # "How could anyone" includes the speaker.
        lead = at(tokens, back - 1 - (at(tokens, back - 1).tag == "the"))
        if (token.tag == "other" or token.words) and lead.text in _URGES:
            continue
        if token.tag == "please":
            return _BIDDEN
        is_object = at(tokens, back - 1).tag in VERBS and tokens[place].tag in VERBS
        if is_object and token.tag in PEOPLE and tokens[place].text == "against":
            continue
        if token.tag in REFERENTS and at(tokens, back - 1).tag not in GOVERNS:
            return token if words <= 3 else unknown
        if token.text == "that" and unknown:
            break
        if token.tag in ("think", "it", "idea") and not unknown and not token.chinese:
            return None
        if token.words and at(tokens, back + 1).text != "to":
            words += token.words
            unknown = token if words > token.chinese else None
    return unknown
