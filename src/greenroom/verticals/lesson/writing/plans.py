"""The outline that a capable model writes, and the pending scenes that are made of it."""

from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel, create_model

from greenroom.core import limits
from greenroom.core.phrase import Phrase
from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_heading
from greenroom.verticals.canvas.drafts import Form, one_of, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import LayoutName, Slide
from greenroom.verticals.canvas.themes import MOODS
from greenroom.verticals.lesson.scenes import (
    InteractiveScene,
    ProjectScene,
    QuizScene,
    Scene,
    SceneType,
    SlideScene,
)
from greenroom.verticals.lesson.widgets.kinds import WidgetKind
from greenroom.verticals.lesson.writing.wording import line, lines, worded
from greenroom.verticals.slides import languages

QUIZ_FROM = 3
"""A lesson of this many scenes has a quiz."""
_MOST: dict[SceneType, int] = {"interactive": 2, "pbl": 1}
_ADDED: dict[SceneType, tuple[Phrase, str]] = {
    "interactive": (Phrase("Try it yourself", "动手试一试"), "🧩"),
    "quiz": (Phrase("Check yourself", "随堂小测"), "✏️"),
    "pbl": (Phrase("Put it to work", "学以致用"), "🛠️"),
}
_LAYOUTS = [name for name in LAYOUTS if name not in ("title", "blank")]
_WIDGETS: dict[WidgetKind, str] = {
    "matching": "terms to match with their meanings",
    "ordering": "steps to put in order",
    "plot": "the graph of one function, with sliders",
    "html": "a simulation, diagram, game, code exercise or 3D view, written for this lesson",
    "cards": "flash cards",
}


def added_title(kind: SceneType, title: str, wrote: dict[str, Any]) -> str:
    """For a scene that code adds. In other languages, an emoji says what it is."""
    phrase, emoji = _ADDED[kind]
    return worded(phrase, languages.TAGS[wrote["language"]], f"{emoji} {title}")


class Plan(Protocol):
    """A way to ask for the scenes of an outline."""

    @property
    def key(self) -> str:
        """The field that lists them."""

    @property
    def tokens(self) -> int | None: ...

    def form(self) -> Form: ...

    def scenes(self, title: str, wrote: dict[str, Any]) -> list[Scene]: ...


def pending_slide(layout: LayoutName, **entry: Any) -> SlideScene:
    return SlideScene(**entry, status="pending", slide=Slide(status="pending", layout=layout))


def numbered(scenes: list[Scene]) -> list[Scene]:
    return [scene.model_copy(update={"id": f"s{n}"}) for n, scene in enumerate(scenes, 1)]


@dataclass(frozen=True)
class FullPlan:
    brief: Brief
    supplies: Supplies
    sourced: bool

    key = "scenes"
    tokens = None

    def form(self) -> Form:
        # A lesson of one scene has no opening.
        wanted = self.brief.parts and max(self.brief.parts - 1, 1)
        fields: dict[str, Any] = {
            "title": str,
            "type": one_of("slide", "interactive", "quiz", "pbl"),
            "description": str,
            "key_points": several(str, 3, 5),
            "layout": one_of(*_LAYOUTS),
            "widget": one_of("none", *_WIDGETS),
        }
        if self.sourced:
            fields["search_words"] = str
        entry = create_model("PlannedScene", **fields)
        scenes = several(entry, wanted or 1, wanted or limits.GENERATED_PARTS.most - 1)
        return Form(self._asks(wanted), {"goals": several(str, 3, 5), "scenes": scenes})

    def _asks(self, wanted: int | None) -> str:
        count = f"exactly {wanted} scenes" if wanted else "the scenes it needs, usually 6 to 10"
        layouts = "; ".join(f"{name}: {LAYOUTS[name].description}" for name in _LAYOUTS)
        media = self.supplies.media
        asks = [
            f"Plan the lesson: a short title, its goals, then {count}. Leave out the opening, "
            "which is added for you. Give each scene a title of under 8 words, one sentence on "
            "what it does, and key points of a few words that name its facts. No two scenes teach "
            "the same thing.",
            "Most scenes are of the type slide, with one idea each. Vary their layouts, but use "
            "chart, numbers, formula and code only where the subject has such things. Include one "
            "or two interactive scenes, each after the slide that it practises; a quiz, after "
            "what it tests; and near the end a pbl, a project with roles, if the subject suits "
            "one and the lesson has room.",
            f"Layouts: {layouts}.",
            "An interactive scene's widget, which is none for the others: "
            + "; ".join(f"{name}: {what}" for name, what in _WIDGETS.items()),
            "Themes: " + ". ".join(f"{name}: {mood}" for name, mood in MOODS.items()),
        ]
        if self.sourced:
            asks.append(
                "Cover the whole source, unless the topic asks for a part. A scene's search words "
                "find its passages: give a few that are rare elsewhere, as the source spells them."
            )
        if media and (
            media.offers("image", self.brief.pictures) or media.offers("video", self.brief.video)
        ):
            asks.append("Pictures can be made, so give two or three slides the layout picture.")
        return "\n".join(asks)

    def scenes(self, title: str, wrote: dict[str, Any]) -> list[Scene]:
        opening = pending_slide("title", title=title, key_points=lines(wrote["goals"]))
        scenes: list[Scene] = [] if self.brief.parts == 1 else [opening]
        headings = unlabelled(entry.title for entry in wrote["scenes"])
        for entry, heading in zip(wrote["scenes"], headings, strict=True):
            scenes.append(_scene(entry.model_copy(update={"title": heading}), title, scenes))
        if len(scenes) >= QUIZ_FROM and all(scene.type != "quiz" for scene in scenes):
            scenes = self._with_quiz(scenes, added_title("quiz", title, wrote))
        return numbered(scenes)

    def _with_quiz(self, scenes: list[Scene], title: str) -> list[Scene]:
        """It takes the last scene's place if there is no room for another."""
        room = not self.brief.parts and len(scenes) < limits.GENERATED_PARTS.most
        kept = scenes if room else scenes[:-1]
        taught = lines(point for scene in kept[1:] for point in scene.key_points[:2])
        return [*kept, QuizScene(title=title, key_points=taught, status="pending")]


def _scene(planned: BaseModel, untitled: str, before: list[Scene]) -> Scene:
    """The first is a slide, as is one of a type that the lesson has enough of."""
    wrote = dict(planned)
    kind: SceneType = wrote["type"]
    entry: dict[str, Any] = {
        "title": line(clean_heading(wrote["title"])) or untitled,
        "description": line(wrote["description"]),
        "key_points": lines(wrote["key_points"]),
        "search_words": line(wrote.get("search_words", "")),
    }
    if before and sum(scene.type == kind for scene in before) < _MOST.get(kind, len(before)):
        if kind == "quiz":
            return QuizScene(**entry, status="pending")
        if kind == "interactive" and wrote["widget"] != "none":
            return InteractiveScene(**entry, status="pending", widget_kind=wrote["widget"])
        if kind == "pbl" and (entry["description"] or entry["key_points"]):
            return ProjectScene(**entry, status="pending")
    return pending_slide(wrote["layout"], **entry)
