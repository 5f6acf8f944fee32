"""The passages that a scene is written from, and those that it cites."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from greenroom.core import limits
from greenroom.core.errors import ModelFailed
from greenroom.core.records import Citation
from greenroom.sources.index import terms
from greenroom.sources.reading import Passage, Reading
from greenroom.sources.weighing import without_tasks
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from greenroom.verticals.lesson.scenes import Scene

_SCENE_CHARS = {True: 850, False: 8_000}
"""By whether the model is small."""
_TOPIC_CHARS = 1_600
_REVIEWED = 3
"""A small model's quiz or exercise reads the best passage for this many of its key points."""
_CITED = 5
_SHARED_TERMS = 3


async def search_web(brief: Brief, supplies: Supplies) -> list[Citation]:
    """A search that fails has found nothing."""
    if supplies.media and supplies.media.offers("search", brief.web_search):
        with suppress(ModelFailed):
            return (await supplies.media.search(brief.text))[: limits.LIST_ITEMS.most]
    return []


def with_findings(reading: Reading, findings: Sequence[Citation]) -> Reading:
    more = [Passage(finding.quote, finding) for finding in findings]
    return reading.with_passages(more) if more else reading


def passages_for(scene: Scene, topic: str, reading: Reading, small: bool) -> list[Passage]:
    """The best first. What the request itself asks about is added, if there is time to read it."""
    if small and scene.type == "slide" and scene.slide.layout == "title":
        return []  # The class is waiting for it.
    if small and scene.type != "slide" and scene.key_points:
        best = (reading.relevant(point, _SCENE_CHARS[small])[:1] for point in scene.key_points)
        return _explaining(list({each.text: each for each in chain(*best)}.values())[:_REVIEWED])
    query = " ".join([scene.title, scene.description, *scene.key_points, scene.search_words])
    found = reading.relevant(query, _SCENE_CHARS[small])
    if small:
        return _explaining(found)
    return [*found, *(it for it in reading.relevant(topic, _TOPIC_CHARS) if it not in found)]


def _explaining(passages: Sequence[Passage]) -> list[Passage]:
    trimmed = (replace(each, text=without_tasks(each.text)) for each in passages)
    return [each for each in trimmed if terms(each.text)]


def echoed(passages: Sequence[Passage], written: str) -> list[Passage]:
    """Those whose words recur in what was written, for a model that cannot say what it used."""
    words = {term for term in terms(written) if len(term) > 4 or not term.isascii()}
    return [each for each in passages if len(words & terms(each.text)) >= _SHARED_TERMS]


def citations(passages: Sequence[Passage]) -> list[Citation]:
    """One for each page, in the order of the pages."""
    pages: dict[tuple[str, int], Citation] = {}
    for cited in (each.citation for each in passages if each.citation):
        pages.setdefault((cited.url or cited.source_id or cited.name, cited.page or 0), cited)
    return [pages[place] for place in sorted(list(pages)[:_CITED])]
