"""The outline that a small model writes: only titles, which code arranges into a lesson."""

from dataclasses import dataclass
from typing import Any

from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_titles, echoes
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.planning import new_scene
from greenroom.verticals.lesson.scenes import Scene, SceneType
from greenroom.verticals.lesson.widgets.kinds import WidgetKind
from greenroom.verticals.lesson.writing.plans import QUIZ_FROM, added_title, numbered, pending_slide
from greenroom.verticals.lesson.writing.wording import capitalised, line, mentions
from greenroom.verticals.slides.outlining import layouts_for

_USUAL_SCENES, _SPARE_TITLES = 7, 2
_FILLER = r"^(introduction|overview|summary|conclusion|review|quiz|activity|exercise)|^(引言|总结)"
_ADDED_FROM: dict[SceneType, int] = {"interactive": 5, "quiz": QUIZ_FROM, "pbl": 8}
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

    key = "main_ideas"

    @property
    def _length(self) -> int:
        return self.brief.parts or _USUAL_SCENES

    @property
    def _added(self) -> list[SceneType]:
        return [kind for kind, least in _ADDED_FROM.items() if self._length >= least]

    @property
    def _slides(self) -> int:
        return max(self._length - 1 - len(self._added), 1)

    @property
    def tokens(self) -> int:
        return 200 + 50 * self._length

    def form(self) -> Form:
        count = self._slides + _SPARE_TITLES
        asks = (
            f"Plan the lesson: a short title, then the {count} main ideas to teach, from the first "
            "to the last. Name each idea in under 6 words."
        )
        return Form(asks, {self.key: several(str, count, count)})

    def scenes(self, title: str, wrote: dict[str, Any]) -> list[Scene]:
        titles = [line(each) or title for each in _best(wrote[self.key], title, self._slides)]
        # The extra title takes the closing layout, which is for a summary.
        layouts = layouts_for([*titles, ""], self.brief)
        scenes: list[Scene] = [
            # It writes bullets as paragraphs, but keeps a card short.
            pending_slide("cards" if layout == "bullets" else layout, title=heading)
            for heading, layout in zip(titles, layouts, strict=False)
        ]
        if self._length > 1:
            scenes.insert(0, pending_slide("title", title=title, key_points=titles[:5]))
        widget = built_in_widget(f"{self.brief.text} {title}")
        for kind in self._added:
            heading = added_title(kind, title, wrote)
            scenes.append(
                new_scene(kind, widget, title=heading, key_points=titles, status="pending")
            )
        return numbered(scenes)


def _best(written: list[str], title: str, count: int) -> list[str]:
    """In their order, leaving out first those that repeat another or name nothing."""
    titles = [capitalised(each) for each in clean_titles(written)]

    def weak(place: int) -> bool:
        repeats = any(echoes(titles[place], each) for each in ["", title, *titles[:place]])
        return repeats or mentions(titles[place], _FILLER)

    return [titles[place] for place in sorted(sorted(range(len(titles)), key=weak)[:count])]
