"""Turns text into tagged tokens, by the longest phrase that either language's lexicon knows.

In a lexicon, commas part the phrases and spaces part their slots. A slot lists its choices as
`a/b`, may be left out when it ends in `?`, and writes a choice of several words as `a_b`. A comma
within a phrase is written `|`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

from greenroom.rooms.stance import chinese, english
from greenroom.rooms.stance.chinese.scripts import TRADITIONAL
from greenroom.rooms.stance.tokens import Tag, Token

_UNIT = re.compile(
    r"[^\W_\u2e80-\U0003ffff]+(?:'[a-z]+)?|'s\b|(?<![a-z0-9])[+-]1(?![0-9])|(?<!\S)-+(?!\S)|[^\s*_~#@'\"-]"
)
_PUNCTUATION = str.maketrans("，；：！？。（）’‘＋＠\n", ",;:!?.()''+@ ")
# 对不对, 该不该 and 同意不同意 all ask.
_EITHER_WAY = re.compile(r"(?<!不)([^\x00-\u2e7f不]{1,2})[不没](?=\1)")
_POSSESSIVES = {"my": "i", "our": "we", "your": "you", "his": "he", "their": "they", "its": "it"}
_CLITICS = {"m": "be", "re": "be", "ve": "have", "ll": "will", "d": "would", "s": "'s"}
_TAKES_IS = frozenset({"he", "she", "it", "that", "there", "here", "what", "who", "something"})
_ODD_NEGATIVES = {"cant": "can", "cannot": "can", "wont": "will", "aint": "be", "shant": "shall"}
_NEGATIVE = re.compile(r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must)nt")
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y")),
    *(("ied", "y"), ("ed", "e"), ("ed", "")),
    *(("ing", "e"), ("ing", "")),
)


@dataclass(slots=True)
class _Node:
    tag: Tag | None = None
    next: dict[str, "_Node"] = field(default_factory=dict)


def scan(text: str) -> list[Token]:
    """Fillers are kept. A run of unknown Chinese characters is one token."""
    text = _EITHER_WAY.sub("可否", simplified(text).lower())
    units = [part for unit in _UNIT.findall(text) for part in _plain(unit)]
    root, tokens, place = _phrases().next, list[Token](), 0
    while place < len(units):
        tag: Tag = "word"
        reach, end, choices = place, place + 1, root
        while reach < len(units) and (node := choices.get(units[reach])):
            reach, choices = reach + 1, node.next
            if node.tag:
                tag, end = node.tag, reach
        token = Token(tag, ("" if units[place] >= "\u2e80" else " ").join(units[place:end]))
        if tag == "word" and token.chinese and tokens and tokens[-1].words and tokens[-1].chinese:
            tokens[-1].text += token.text
        else:
            tokens.append(token)
        place = end
    return tokens


def stems(word: str) -> Iterator[str]:
    """What an English word may be a form of."""
    for ending, restored in _ENDINGS:
        stem = word.removesuffix(ending) + restored
        if word.endswith(ending) and len(stem) > 2:
            yield stem
            if stem[-1] == stem[-2]:
                yield stem[:-1]


def simplified(text: str) -> str:
    """With simplified characters and Western punctuation, at the same length."""
    return text.translate(_characters())


@cache
def _characters() -> dict[int, int]:
    return _PUNCTUATION | {ord(pair[0]): ord(pair[1]) for pair in TRADITIONAL.split()}


@cache
def _phrases() -> _Node:
    root = _Node(next={",": _Node("comma")})
    for tag, phrases in (*english.PHRASES.items(), *chinese.PHRASES.items()):
        for phrase in phrases.split(","):
            ends = [root]
            for slot in phrase.split():
                optional = slot.endswith("?") and slot != "?"
                choices = (slot[:-1] if optional else slot).split("/")
                grown = [_grow(end, choice) for end in ends for choice in choices]
                ends = grown + ends if optional else grown
            for end in ends:
                end.tag = end.tag or tag
    return root


def _grow(node: _Node, choice: str) -> _Node:
    for unit in _UNIT.findall(choice.replace("|", ",")):
        for part in _plain(unit):
            node = node.next.get(part) or node.next.setdefault(part, _Node())
    return node


@lru_cache(maxsize=8192)
def _plain(unit: str) -> tuple[str, ...]:
    """Contractions spelt out and words in their dictionary form. An adverb leaves nothing."""
    if unit.startswith("--"):
        return ("—",)
    bare = unit.replace("'", "")
    if bare in _ODD_NEGATIVES:
        return _ODD_NEGATIVES[bare], "not"
    if negative := _NEGATIVE.fullmatch(bare):
        return *_plain(negative[1]), "not"
    word, _, clitic = unit.partition("'")
    if word and clitic in _CLITICS:
        return *_plain(word), "be" if clitic == "s" and word in _TAKES_IS else _CLITICS[clitic]
    if unit in _POSSESSIVES:
        return _POSSESSIVES[unit], "'s"
    return _forms().get(unit, None) or _uninflected(unit)


def _uninflected(word: str) -> tuple[str, ...]:
    known = _vocabulary()
    if word in english.ADVERBS or (word.endswith("ly") and word not in known):
        return ()
    if word not in _headwords():
        return (next((stem for stem in stems(word) if stem in known), word),)
    return (word,)


@cache
def _forms() -> dict[str, tuple[str, ...]]:
    return {
        form: tuple(plain.split())
        for plain, forms in english.FORMS.items()
        for form in forms.split()
    }


@cache
def _headwords() -> frozenset[str]:
    """Words that are entries by themselves keep their ending: "flawed" is not "flaw"."""
    entries = (
        entry.strip() for phrases in english.PHRASES.values() for entry in phrases.split(",")
    )
    return frozenset(entry for entry in entries if entry.isalpha())


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", " ".join(english.PHRASES.values())))
