"""The outline that a small model writes: only titles, which code arranges into a lesson."""

from dataclasses import dataclass
from typing import Any

from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_heading, clean_titles
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.scenes import InteractiveScene, ProjectScene, QuizScene, Scene
from greenroom.verticals.lesson.widgets.kinds import WidgetKind
from greenroom.verticals.lesson.writing.plans import QUIZ_FROM, numbered, pending_slide
from greenroom.verticals.lesson.writing.wording import line, mentions
from greenroom.verticals.slides.outlining import layouts_for

_USUAL_SCENES = 6
_ADDED_FROM = {"game": 5, "quiz": QUIZ_FROM, "project": 8}
"""The length of lesson from which it has each."""
_WIDGET_CUES: dict[WidgetKind, str] = {
    "plot": r"\b(graphs?|parabolas?|quadratic|linear|exponential|sine)\b|函数|抛物线",
    "ordering": r"\b(steps|stages|phases|cycle|timeline|history)\b|步骤|阶段|循环|历史",
    "cards": r"\b(vocabulary|words|phrases|verbs)\b|单词|词汇",
}


def built_in_widget(text: str) -> WidgetKind:
    cued = (kind for kind, cue in _WIDGET_CUES.items() if mentions(text, cue))
    return next(cued, "matching")


@dataclass(frozen=True)
class ShortPlan:
    brief: Brief

    key = "slide_titles"

    @property
    def _length(self) -> int:
        return self.brief.parts or _USUAL_SCENES

    @property
    def _added(self) -> list[str]:
        return [name for name, least in _ADDED_FROM.items() if self._length >= least]

    @property
    def tokens(self) -> int:
        return 200 + 50 * self._length

    def form(self) -> Form:
        slides = max(self._length - 1 - len(self._added), 1)
        asks = (
            f"Plan the lesson: a short title, then {slides} different slide titles of under 6 "
            "words. Each names one thing to learn."
        )
        extras = {f"short_{name}_title": str for name in self._added}
        return Form(asks, {self.key: several(str, slides, slides), **extras})

    def scenes(self, title: str, wrote: dict[str, Any]) -> list[Scene]:
        titles = [line(each) or title for each in clean_titles(wrote[self.key])]
        # The extra title takes the closing layout, which is for a summary.
        layouts = layouts_for([*titles, ""], self.brief)
        scenes: list[Scene] = [
            pending_slide(layout, title=heading)
            for heading, layout in zip(titles, layouts, strict=False)
        ]
        if self._length > 1:
            scenes.insert(0, pending_slide("title", title=title, key_points=titles[:5]))
        for name in self._added:
            heading = line(clean_heading(wrote[f"short_{name}_title"])) or title
            entry: dict[str, Any] = {"title": heading, "key_points": titles, "status": "pending"}
            if name == "game":
                kind = built_in_widget(f"{self.brief.text} {title}")
                scenes.append(InteractiveScene(**entry, widget_kind=kind))
            else:
                scenes.append((QuizScene if name == "quiz" else ProjectScene)(**entry))
        return numbered(scenes)
