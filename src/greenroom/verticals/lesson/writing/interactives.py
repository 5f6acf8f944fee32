"""Writing an interactive scene: its widget, and the teacher's demonstration of it."""

import json
import math
from typing import Literal

from pydantic import BaseModel, JsonValue

from greenroom.core import actions
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import InteractiveScene, Scene
from greenroom.verticals.lesson.widgets.drafts import read_widget, widget_form
from greenroom.verticals.lesson.widgets.kinds import Widget, WidgetKind
from greenroom.verticals.lesson.widgets.parts import OPERATING, targets
from greenroom.verticals.lesson.writing.commission import Commission, Draft, Finish
from greenroom.verticals.lesson.writing.short_plans import built_in_widget
from greenroom.verticals.lesson.writing.wording import line, say


class Move(BaseModel):
    does: Literal["highlight", "set", "annotate", "reveal"]
    target: str
    value: str
    teacher_says: str


def _form(kind: WidgetKind, small: bool) -> Form:
    widget = widget_form(kind, small)
    fields = {"teacher_begins": str, **widget.fields}
    asks = f"The teacher begins with one sentence on why we try this. Give {widget.asks}"
    if not small:
        fields["demonstration"] = several(Move, 1, 6)
        asks += (
            f"\n{OPERATING[kind]}\nThe teacher demonstrates in 1 to 3 moves, speaking after each, "
            "and leaves the rest to the learner. A move's value is the new value of the slider or "
            "input that it sets, or a few words to annotate with; else it is empty"
        )
    return Form(
        f"{asks}.\nEnd with one sentence that tells the learner what to do.",
        fields | {"now_you_try": str},
    )


async def write_interactive(commission: Commission, kind: WidgetKind) -> Finish:
    if kind == "html" and commission.small:
        kind = built_in_widget(f"{commission.scene.title} {commission.scene.description}")
    draft = await commission.fill("InteractiveScene", _form(kind, commission.small))
    widget = read_widget(kind, dict(draft.wrote))

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        if widget is None:
            return commission.fallback(scene, lesson)
        script = [*say(draft["teacher_begins"]), *_shown(draft, widget), *say(draft["now_you_try"])]
        return InteractiveScene(
            **commission.ready(scene, draft, script),
            widget_kind=kind,
            instructions=line(draft["now_you_try"]),
            widget=widget,
        )

    return finish


def _shown(draft: Draft, widget: Widget) -> list[actions.AnyAction]:
    """If the model made no move that can be made, code adds one."""
    script: list[actions.AnyAction] = []
    for move in draft.get("demonstration", ()):
        script += [*_moved(move, widget), *say(move.teacher_says)]
    moved = any(action.type != "speech" for action in script)
    return script if moved else [*_first_move(widget), *script]


def _moved(move: Move, widget: Widget) -> list[actions.AnyAction]:
    target, words = move.target.strip().removeprefix("#"), line(move.value)
    if target not in targets(widget):
        return []
    if move.does == "reveal":
        return [actions.RevealWidget(target=target)]
    if move.does == "annotate" and words:
        return [actions.AnnotateWidget(target=target, content=words)]
    lit = actions.HighlightWidget(target=target)
    if move.does == "set" and words and widget.kind in ("plot", "html"):
        return [lit, actions.SetWidgetState(state={target: _value(words)})]
    return [lit]


def _value(text: str) -> JsonValue:
    try:
        value = json.loads(text)
        return value if isinstance(value, int | float) and math.isfinite(value) else text
    except (ValueError, OverflowError, RecursionError):
        return text


def _first_move(widget: Widget) -> list[actions.AnyAction]:
    match widget.kind:
        case "html":
            return []
        case "plot" if widget.sliders:
            slider = widget.sliders[0]
            far = max(slider.min, slider.max, key=lambda end: abs(end - slider.value))
            state: dict[str, JsonValue] = {slider.name: slider.value / 2 + far / 2}
            return [
                actions.HighlightWidget(target=slider.name),
                actions.SetWidgetState(state=state),
            ]
        case "plot":
            return [actions.HighlightWidget(target="curve")]
    first = targets(widget)[0]
    return [actions.HighlightWidget(target=first), actions.RevealWidget(target=first)]
