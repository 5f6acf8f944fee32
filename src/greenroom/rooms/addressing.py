"""Finds the agents that a text names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from greenroom.core.errors import NotFound
from greenroom.core.phrase import clip
from greenroom.core.records import Persona

EVERYONE = ("all", "所有人", "全体")

# Chinese, Japanese and Korean put no space after a name, so only other letters continue a word.
_LETTER = r"[^\W\u2e80-\U0003ffff]"
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`", re.DOTALL)
_MENTION = re.compile(rf"(?<!{_LETTER})[@＠]|\A\s*[#＃]")
_PIECE = re.compile(rf"{_LETTER}+|\S")
_MID_WORD = re.compile(rf"(?<={_LETTER}){_LETTER}")


class Span(NamedTuple):
    start: int
    end: int
    id: str | None
    """`None` stands for everyone."""


class Names:
    """Looks names up by their first word, so a large cast is searched as fast as a small one."""

    def __init__(self, ids: Mapping[str, str | None]) -> None:
        self._ids = {_fold(name): owner for name, owner in ids.items()}
        lengths: dict[str, set[int]] = {}
        for name in self._ids:
            if first := _PIECE.match(name):
                lengths.setdefault(first[0], set()).add(len(name))
        # Longest first, so that `@Ann Lee` is not taken for `@Ann`.
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def anywhere(self, text: str) -> Iterator[Span]:
        """Each name that stands in the text as a whole word, in any case."""
        folded = _fold(text)
        if firsts := self._lengths.keys() & _PIECE.findall(folded):
            yield from self._at(folded, (m for m in _PIECE.finditer(folded) if m[0] in firsts))

    def mentions(self, text: str) -> Iterator[Span]:
        """Each name that follows an `@` or a leading `#`. Its span leaves the sign out."""
        folded = _fold(text)
        pieces = (_PIECE.match(folded, sign.end()) for sign in _MENTION.finditer(text))
        return self._at(folded, filter(None, pieces))

    def _at(self, folded: str, pieces: Iterable[re.Match[str]]) -> Iterator[Span]:
        reached = 0
        for piece in pieces:
            start = piece.start()
            for length in self._lengths.get(piece[0], ()) if start >= reached else ():
                name = folded[start : start + length]
                if name in self._ids and not _MID_WORD.match(folded, start + len(name)):
                    reached = start + len(name)
                    yield Span(start, reached, self._ids[name])
                    break


def mentioned(text: str, cast: Sequence[Persona], *, everyone: bool = True) -> list[Persona]:
    """Those with an `@mention` or a leading `#hashtag`, in cast order. Code mentions nobody."""
    ids = {span.id for span in _names(cast).mentions(_CODE.sub(" ", text))}
    return [persona for persona in cast if persona.id in ids or (everyone and None in ids)]


def as_mentioned(text: str, cast: Sequence[Persona]) -> list[Persona]:
    """Those mentioned by name, in the text's order."""
    return _in_order(_names(cast).mentions(_CODE.sub(" ", text)), cast)


def named(text: str, cast: Sequence[Persona]) -> list[Persona]:
    """Those whose name stands anywhere in the text as a whole word, in the text's order."""
    return _in_order(_names(cast).anywhere(text), cast)


def split_mention(text: str, cast: Sequence[Persona]) -> tuple[list[Persona], str]:
    """Those whom a text begins by mentioning, and the rest of it."""
    sign, first = _MENTION.match(text), next(_names(cast).mentions(text), None)
    if sign is None or first is None or first.start != sign.end():
        return [], text
    return mentioned(text[: first.end], cast), text[first.end :].lstrip(" :,：，")


def split_named(text: str, cast: Sequence[Persona]) -> tuple[list[Persona], str]:
    """As `split_mention`, for a command that a mistyped name must not turn on someone else."""
    called, rest = split_mention(text, cast)
    if not called and text.startswith(("@", "＠")):
        raise NotFound("no_such_agent", f"No agent here answers to {clip(text.split()[0], 50)}.")
    return called, rest


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase stands in the text as whole words, in any case."""
    folded, sought = _fold_once(text), _fold(phrase)
    start = folded.find(sought) if sought else -1
    while start >= 0:
        if not (_MID_WORD.match(folded, start) or _MID_WORD.match(folded, start + len(sought))):
            return True
        start = folded.find(sought, start + 1)
    return False


def _in_order(spans: Iterable[Span], cast: Sequence[Persona]) -> list[Persona]:
    by_id = {persona.id: persona for persona in cast}
    return [by_id[found] for found in dict.fromkeys(span.id for span in spans) if found]


def _names(cast: Sequence[Persona]) -> Names:
    return _indexed(tuple([(persona.id, *persona.aliases, persona.name) for persona in cast]))


@lru_cache(maxsize=64)
def _indexed(cast: tuple[tuple[str, ...], ...]) -> Names:
    ids: dict[str, str | None] = dict.fromkeys(EVERYONE)
    return Names(ids | {_fold(name): names[0] for names in cast for name in names})


def _fold(text: str) -> str:
    """Lower case of the same length, with one form for Turkish i and one for Greek sigma."""
    return text.replace("İ", "i").lower().replace("ı", "i").replace("ς", "σ")


# The director asks `holds` about one text for every agent in turn.
_fold_once = lru_cache(maxsize=1)(_fold)
