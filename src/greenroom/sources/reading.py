"""The sources of one artifact, from which each prompt takes what it has room for."""

import copy
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Self

from greenroom.sources.cutting import PASSAGE_CHARS, cut_text
from greenroom.sources.cutting import Passage as Passage
from greenroom.sources.index import Index
from greenroom.sources.weighing import is_prose

Figures = Callable[[str, int], Awaitable[list[bytes]]]
"""Gives the pictures on a page of a source."""

_GAP = "\n…\n"
_SECTION_NUMBER = re.compile(r"^\d+(?:\.\d+)+\.? +")
"""A model would copy it into its own titles."""
_NEIGHBOUR_WEIGHT = 0.25
"""The sentence that explains a term often follows the one that names it."""
_PICTURED_PAGES = 3


class Reading:
    """It is indexed when it is made, so that the methods for text are quick. False if empty."""

    def __init__(self, passages: Sequence[Passage] = (), figures: Figures | None = None) -> None:
        self._passages: list[Passage] = []
        self._shelves: list[tuple[int, Index]] = []
        """Each index, with the place of its first passage."""
        self._figures = figures
        self._add(passages)

    def __bool__(self) -> bool:
        return bool(self._passages)

    def with_passages(self, more: Sequence[Passage]) -> Self:
        """These too, such as the results of a search. They take turns with the others."""
        wider = copy.copy(self)
        wider._add([replace(each, text=cut.text) for each in more for cut in cut_text(each.text)])
        return wider

    def overview(self, query: str, budget: int) -> str:
        """For an outline: samples of the whole and its headings, in at most `budget` characters.

        The headings come last, since a small model plans from what it read last.
        """
        contents = self._contents(budget // 3)
        budget -= len(contents)
        best = self._fitting(self._ranked(query), budget // 4)
        room = budget - sum(map(_size, best))
        places = chain((each.place for each in best), self._spread(room))
        return joined(self._fitting(places, budget)) + contents

    def relevant(self, query: str, budget: int) -> list[Passage]:
        """Those that bear most on the query, from anywhere, the best first.

        They fit in `budget` characters when `joined`. Where no word matches, as between two
        languages, or where all would fit, the rest of the budget samples the whole.
        """
        ranked = self._ranked(query)
        sample = self._spread(budget) if self._size <= budget or not ranked else []
        return self._fitting(chain(ranked, sample), budget)

    async def pictures(self, passages: Sequence[Passage]) -> list[bytes]:
        """The pictures worth showing on the first few pages of these passages, the best first."""
        cited = (each.citation for each in passages if each.citation)
        pages = dict.fromkeys((at.source_id, at.page) for at in cited if at.source_id and at.page)
        found: list[bytes] = []
        for source_id, number in list(pages)[:_PICTURED_PAGES]:
            found += await self._figures(source_id, number) if self._figures else []
        return list(dict.fromkeys(found))

    def _add(self, passages: Sequence[Passage]) -> None:
        first = len(self._passages)
        placed = [replace(each, place=place) for place, each in enumerate(passages, first)]
        index = Index(" ".join([*each.headings[-1:], each.text]) for each in placed)
        self._passages, self._shelves = self._passages + placed, [*self._shelves, (first, index)]
        self._size = sum(map(_size, self._passages))

    def _ranked(self, query: str) -> list[int]:
        rankings = (self._ranking(first, index.scores(query)) for first, index in self._shelves)
        return [place for turn in zip_longest(*rankings) for place in turn if place is not None]

    def _ranking(self, first: int, scores: dict[int, float]) -> list[int]:
        totals: dict[int, float] = {}
        for number, score in scores.items():
            place = first + number
            score *= self._passages[place].weight
            totals[place] = totals.get(place, 0) + score
            if self._follows(place + 1):
                totals[place + 1] = totals.get(place + 1, 0) + score * _NEIGHBOUR_WEIGHT
        return sorted(totals, key=lambda place: (-totals[place], place))

    def _follows(self, place: int) -> bool:
        """Whether a passage continues the one before it, on the same page."""
        pair = self._passages[place - 1 : place + 1]
        return len(pair) == 2 and _origin(pair[0]) == _origin(pair[1])

    def _spread(self, budget: int) -> list[int]:
        """As many places as the budget holds: evenly spaced through each document, in turn."""
        if self._size <= budget:
            return list(range(len(self._passages)))
        documents: dict[object, list[int]] = {}
        for each in [each for each in self._passages if is_prose(each.weight)] or self._passages:
            documents.setdefault(_origin(each)[0], []).append(each.place)
        spread: list[int] = []
        left = max(budget // (PASSAGE_CHARS + len(_GAP)), 2)
        for done, places in enumerate(sorted(documents.values(), key=len)):
            share = min(len(places), max(left // (len(documents) - done), 1))
            left -= share
            spread += [places[(len(places) - 1) * n // max(share - 1, 1)] for n in range(share)]
        return spread

    def _fitting(self, places: Iterable[int], budget: int) -> list[Passage]:
        chosen: dict[str, Passage] = {}
        for place in places:
            passage = self._passages[place]
            if _size(passage) <= budget and passage.text not in chosen:
                budget -= _size(passage)
                chosen[passage.text] = passage
        return list(chosen.values())

    def _contents(self, budget: int) -> str:
        """The headings, as deep as there is room for."""
        trails = dict.fromkeys(
            trail[:depth]
            for trail in dict.fromkeys(each.headings for each in self._passages)
            for depth in range(1, len(trail) + 1)
        )
        titles = ((len(trail), _SECTION_NUMBER.sub("", trail[-1])) for trail in trails)
        lines = [(depth, f"{'  ' * (depth - 1)}- {title}\n") for depth, title in titles]
        head, sizes = "\n\nContents:\n", Counter[int]()
        for depth, line in lines:
            sizes.update(dict.fromkeys(range(depth, 4), len(line)))
        room = budget - len(head)
        deepest = max((depth for depth, size in sizes.items() if size <= room), default=1)
        shown = [line for depth, line in lines if depth <= deepest]
        while sum(map(len, shown)) > max(room, 0):
            shown = shown[1::2]
        return head + "".join(shown) if shown else ""


def joined(passages: Iterable[Passage]) -> str:
    """Their texts in the order of the source, with a mark where something is left out."""
    text, last = "", None
    for each in sorted(passages, key=lambda each: each.place):
        text += ("" if last is None else "\n" if each.place == last + 1 else _GAP) + each.text
        last = each.place
    return text


@lru_cache(maxsize=2)
def reading_of(text: str) -> Reading:
    return Reading(cut_text(text))


def _size(passage: Passage) -> int:
    return len(passage.text) + len(_GAP)


def _origin(passage: Passage) -> tuple[str | None, int | None]:
    cited = passage.citation
    return (cited.source_id or cited.url, cited.page) if cited else (None, None)
