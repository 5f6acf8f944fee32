"""Ranking texts by the words of a query, with BM25."""

import math
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
"""Thai, kana and Chinese characters."""

# Korean is spaced, but joins its particles to the word.
_PAIRED = f"{UNSPACED}\uac00-\ud7a3"
_WORD = re.compile(rf"[^\W_{_PAIRED}]+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_RUN = re.compile(f"[{_PAIRED}]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_COMMON = _ASCII_WORD.findall(
    "a about an and are as at be by can do does for from has have how in into is it its of on or "
    "that the their this to was we were what when where which who why with you"
)
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5


def terms(text: str) -> set[str]:
    """Crude stems of words, and pairs of characters where words are not spaced."""
    return set(map(_stem, _words(text)))


def _words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    text = unicodedata.normalize("NFKC", text).casefold()
    pairs = [run[at : at + 2] for run in _RUN.findall(text) for at in range(len(run) - 1 or 1)]
    return _WORD.findall(text) + pairs


def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:7] if word.isalpha() else word


class Index:
    def __init__(self, texts: Iterable[str]) -> None:
        by_word: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._lengths: list[int] = []
        for number, text in enumerate(texts):
            words = _words(text)
            self._lengths.append(len(words))
            for word in words:
                by_word[word].append(number)
        self._usual_length = sum(self._lengths) / (len(self._lengths) or 1)
        self._places: dict[str, list[array[int]]] = defaultdict(list)
        """For each word with this stem, the number of a text each time that it occurs."""
        for word in by_word.keys() - _COMMON:
            self._places[_stem(word)].append(by_word[word])

    def scores(self, query: str) -> dict[int, float]:
        """By number, the texts that share a term with the query."""
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(terms(query) & self._places.keys()):
            counts = Counter(chain.from_iterable(self._places[term]))
            rarity = math.log(1 + (len(self._lengths) - len(counts) + 0.5) / (len(counts) + 0.5))
            for number, count in counts.items():
                length = 1 + _LENGTH_WEIGHT * (self._lengths[number] / self._usual_length - 1)
                scores[number] += rarity * count / (count + _SATURATION * length)
        return scores
