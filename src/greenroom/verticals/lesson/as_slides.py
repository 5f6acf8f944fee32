"""A scene's entry in the outline as a narrated slide, which takes no model."""

from greenroom.core.actions import AnyAction, Speech, Spotlight
from greenroom.verticals.canvas.compose import lay_out
from greenroom.verticals.canvas.markup import to_plain
from greenroom.verticals.canvas.slide import Content, LayoutName, Slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import Planned, Scene, SlideScene


def scene_as_slide(scene: Scene, lesson: Lesson) -> SlideScene:
    """It is ready, and keeps the scene's id and citations."""
    points = scene.key_points or [point for point in [scene.description] if point]
    layout: LayoutName = "cards" if 2 <= len(points) <= 4 else "bullets" if points else "statement"
    content = Content(title=scene.title, points=points)
    slide = lay_out(Slide(id=scene.id), layout, content, lesson.theme.fonts)
    cards = [element.id for element in slide.elements if element.slot == "detail"]
    actions: list[AnyAction] = [Speech(text=to_plain(scene.title))]
    for index, point in enumerate(points):
        actions += [Spotlight(element_id=card) for card in cards[index : index + 1]]
        actions.append(Speech(text=to_plain(point)))
    planned = {name: getattr(scene, name) for name in Planned.model_fields}
    return SlideScene(**planned | {"status": "ready", "actions": actions}, slide=slide)
