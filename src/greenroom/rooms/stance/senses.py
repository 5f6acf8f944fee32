"""Settles the words that play several parts, by their neighbours."""

from greenroom.rooms.stance.tokens import (
    AGAINST,
    CUES,
    PEOPLE,
    REFERENTS,
    VERBS,
    VERDICTS,
    Tag,
    Token,
    at,
)

_BREAKS: frozenset[Tag] = frozenset({"comma", "stop", "but", "ask", "although", "tag question"})
_NOUNS: frozenset[Tag] = REFERENTS | {"it", "idea", "word"}
# Nouns that are verbs when a person is their subject and something follows.
_SPEECH = frozenset("建议 提议 主张 担心 估计 预测 分析 解释 提醒 判断 worry estimate".split())  # noqa: SIM905
_SPELT_OUT: dict[Tag, list[Token]] = {
    "filler": [],
    "under": [Token("bad", "差"), Token("over", "比")],
}
_AS_VERBS: dict[str, Tag] = {"question": "dislike", "批评": "oppose", "take": "grant"}


def settled(tokens: list[Token]) -> list[Token]:
    """The tokens, each with one sense, and without fillers."""
    kept = [token for token in tokens if token.tag != "filler"]
    for place, token in enumerate(kept):
        token.tag = _sense(kept, place)
    return [part for token in kept for part in _SPELT_OUT.get(token.tag, [token])]


def _sense(tokens: list[Token], place: int) -> Tag:
    before, token, after = at(tokens, place - 1), tokens[place], at(tokens, place + 1)
    opens = before.tag in _BREAKS or before.tag in ("and", "because", "greeting")
    alone = (opens or before.tag == "name") and (after.tag in _BREAKS or after.tag == "name")
    match token.tag, token.text:
        case "yes" | "indeed", _ if not alone:
            return "be" if token.text in ("就是", "正是") else "filler"
        case "no" | "never", _ if not alone:
            return "not"
        case "right", "right" if opens and alone:
            return "yes"
        case "good", _ if opens and alone and after.tag != "stop" and token.text in ("好", "行"):
            return "greeting"
        case "right", "对" if after.tag in _NOUNS:
            return "prep"
        case "aux", "可" if opens and after.tag in _NOUNS:
            return "but"
        case "endorse", "挺" if after.tag not in PEOPLE:
            return "filler"
        case "like", "like" if opens and after.tag in PEOPLE and at(tokens, place + 2).tag != "of":
            return "as"
        case "under", _ if after.tag not in PEOPLE:
            return "filler"
        case "like", "follow" if opens:
            return "build"
        case "idea", "take" if after.tag in PEOPLE and _goes_further(tokens, place):
            return "build"
        case "idea", "take" if after.tag == "it":
            return "aux"
        case "idea", text if text in _AS_VERBS and after.tag in PEOPLE and before.tag != "of":
            return _AS_VERBS[text]
        case "idea", text if text in _SPEECH and before.tag in REFERENTS and after.tag in _NOUNS:
            return "say"
        case "extend", "add" if after.tag in PEOPLE:
            return "word"
        case "say", _ if before.tag in ("me", "aux", "not") and after.tag in PEOPLE:
            return "think"
        case "ask", "when" | "where" | "why" | "how" | "who" if not opens:
            return "because"
        case "although", "though" if after.tag in _BREAKS:
            return "but"
        case "because", "so" if not opens or after.tag in VERDICTS:
            return "filler"
        case "over", _ if after.tag not in (*PEOPLE, "what", "the", "prep"):
            return "word"
        case "word", "sound" | "look" if after.tag in VERDICTS:
            return "be"
        case "word", "sound" if before.tag in ("be", "not"):
            return "good"
        case tag, _ if tag in VERBS and before.tag == "of" and not token.chinese:
            return "idea" if tag in AGAINST else "word"
        case tag, _ if tag in CUES and before.text == "的" and after.tag == "of":
            return "word"
    return token.tag


def _goes_further(tokens: list[Token], place: int) -> bool:
    return any(token.tag in ("extend", "and", "as") for token in tokens[place : place + 10])
