"""Writing an interactive scene: its widget, and the teacher's demonstration of it."""

import json
import math
from typing import Literal

from pydantic import BaseModel, JsonValue

from greenroom.core import actions
from greenroom.core.phrase import Phrase
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.scenes import InteractiveScene, Scene
from greenroom.verticals.lesson.widgets.drafts import read_widget, widget_form
from greenroom.verticals.lesson.widgets.kinds import Widget, WidgetKind
from greenroom.verticals.lesson.widgets.parts import OPERATING, targets
from greenroom.verticals.lesson.writing.commission import Commission, Draft, Finish, keyed
from greenroom.verticals.lesson.writing.short_plans import built_in_widget
from greenroom.verticals.lesson.writing.wording import OWN_LANGUAGES, curtailed, line, say, worded

# A small model does not know how a widget is worked, and sends the learner to ask their friends.
_INSTRUCTIONS: dict[WidgetKind, Phrase] = {
    "plot": Phrase("Move the sliders, and watch the curve.", "拖动滑块，看看曲线怎样变化。"),
    "ordering": Phrase("Put the steps in order.", "请把这些步骤按顺序排好。"),
    "matching": Phrase("Match each term with its meaning.", "请把每个词和它的意思配成一对。"),
    "cards": Phrase("Think of the answer, then turn the card.", "先想一想答案，再翻开卡片。"),
}


class Move(BaseModel):
    does: Literal["highlight", "set", "annotate", "reveal"]
    target: str
    value: str
    teacher_says: str


def _form(kind: WidgetKind, small: bool, instructed: bool) -> Form:
    """With `instructed`, code tells the learner what to do."""
    widget = widget_form(kind, small)
    begins = keyed(str, "now_let_us_practise") if small else str
    fields = {"teacher_begins": begins, **widget.fields}
    asks = [f"The teacher begins with one short sentence to the class. Give {widget.asks}."]
    if not small:
        fields["demonstration"] = several(Move, 1, 6)
        asks.append(
            f"{OPERATING[kind]}\nThe teacher demonstrates in 1 to 3 moves, speaking after each, "
            "and leaves the rest to the learner. A move's value is the new value of the slider or "
            "input that it sets, or a few words to annotate with; else it is empty."
        )
    if not instructed:
        fields["now_you_try"] = str
        asks.append("End with one sentence that tells the learner what to do.")
    return Form("\n".join(asks), fields)


async def write_interactive(commission: Commission, kind: WidgetKind) -> Finish:
    if kind == "html" and commission.small:
        kind = built_in_widget(f"{commission.scene.title} {commission.scene.description}")
    language = commission.lesson.language
    instructed = commission.small and language in OWN_LANGUAGES
    draft = await commission.fill("InteractiveScene", _form(kind, commission.small, instructed))
    task = worded(_INSTRUCTIONS[kind], language, "") if instructed else draft["now_you_try"]
    widget = read_widget(kind, dict(draft.wrote))
    opening = curtailed(draft["teacher_begins"]) if commission.small else draft["teacher_begins"]

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        if widget is None:
            return commission.fallback(scene, lesson)
        script = [*say(opening), *_shown(draft, widget), *say(task)]
        return InteractiveScene(
            **commission.ready(scene, draft, script),
            widget_kind=kind,
            instructions=line(task),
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
