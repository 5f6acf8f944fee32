"""Adding one scene from a description, and writing one afresh."""

import re

from greenroom.core import limits
from greenroom.core.errors import Conflict, Invalid
from greenroom.core.phrase import clip
from greenroom.core.wire import Json
from greenroom.models.llm import Llm
from greenroom.studio.planning import Planner
from greenroom.studio.vertical import Brief, Change
from greenroom.verticals.canvas.content import read_content
from greenroom.verticals.canvas.slide import Slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import (
    InteractiveScene,
    ProjectScene,
    QuizScene,
    Scene,
    SceneType,
    SlideScene,
)
from greenroom.verticals.lesson.widgets.kinds import WidgetKind
from greenroom.verticals.slides.outlining import layouts_for

SCENES: dict[SceneType, type[Scene]] = {
    "slide": SlideScene,
    "quiz": QuizScene,
    "interactive": InteractiveScene,
    "pbl": ProjectScene,
}
TITLE_CHARS = 60
_ENTRY = ("id", "title", "status", "description", "key_points", "search_words")

# The first of these that a description names before its subject decides: "a quiz on game theory".
_KINDS: list[tuple[str, SceneType, WidgetKind | None]] = [
    (r"\bslide\b|幻灯片|讲解", "slide", None),
    (r"\bquiz\b|\bquestions?\b|测验|小测|练习题|选择题|道题", "quiz", None),
    (r"\bproject\b|项目", "pbl", None),
    (r"\bflash ?cards?\b|闪卡|卡片", "interactive", "cards"),
    (r"\bmatching\b|配对|连线", "interactive", "matching"),
    (r"\b(?:ordering|sorting) (?:exercise|game|task)\b|排序练习", "interactive", "ordering"),
    (r"\bplot\b|\bsliders?\b|函数图", "interactive", "plot"),
    (r"\b(?:interactive|simulation|game|widget)\b|互动|交互|模拟|游戏", "interactive", "html"),
]
_SUBJECT = re.compile(r"\b(?:about|of|on|that)\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"^(?:an? |one )?(?:(?:slide|scene) (?:about|on) )?|^一[页个张](?:关于)?", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.;:!?]\s|[。；：，！？\n]")


def new_scene(kind: SceneType, widget_kind: WidgetKind | None, /, **fields: object) -> Scene:
    if kind == "interactive":
        fields["widget_kind"] = widget_kind or "html"
    return SCENES[kind].model_validate(fields)


def inserted(lesson: Lesson, scene: Scene, position: int | None) -> Lesson:
    limits.LESSON_SCENES.check(len(lesson.scenes) + 1)
    if lesson.find(scene.id):
        message = f"The id {scene.id!r} is taken."
        raise Invalid("duplicate_id", message, "Leave it out to get a new one.")
    before = lesson.scenes[:position]
    return lesson.model_copy(update={"scenes": [*before, scene, *lesson.scenes[len(before) :]]})


def title_for(description: str) -> str:
    first = _SENTENCE_END.split(description.strip())[0]
    title = _LEAD_IN.sub("", first, count=1).rstrip(".")
    return clip(title[:1].upper() + title[1:], TITLE_CHARS)


def kind_for(description: str) -> tuple[SceneType, WidgetKind | None]:
    opening = _SUBJECT.split(description)[0]
    named = (kind[1:] for kind in _KINDS if re.search(kind[0], opening, re.IGNORECASE))
    return next(named, ("slide", None))


def entry_of(scene: Scene) -> Json:
    """What the outline says of a scene, whatever its type."""
    return {name: getattr(scene, name) for name in _ENTRY}


def as_plan(scene: Scene, wish: str) -> Scene:
    """The scene, unwritten. A slide that was made by hand has only its own words for a plan."""
    description = "\n".join(filter(None, [scene.description, wish]))[: limits.ELEMENT_CHARS.most]
    if scene.status != "ready":
        return scene.model_copy(update={"description": description})
    plan = entry_of(scene) | {"status": "pending", "description": description}
    if scene.type == "slide":
        points = scene.key_points or read_content(scene.slide).points[: limits.LIST_ITEMS.most]
        plan |= {"key_points": points, "slide": Slide(layout=scene.slide.layout)}
    if scene.type == "interactive":
        widget_kind = scene.widget.kind if scene.widget else scene.widget_kind
        return new_scene(scene.type, widget_kind, **plan)
    return new_scene(scene.type, None, **plan)


class ScenePlanner(Planner[Lesson]):
    def plan_part(self, document: Lesson, part_id: str, position: int, description: str) -> Lesson:
        limits.ELEMENT_CHARS.check(len(description))
        entry = {"id": part_id, "title": title_for(description), "description": description}
        scene = new_scene(*kind_for(description), status="pending", **entry)
        if scene.type == "slide":
            [scene.slide.layout] = layouts_for([description], Brief(text=document.title))
        return inserted(document, scene, position)

    async def write_afresh(
        self, document: Lesson, part_id: str, wish: str, brief: Brief, llm: Llm
    ) -> Change[Lesson]:
        old = document.scene(part_id)
        plan = as_plan(old, wish)
        written = await self.write_part(self.settle(document.with_scene(plan)), part_id, brief, llm)

        def replace(newest: Lesson) -> Lesson:
            if newest.scene(part_id) != old:
                message = "The scene was edited while the model was writing it."
                raise Conflict("edited_meanwhile", message, "Ask again.")
            return written(self.settle(newest.with_scene(as_plan(old, ""))))

        return replace if old.status == "ready" else written
