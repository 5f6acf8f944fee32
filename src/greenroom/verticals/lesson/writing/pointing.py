"""Which element of a slide the teacher means."""

from collections.abc import Sequence
from typing import NamedTuple

from greenroom.core.actions import AnyAction, Laser, Spotlight
from greenroom.sources.index import terms
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.lesson.telling import words_of

PLACES = (*(f"point_{number}" for number in range(1, 9)), "figure", "title", "nothing")


class Target(NamedTuple):
    element_id: str
    paragraph: int | None = None


def points_of(slide: Slide) -> list[tuple[Target, str]]:
    """The place and the words of each card, step or bullet."""
    items: dict[str, tuple[Target, str]] = {}
    bullets = []
    for element in slide.elements:
        if element.slot in ("heading", "detail"):
            number = element.id.rpartition("-")[2]
            before = items[number][1] if number in items else ""
            items[number] = Target(element.id), f"{before} {words_of(element)}"
        elif element.slot == "points":
            lines = enumerate(words_of(element).split("\n"), 1)
            bullets += [(Target(element.id, number), words) for number, words in lines]
    return [*items.values(), *bullets] or [
        (Target(each.id), words_of(each)) for each in slide.elements if each.slot == "subtitle"
    ]


def element_at(slide: Slide, place: str) -> Target | None:
    """For one of `PLACES`."""
    if place.startswith("point_"):
        points, index = points_of(slide), PLACES.index(place)
        return points[index][0] if index < len(points) else None
    return next((Target(each.id) for each in slide.elements if each.slot == place), None)


def element_about(slide: Slide, speech: str) -> Target | None:
    """The one that shares most words with the speech, the rarest counting most."""
    others = (it for it in slide.elements if it.slot in ("figure", None) and it.type != "image")
    candidates = [(target, terms(words)) for target, words in points_of(slide)]
    candidates += [(Target(element.id), terms(words_of(element))) for element in others]
    said = {term for term in terms(speech) if len(term) > 3 or not term.isascii()}

    def score(words: set[str]) -> float:
        return sum(1 / sum(term in each for _, each in candidates) for term in said & words)

    best = max(candidates, key=lambda candidate: score(candidate[1]), default=None)
    return best[0] if best and score(best[1]) else None


def point_at(target: Target | None, before: Sequence[AnyAction]) -> list[AnyAction]:
    """A spotlight the first time, the laser on coming back, and nothing on staying."""
    aimed = [
        Target(it.element_id, it.paragraph) for it in before if isinstance(it, Spotlight | Laser)
    ]
    if target is None or aimed[-1:] == [target]:
        return []
    return [(Laser if target in aimed else Spotlight)(**target._asdict())]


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
