"""What the editor and agents can ask of a lesson, beyond a JSON patch."""

from collections.abc import Callable
from typing import Any

from pydantic import Field

from greenroom.core import limits
from greenroom.core.actions import Action
from greenroom.core.errors import Invalid
from greenroom.core.wire import Json
from greenroom.studio.planning import Commission
from greenroom.studio.vertical import Operation
from greenroom.verticals.canvas.base import Id, Strict, short_id
from greenroom.verticals.canvas.content import read_title
from greenroom.verticals.canvas.elements import Words
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.canvas.slide import Content, LayoutName
from greenroom.verticals.canvas.themes import THEMES
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.planning import entry_of, inserted, new_scene, title_for
from greenroom.verticals.lesson.scenes import SceneType, SlideScene
from greenroom.verticals.lesson.starters import starter
from greenroom.verticals.lesson.widgets.kinds import WidgetKind
from greenroom.verticals.slides import operations as slides
from greenroom.verticals.slides.deck import Deck


class OneScene(Strict):
    scene_id: Id


class NewScene(Strict):
    position: int | None = Field(default=None, ge=0)
    """Its index from 0. Without one it goes last."""
    id: Id = Field(default_factory=short_id)


class OfType(Strict):
    type: SceneType = "slide"
    widget_kind: WidgetKind | None = None
    """Of an interactive scene. By default `html`, a page of its own."""


class AddScene(NewScene, OfType):
    pass


class SetType(OneScene, OfType):
    pass


class PlanScene(NewScene, OfType):
    description: Words
    """What the scene is to teach or ask."""
    title: Words = ""
    key_points: list[Words] = Field(default=[], max_length=limits.LIST_ITEMS.most)
    write: bool = True
    """Otherwise it stays pending."""


class WriteScene(OneScene):
    wish: Words = ""


class AddSlide(NewScene):
    layout: LayoutName = "bullets"
    content: Content | None = None
    """Without it the slide shows placeholders."""
    actions: list[Action] = Field(default=[], max_length=limits.SCENE_ACTIONS.most)


class SetScript(OneScene):
    actions: list[Action] = Field(max_length=limits.SCENE_ACTIONS.most)


def list_scenes(lesson: Lesson, _: slides.NoParams) -> Json:
    entry = {"id", "type", "title", "status", "description", "key_points"}
    return {
        "cast": [agent.model_dump(include={"id", "name", "role"}) for agent in lesson.cast],
        "scenes": [scene.model_dump(include=entry) for scene in lesson.scenes],
    }


def get_scene(lesson: Lesson, params: OneScene) -> Json:
    scene = lesson.scene(params.scene_id)
    found = scene.model_dump(mode="json", exclude={"slide"}, exclude_none=True)
    if scene.type == "slide":
        found |= slides.get_content(_deck(lesson, scene), slides.OneSlide(slide_id=scene.slide.id))
        found["elementIds"] = [each.id for each in scene.slide.elements if each.slot != "decor"]
    return {"path": f"/scenes/{lesson.scenes.index(scene)}", **found}


def plan_scene(lesson: Lesson, params: PlanScene) -> Lesson | Commission[Lesson]:
    entry = {"id": params.id, "description": params.description, "key_points": params.key_points}
    title = params.title or title_for(params.description)
    scene = new_scene(params.type, params.widget_kind, status="pending", title=title, **entry)
    planned = inserted(lesson, scene, params.position)
    return Commission(planned, scene.id) if params.write else planned


def set_type(lesson: Lesson, params: SetType) -> Lesson:
    scene = lesson.scene(params.scene_id)
    if scene.status == "ready":
        message = f"“{scene.title}” is already written."
        raise Invalid("already_written", message, "Plan a new scene, and delete this one.")
    return lesson.with_scene(new_scene(params.type, params.widget_kind, **entry_of(scene)))


def add_scene(lesson: Lesson, params: AddScene) -> Lesson:
    if params.type == "slide":
        return add_slide(lesson, AddSlide(id=params.id, position=params.position))
    fields = starter(params.type, params.widget_kind or "html", lesson.language)
    scene = new_scene(params.type, params.widget_kind, id=params.id, **fields)
    return inserted(lesson, scene, params.position)


def write_scene(lesson: Lesson, params: WriteScene) -> Commission[Lesson]:
    return Commission(lesson, lesson.scene(params.scene_id).id, params.wish)


def add_slide(lesson: Lesson, params: AddSlide) -> Lesson:
    order = slides.AddSlide(id=params.id, layout=params.layout, content=params.content)
    [slide] = slides.add_slide(_deck(lesson), order).slides
    title = to_plain(read_title(slide))
    scene = SlideScene(id=params.id, title=title, slide=slide, actions=params.actions)
    return inserted(lesson, scene, params.position)


def set_script(lesson: Lesson, params: SetScript) -> Lesson:
    scene = lesson.scene(params.scene_id)
    return lesson.with_scene(scene.model_copy(update={"actions": params.actions}))


def set_theme(lesson: Lesson, params: slides.SetTheme) -> Lesson:
    return lesson.model_copy(update={"theme": THEMES[params.name]})


def _deck(lesson: Lesson, *scenes: SlideScene) -> Deck:
    return Deck(language=lesson.language, theme=lesson.theme, slides=[s.slide for s in scenes])


def _of_deck(name: str) -> Operation[Lesson]:
    """A deck's operation that reads only its language and theme."""
    theirs = slides.OPERATIONS[name]
    return Operation(
        theirs.description, theirs.params, lambda lesson, params: theirs.run(_deck(lesson), params)
    )


def _on_slide(name: str, edit: Callable[[Deck, Any], Deck]) -> Operation[Lesson]:
    """A deck's edit of one slide. Its `slideId` is the id of the scene."""

    def run(lesson: Lesson, params: slides.OneSlide) -> Lesson:
        scene = lesson.scene(params.slide_id)
        if scene.type != "slide" or scene.status != "ready":
            message = f"“{scene.title}” is not a finished slide."
            raise Invalid("not_a_slide", message, "Patch it, or use lesson.writeScene.")
        aimed = params.model_copy(update={"slide_id": scene.slide.id})
        [slide] = edit(_deck(lesson, scene), aimed).slides
        return lesson.with_scene(scene.model_copy(update={"slide": slide}))

    theirs = slides.OPERATIONS[name]
    return Operation(f"{theirs.description} `slideId` is its scene's id.", theirs.params, run)


OPERATIONS: dict[str, Operation[Lesson]] = {
    "listScenes": Operation("Read the cast and the outline.", slides.NoParams, list_scenes),
    "getScene": Operation("Read one scene's content and script.", OneScene, get_scene),
    "planScene": Operation("Add a scene, and have a model write it.", PlanScene, plan_scene),
    "writeScene": Operation(
        "Have a model write a pending or failed scene, or a ready one afresh.",
        WriteScene,
        write_scene,
    ),
    "setType": Operation("Change the type of a scene that is not written.", SetType, set_type),
    "addScene": Operation("Add a scene with placeholders, to fill in.", AddScene, add_scene),
    "addSlide": Operation("Add a slide from a layout and its content.", AddSlide, add_slide),
    "setScript": Operation("Replace what is said and done in a scene.", SetScript, set_script),
    "setContent": _on_slide("setContent", slides.set_content),
    "setLayout": _on_slide("setLayout", slides.set_layout),
    "addElement": _on_slide("addElement", slides.add_element),
    "setTheme": Operation("Restyle the lesson with a built-in theme.", slides.SetTheme, set_theme),
    "listThemes": _of_deck("listThemes"),
    "listLayouts": _of_deck("listLayouts"),
}
