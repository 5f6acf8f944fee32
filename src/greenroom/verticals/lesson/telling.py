"""A scene in words, for a model to read."""

from collections.abc import Iterator

from greenroom.core.actions import AnyAction
from greenroom.core.phrase import clip
from greenroom.studio.vertical import Showing
from greenroom.verticals.canvas.content import as_table
from greenroom.verticals.canvas.elements import Element
from greenroom.verticals.canvas.markup import to_markup, to_plain
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.quiz import Question
from greenroom.verticals.lesson.scenes import Scene, SlideScene
from greenroom.verticals.lesson.widgets.parts import OPERATING, targets
from greenroom.verticals.slides import languages

_GIST_CHARS, _DESCRIPTION_CHARS, _ELEMENT_CHARS = 400, 12_000, 60
_HANDS_OFF = {
    "quiz": "Learners are answering this quiz. Give hints, and never an answer.",
    "pbl": "Learners are working on this project. Guide them, and leave the work to them.",
}


def _rows(rows: list[list[str]]) -> str:
    return "\n".join(" | ".join(row) for row in rows)


def words_of(element: Element) -> str:
    match element.type:
        case "text":
            return "\n".join(map(to_markup, element.paragraphs))
        case "table":
            return _rows(element.rows)
        case "chart":
            return f"{element.chart_type} chart\n{_rows(as_table(element))}"
        case "latex":
            return f"${element.latex}$"
        case "code":
            return element.code
        case "image" | "video" | "audio":
            return f"({element.type}) {element.alt}".strip()
    return ""


def legible(scene: SlideScene) -> dict[str, str]:
    """By id, the words of each element that is more than decoration."""
    shown = (element for element in scene.slide.elements if element.slot != "decor")
    return {element.id: words for element in shown if (words := words_of(element))}


def _question(question: Question) -> Iterator[str]:
    yield f"Question ({question.type}): {question.question}"
    for option in question.options:
        yield f"- {option.text}" + " (right)" * (option.id in question.answer)
    if question.type == "short_answer":
        yield from (f"Model answer: {answer}" for answer in question.answer)
    yield question.rubric and f"Rubric: {question.rubric}"
    yield question.explanation and f"Explanation: {question.explanation}"


def _content(scene: Scene) -> Iterator[str]:
    match scene.type:
        case "slide":
            yield from (words for words in legible(scene).values() if words != scene.title)
        case "quiz":
            yield from (line for question in scene.questions for line in _question(question))
        case "interactive":
            yield scene.instructions
        case "pbl":
            yield scene.project.brief
            yield from (f"Role: {it.name}. {it.description}" for it in scene.project.roles)
            for issue in scene.project.issues:
                yield f"Issue: {issue.title}. {issue.description}"
                yield issue.criteria and f"Criteria: {issue.criteria}"


def _performed(action: AnyAction, names: dict[str | None, str]) -> str:
    match action.type:
        case "speech":
            return f"{names.get(action.agent_id, 'Teacher')}: {action.text}"
        case "discussion":
            return f"(Discussion) {action.topic}"
        case "wb_draw_text":
            return f"(Whiteboard) {action.content}"
        case "wb_draw_latex":
            return f"(Whiteboard) ${action.latex}$"
        case "wb_draw_code":
            return f"(Whiteboard)\n{action.code}"
        case "wb_draw_table":
            return f"(Whiteboard)\n{_rows(action.data)}"
        case "wb_draw_chart":
            return f"(Whiteboard) {action.chart_type} chart {action.data.model_dump_json()}"
    return ""


def _script(scene: Scene, lesson: Lesson) -> Iterator[str]:
    names: dict[str | None, str] = {each.id: each.name for each in lesson.cast}
    return (_performed(action, names) for action in scene.actions)


def in_full(scene: Scene, lesson: Lesson, *, pages: bool = True) -> str:
    """Its content and its script. Without `pages`, a generated widget's HTML is left out."""
    widget = scene.widget if scene.type == "interactive" else None
    shown = widget.model_dump_json() if widget and (pages or widget.kind != "html") else ""
    parts = [f'"{scene.title}" ({scene.type})', *_content(scene), shown, *_script(scene, lesson)]
    return "\n".join(filter(None, parts))


def showing(lesson: Lesson, scene_id: str | None) -> Showing:
    scene, titles = lesson.find(scene_id), "; ".join(each.title for each in lesson.scenes)
    about = f'The lesson is "{lesson.title}"' + (lesson.audience and f", for {lesson.audience}")
    told = Showing(
        cast=lesson.cast,
        language=languages.name_of(lesson.language),
        description=f"{about}. Its scenes: {titles}."[:_DESCRIPTION_CHARS],
        gist=clip(f"{about}.", _GIST_CHARS),
    )
    return _with_scene(told, scene, lesson) if scene else told


def _with_scene(told: Showing, scene: Scene, lesson: Lesson) -> Showing:
    widget = scene.widget if scene.type == "interactive" else None
    advice = OPERATING[widget.kind] if widget else _HANDS_OFF.get(scene.type, "")
    whole = in_full(scene, lesson, pages=False)[:_DESCRIPTION_CHARS]
    gist = clip(to_plain("; ".join(filter(None, [scene.title, *_content(scene)]))), _GIST_CHARS)
    elements = legible(scene) if scene.type == "slide" else {}
    on_slide = scene.slide.elements if scene.type == "slide" else []
    return Showing(
        cast=told.cast,
        language=told.language,
        description=f"{told.description}\nNow showing: {whole}\n{advice}".strip(),
        gist=f"{told.gist} Now showing: {gist} {_HANDS_OFF.get(scene.type, '')}".strip(),
        elements={name: clip(words, _ELEMENT_CHARS) for name, words in elements.items()},
        videos=[element.id for element in on_slide if element.type == "video"],
        targets=targets(widget) if widget else (),
    )
