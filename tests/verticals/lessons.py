"""Writing lessons with no server."""

from greenroom.studio.supplies import Supplies
from greenroom.studio.vertical import Brief
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.vertical import Lessons
from tests.support.lessons import sample_lesson

LESSONS = Lessons()


def sample():
    return Lesson.model_validate(sample_lesson())


def entry(title, kind="slide", *, layout="cards", widget="none", points=("a", "b", "c"), **more):
    """A scene as a model plans it."""
    fields = {"type": kind, "key_points": points, "layout": layout, "widget": widget}
    return {"title": title, "description": "", "search_words": ""} | fields | more


async def generate(llm, text="ocean tides", supplies=None, **brief):
    """As the Studio does it: each scene is written from the outline, and settled as it arrives."""
    lessons, brief = LESSONS.equipped(supplies or Supplies()), Brief(text=text, **brief)
    outline = lesson = await lessons.outline(brief, llm)
    for scene in outline.scenes:
        lesson = lessons.settle((await lessons.write_part(outline, scene.id, brief, llm))(lesson))
    return lesson


async def written(llm, scene, **lesson):
    """One scene that was planned by hand."""
    lesson = LESSONS.settle(Lesson(**lesson, scenes=[{"id": "s", "status": "pending"} | scene]))
    change = await LESSONS.write_part(lesson, "s", Brief(text="tides"), llm)
    return LESSONS.settle(change(lesson)).scene("s")


def kinds(things):
    return [thing.type for thing in things]


def spoken(scene):
    return [action.text for action in scene.actions if action.type == "speech"]
