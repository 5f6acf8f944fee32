"""Which element of a slide the teacher means."""

from collections.abc import Sequence

from greenroom.core.actions import AnyAction, Laser, Spotlight
from greenroom.sources.index import terms
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.lesson.telling import words_of

PLACES = (*(f"point_{number}" for number in range(1, 9)), "figure", "title", "nothing")


def points_of(slide: Slide) -> list[tuple[str, str]]:
    """The element and the words of each card, step or bullet. Bullets share an element."""
    items: dict[str, tuple[str, str]] = {}
    bullets = []
    for element in slide.elements:
        if element.slot in ("heading", "detail"):
            number = element.id.rpartition("-")[2]
            items[number] = element.id, f"{items.get(number, ('', ''))[1]} {words_of(element)}"
        elif element.slot == "points":
            bullets += [(element.id, words) for words in words_of(element).split("\n")]
    return [*items.values(), *bullets] or [
        (element.id, words_of(element)) for element in slide.elements if element.slot == "subtitle"
    ]


def element_at(slide: Slide, place: str) -> str | None:
    """For one of `PLACES`."""
    if place.startswith("point_"):
        points, index = points_of(slide), PLACES.index(place)
        return points[index][0] if index < len(points) else None
    return next((element.id for element in slide.elements if element.slot == place), None)


def element_about(slide: Slide, speech: str) -> str | None:
    """The one that shares most words with the speech, counting none that they all have."""
    others = (it for it in slide.elements if it.slot in ("figure", None) and it.type != "image")
    candidates = [(name, terms(words)) for name, words in points_of(slide)]
    candidates += [(element.id, terms(words_of(element))) for element in others]
    said = {term for term in terms(speech) if len(term) > 3 or not term.isascii()}

    def score(words: set[str]) -> float:
        return sum(1 / sum(term in each for _, each in candidates) for term in said & words)

    best = max(candidates, key=lambda candidate: score(candidate[1]), default=None)
    return best[0] if best and score(best[1]) else None


def point_at(element_id: str | None, before: Sequence[AnyAction]) -> list[AnyAction]:
    """A spotlight the first time, and the laser on coming back."""
    if element_id is None:
        return []
    lit = any(action.type == "spotlight" and action.element_id == element_id for action in before)
    return [Laser(element_id=element_id) if lit else Spotlight(element_id=element_id)]


def repointed(actions: Sequence[AnyAction], slide: Slide) -> list[AnyAction]:
    """Whatever pointed at an element that is gone points at what the next line is about."""
    present = {element.id for element in slide.elements}
    script: list[AnyAction] = []
    for index, action in enumerate(actions):
        if action.type in ("spotlight", "laser") and action.element_id not in present:
            speech = next((it.text for it in actions[index:] if it.type == "speech"), "")
            script += point_at(element_about(slide, speech), script)
        elif action.type != "play_video" or action.element_id in present:
            script.append(action)
    return script
