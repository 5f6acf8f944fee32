"""Flaws in a lesson that settling cannot mend."""

from collections.abc import Iterator
from itertools import chain, islice

from greenroom.core.actions import AnyAction
from greenroom.core.boards import Board, name_of
from greenroom.core.roles import allowed, role_of
from greenroom.studio.vertical import Diagnostic
from greenroom.verticals.canvas.board import clipped, overlaps
from greenroom.verticals.canvas.checks import check_slide
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.quiz import Question
from greenroom.verticals.lesson.scenes import Scene
from greenroom.verticals.lesson.widgets.parts import targets

Flaw = tuple[str, str, str]
"""Its code, message and hint."""

_PLACE_HINT = "Leave out its x, y, width and height, and room is found for it."


def check(lesson: Lesson) -> Iterator[Diagnostic]:
    for index, scene in enumerate(lesson.scenes):
        if scene.status != "ready":
            continue
        if scene.type == "slide":
            yield from check_slide(scene.slide, lesson.theme.fonts, f"/scenes/{index}/slide")
        for place, (code, message, hint) in [*_content(scene), *_script(scene, lesson)]:
            yield Diagnostic(code=code, message=message, hint=hint, path=f"/scenes/{index}/{place}")


def _content(scene: Scene) -> Iterator[tuple[str, Flaw]]:
    empty = "empty_scene", f"“{scene.title}” has nothing for a learner to do.", "Fill it in."
    if scene.type == "quiz":
        if not scene.questions:
            yield "questions", empty
        for index, question in enumerate(scene.questions):
            yield from ((f"questions/{index}", flaw) for flaw in _question(question))
    elif scene.type == "pbl" and not scene.project.issues:
        yield "project", empty
    elif scene.type == "interactive":
        if scene.widget is None:
            yield "widget", empty
        elif scene.widget.kind == "plot" and scene.widget.formula is None:
            hint = "Write it in x and the sliders' names, as in a*sin(b*x)."
            yield "widget", ("bad_formula", "The plot's expression cannot be read.", hint)


def _question(question: Question) -> Iterator[Flaw]:
    name = f"The question {question.id!r}"
    if question.type == "short_answer":
        if not any(question.answer) and not question.rubric:
            yield "no_key", f"{name} has nothing to mark by.", "Give a model answer or a rubric."
    elif len(question.options) < 2:
        yield "few_options", f"{name} offers no choice.", "Give it at least two options."
    elif not question.answer or set(question.answer) - {it.id for it in question.options}:
        hint = "Give the id, the letter or the text of each right option as `answer`."
        yield "no_key", f"{name} has no key, or one that names no option.", hint
    elif question.type == "single" and len(question.answer) > 1:
        hint = "Keep one, or make its type `multiple`."
        yield "several_keys", f"{name} takes one answer but has several right ones.", hint


def _script(scene: Scene, lesson: Lesson) -> Iterator[tuple[str, Flaw]]:
    board = Board()
    for index, action in enumerate(scene.actions):
        flaws = [*_performer(action, lesson), *_reference(action, scene, board)]
        board = board.after(action)
        if action.type.startswith("wb_draw"):
            flaws += _placing(board)
        yield from ((f"actions/{index}", flaw) for flaw in flaws)


def _performer(action: AnyAction, lesson: Lesson) -> Iterator[Flaw]:
    if action.type == "speech" or action.type == "discussion":
        if action.agent_id and all(each.id != action.agent_id for each in lesson.cast):
            message = f"The cast has no agent {action.agent_id!r}."
            yield "no_such_agent", message, "Name one of the cast, or nobody for the teacher."
    elif any(role_of(it) == "teacher" and action.type not in allowed(it) for it in lesson.cast):
        hint = "Remove it, or add it to the teacher's `allowedActions`."
        yield "not_allowed", f"The teacher may not use {action.type}.", hint


def _reference(action: AnyAction, scene: Scene, board: Board) -> Iterator[Flaw]:
    elements = scene.slide.elements if scene.type == "slide" else []
    widget = scene.widget if scene.type == "interactive" else None
    match action.type:
        case "spotlight" | "laser":
            named, known = action.element_id, [it.id for it in elements]
        case "play_video":
            named, known = action.element_id, [it.id for it in elements if it.type == "video"]
        case "wb_delete" | "wb_edit_code":
            named, known = action.element_id, [name_of(it) for it in board.drawings]
        case "widget_highlight" | "widget_annotation" | "widget_reveal":
            # In a generated page, any CSS selector may be a target.
            anything = [action.target] if widget and widget.kind == "html" else []
            named, known = action.target, anything + (targets(widget) if widget else [])
        case _:
            return
    if named not in known:
        message = f"The action {action.type} names {named!r}, which is not there."
        yield "no_such_element", message, "Name something that the scene shows, or remove it."


def _placing(board: Board) -> Iterator[Flaw]:
    """Of the newest drawing."""
    *earlier, newest = board.drawings
    for name in clipped(Board.model_construct(drawings=[newest])):
        yield "off_canvas", f"The drawing {name!r} reaches past the board's edge.", _PLACE_HINT
    pairs = (Board.model_construct(drawings=[each, newest]) for each in earlier)
    for over, under, _ in islice(chain.from_iterable(map(overlaps, pairs)), 1):
        yield "overlap", f"The drawing {over!r} covers {under!r}.", _PLACE_HINT
