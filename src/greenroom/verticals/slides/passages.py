"""Choosing the parts of a long source that a prompt has room for."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

# A passage ends at a sentence where it can, else at a space, else anywhere.
_PASSAGE = re.compile(r".{1,400}\Z|.{120,400}(?:[.!?]\s|[。！？\n])|.{120,400}\s|.{400}", re.S)
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+")
_PAIR = re.compile(rf"(?=([{_UNSPACED}]{{2}}))")
_GAP = "\n…\n"


def terms(text: str) -> set[str]:
    """Crude stems of words, and pairs of characters where words are not spaced."""
    stems = {word.removesuffix("s")[:7] for word in _WORD.findall(text.lower())}
    return stems | set(_PAIR.findall(text))


@lru_cache(maxsize=2)
def _index(source: str) -> tuple[list[str], dict[str, list[int]]]:
    passages = _PASSAGE.findall(source)
    places: dict[str, list[int]] = {}
    for number, passage in enumerate(passages):
        for term in terms(passage):
            places.setdefault(term, []).append(number)
    return passages, places


def _ranked(source: str, query: str) -> list[int]:
    """The passages that share a term with the query. Rare terms count for most."""
    passages, places = _index(source)
    scores: Counter[int] = Counter()
    for term in sorted(terms(query) & places.keys()):
        weight = math.log(1 + len(passages) / len(places[term])) ** 2
        scores.update(dict.fromkeys(places[term], round(100 * weight)))
    return [number for number, _ in scores.most_common()]


def _spread(source: str, budget: int) -> list[int]:
    """About as many passages as the budget holds, evenly spaced from the first to the last."""
    last = len(_index(source)[0]) - 1
    steps = max(budget // 400 - 1, 1)
    return [round(last * step / steps) for step in range(steps + 1)]


def _gather(source: str, numbers: Iterable[int], budget: int) -> str:
    passages, chosen = _index(source)[0], []
    for number in dict.fromkeys(numbers):
        if len(passages[number]) + len(_GAP) <= budget:
            budget -= len(passages[number]) + len(_GAP)
            chosen.append(number)
    return _GAP.join(passages[number].strip() for number in sorted(chosen))


def relevant(source: str, query: str, budget: int) -> str:
    """At most `budget` characters of the source: those that bear most on the query."""
    if len(source) <= budget:
        return source
    return _gather(source, [*_ranked(source, query), *_spread(source, budget)], budget)


def overview(source: str, query: str, budget: int) -> str:
    """As `relevant`, but most of the budget samples the whole source."""
    if len(source) <= budget:
        return source
    best = _ranked(source, query)[: max(budget // 1600, 1)]
    return _gather(source, [*best, *_spread(source, budget - 400 * len(best))], budget)
