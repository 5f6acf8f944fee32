"""Settles the words that play several parts, by their neighbours."""

from collections.abc import Callable
from typing import NamedTuple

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
_OPENS: frozenset[Tag] = _BREAKS | {"and", "because", "greeting"}
_NOUNS: frozenset[Tag] = REFERENTS | {"it", "idea", "word"}
_SPELT_OUT: dict[Tag, list[Token]] = {
    "filler": [],
    "under": [Token("bad", "差"), Token("over", "比")],
}

_NOUNS_AS_VERBS: dict[str, Tag] = {"question": "dislike", "批评": "oppose", "take": "like"}
_NOUNS_OF_SPEECH = (
    *("claim", "worry", "estimate", "建议", "提议", "主张"),
    *("担心", "估计", "预测", "分析", "解释", "提醒", "判断"),
)
_VERBS_AS_NOUNS = ("反对", "支持", "理解", "质疑", "反驳", "补充", "怀疑", "异议", "改进", "优化")
_SPEECH_AS_NOUNS = (" for", "note", "report", "offer", "claims", "guess", "bet", "fear", "frame")
_VERDICTS_AS_VERBS = ("work", "fly", "scale", "win", "stand", "hold", "key")
_QUESTION_WORDS = ("who", "how", "why", "when", "where")
_MAY_BE_EMBEDDED = ("为什么", "为何", "怎么", "如何", "谁", "哪", "何")
# Common characters, which are verbs of opinion only right before a person: 从关羽之言.
_BEFORE_PEOPLE_ONLY = ("不用", *"用从纳取采遵弃舍废罢押斥续套搭顺沿循引援因")
_OPENING_BUTS = ("actually", "in reality", "然", "其实", "实际上", "事实上")
_INCREDULOUS = ("really", "seriously", "honestly", "actually", "truly", "真")


class _Word(NamedTuple):
    """A token among its neighbours."""

    text: str
    tag: Tag
    earlier: Token
    before: Token
    after: Token
    ahead: list[Token]
    in_question: bool
    precedes: str
    """The text of the very next token, which may be a filler."""

    @property
    def opens(self) -> bool:
        return self.before.tag in _OPENS

    @property
    def alone(self) -> bool:
        starts = self.opens or self.before.tag == "name"
        ends = self.after.tag in (*_BREAKS, "name") and self.after.text not in _QUESTION_WORDS
        return starts and ends


def settled(tokens: list[Token]) -> list[Token]:
    """The tokens, each with one sense, and without fillers."""
    places = [place for place, token in enumerate(tokens) if token.tag != "filler"]
    kept = [tokens[place] for place in places]
    in_question = bool(kept) and kept[-1].text[-1:] == "?"
    result = []
    for place, token in enumerate(kept):
        if token.tag == "gain" or token.tag == "harm":
            token.colour, token.tag = token.tag, "word"
        elif token.tag == "claim":
            token.doubts, token.tag = True, "say"
        elif sense := _BY_TEXT.get(token.text) or _BY_TAG.get(token.tag):
            ahead = kept[place + 1 : place + 10]
            near = at(kept, place - 2), at(kept, place - 1), at(ahead, 0)
            precedes = at(tokens, places[place] + 1).text
            word = _Word(token.text, token.tag, *near, ahead, in_question, precedes)
            token.tag = sense(word) or token.tag
        if token.tag in _SPELT_OUT:
            result += _SPELT_OUT[token.tag]
        else:
            result.append(token)
    return result


def _answer(word: _Word) -> Tag | None:
    """ "No." is an answer, and "no evidence" a negation."""
    if word.alone:
        return None
    if word.tag in ("no", "never"):
        return "not"
    return "be" if word.text in ("就是", "正是") else "filler"


def _verdict(word: _Word) -> Tag | None:
    if word.opens and word.alone and word.text in ("right", "好", "行"):
        return "yes"
    if word.text in ("好", "行") and word.precedes == "的" and at(word.ahead, 1).tag in _BREAKS:
        return "greeting" if word.opens or word.before.called else None
    if word.text == "对" and word.before.called and word.after.tag == "comma":
        return "yes"
    if word.opens and word.text == "对" and word.precedes == "了":
        return "greeting"
    if word.text in _VERDICTS_AS_VERBS and word.before.tag in ("the", "of", "word", "prep", "good"):
        return "word"  # "Bob's plan would work", but "remote work"
    if word.text == "对" and (word.after.tag in _NOUNS or word.after.tag == "the"):
        return "prep"
    # One character before unknown ones is more often the start of a word than a word.
    starts_word = len(word.text) == 1 and word.after.words and word.after.chinese
    return "word" if starts_word and word.before.tag not in ("idea", "not") else None


def _verb(word: _Word) -> Tag | None:
    takes_person = word.after.tag in PEOPLE
    if word.text == "like" and word.opens and takes_person and at(word.ahead, 1).tag != "of":
        return "as"
    if word.text == "like" and word.before.tag == "idea":  # "a plan like Bob's"
        return "prep"
    if word.text in ("从", "因") and not (takes_person and _is_classical(word.ahead)):
        return "prep"
    if word.text in _BEFORE_PEOPLE_ONLY and not takes_person:
        return "word"
    if word.text == "follow" and word.before.tag == "not" and word.after.tag in _BREAKS:
        return "right"
    if word.text == "follow" and word.opens:
        return "build"
    if word.before.text == "的" and word.earlier.tag in PEOPLE and word.text in _VERBS_AS_NOUNS:
        return "idea"
    if word.before.text == "'s" and word.earlier.tag != "me":  # "Bob's challenge"
        return "idea" if word.tag in AGAINST else "word"
    in_word = word.before.words or (word.after.words and word.before.tag != "me")
    return "word" if len(word.text) == 1 and in_word and not takes_person else None


def _is_classical(ahead: list[Token]) -> bool:
    return any(token.text.startswith(("之", "所")) for token in ahead[:4])


def _contrast(word: _Word) -> Tag | None:
    """可 is "but" in 可成本太高, and "may" in 可积军粮."""
    if word.after.tag in _BREAKS or not word.opens:
        return None
    objects = any(token.tag in (*AGAINST, "not", "harm", "other") for token in word.ahead)
    return "but" if word.after.tag in _NOUNS - {"word"} or objects else None


def _company(word: _Word) -> Tag | None:
    """ "I'm with Bob in the lobby", 站关羽左边 and 听关羽介绍 take no side."""
    beyond = at(word.ahead, 1)
    is_place = beyond.text in ("in", "at") and at(word.ahead, 2).tag == "the"
    is_beside = beyond.text.startswith(tuple("左右旁前")) or (
        beyond.chinese and beyond.tag == "say"
    )
    return "word" if word.after.tag in PEOPLE and (is_place or is_beside) else _verb(word)


def _alternative(word: _Word) -> Tag | None:
    if word.before.tag in CUES and word.after.tag in CUES:  # 支持还是反对
        return "if"
    return "and" if word.before.tag == word.after.tag == "name" else None


def _noun(word: _Word) -> Tag | None:
    takes_person = word.after.tag in PEOPLE and word.before.tag != "of"
    if word.text == "take" and takes_person:
        if any(token.tag in ("extend", "and", "as") for token in word.ahead):
            return "build"
    elif word.text in ("take", "call") and word.before.tag in ("me", "aux"):
        return "think"
    if word.text in _NOUNS_OF_SPEECH and word.before.tag in REFERENTS and word.after.tag in _NOUNS:
        return "say"
    return _NOUNS_AS_VERBS.get(word.text) if takes_person else None


def _question(word: _Word) -> Tag | None:
    """ "Who is right?" asks, and "before we decide who is right" does not."""
    if word.text in _MAY_BE_EMBEDDED:
        return None if word.in_question else "filler"
    if word.text not in _QUESTION_WORDS:
        return None
    if word.text == "who" and word.before.tag == "comma" and not word.in_question:
        return "he" if word.earlier.tag == "name" else "other"
    if word.opens:
        is_foil = word.text == "where" and word.after.tag in PEOPLE and not word.in_question
        return "over" if is_foil else None
    if word.text == "who":
        return "other"
    return "filler" if word.before.tag in ("think", "grant") else "because"


def _saying(word: _Word) -> Tag | None:
    if word.before.text == "'s" and word.text.endswith(_SPEECH_AS_NOUNS):
        return "idea"
    if word.text.startswith(_INCREDULOUS) and word.in_question and word.before.tag != "me":
        return "scoff"
    is_opinion = word.before.tag in ("me", "aux", "not") and word.after.tag in PEOPLE
    return "think" if is_opinion else None


def _comparison(word: _Word) -> Tag | None:
    if word.tag == "under":
        return None if word.after.tag in PEOPLE else "filler"
    return None if word.after.tag in (*PEOPLE, "me", "what", "the", "prep") else "word"


def _likeness(word: _Word) -> Tag | None:
    """我的看法和关羽一样 compares views, and 一样的价格 does not."""
    return (
        None
        if word.before.tag in ("name", "you", "idea", "not", "also") and word.after.tag in _BREAKS
        else "word"
    )


def _sound(word: _Word) -> Tag | None:
    if word.after.tag in VERDICTS:
        return "be"
    return "good" if word.text == "sound" and word.before.tag in ("be", "not") else None


_Sense = Callable[[_Word], Tag | None]
_BY_TAG: dict[Tag, _Sense] = {
    **dict.fromkeys(("yes", "indeed", "no", "never"), _answer),
    **dict.fromkeys(VERDICTS, _verdict),
    **dict.fromkeys(VERBS, _verb),
    **dict.fromkeys(("say", "think"), _saying),
    **dict.fromkeys(("over", "under"), _comparison),
    "idea": _noun,
    "ask": _question,
}
_BY_TEXT: dict[str, _Sense] = {
    **dict.fromkeys(_OPENING_BUTS, lambda word: "but" if word.opens else "filler"),
    **dict.fromkeys(
        ("有什么", "哪里", "哪儿"), lambda word: None if word.in_question else "filler"
    ),
    **dict.fromkeys(("sound", "look"), _sound),
    **dict.fromkeys(("一样", "一模一样", "相同", "相反"), _likeness),
    "so": lambda word: "filler" if not word.opens or word.after.tag in VERDICTS else None,
    "still": lambda word: "but" if word.opens and word.after.tag == "comma" else None,
    "though": lambda word: "but" if word.after.tag in _BREAKS else None,
    "too": lambda word: "bad" if word.after.tag in ("word", "gain", "harm", "good") else None,
    "prove": lambda word: None if word.after.tag in PEOPLE else "be",
    **dict.fromkeys(("be with", "stand behind", "站", "站在", "听"), _company),
    "可以": lambda word: "good" if word.after.tag in _BREAKS and word.before.tag != "me" else None,
    "根据": lambda word: "fair" if word.after.tag in (*_BREAKS, "of") else None,
    "希望": lambda word: "if" if word.opens or word.before.tag == "me" else None,
    "可": _contrast,
    "加一": lambda word: None if word.after.tag in _BREAKS else "extend",
    "前提是": lambda word: None if word.opens else "say",
    "假设": lambda word: "if" if word.opens and word.after.tag in REFERENTS else None,
    "called it": lambda word: None if word.after.tag in _BREAKS else "say",
    "问题是": lambda word: None if word.opens else "word",
    "与其": lambda word: "not" if word.after.tag in VERBS else None,
    "还是": _alternative,
}
