"""The script of a slide: the teacher's explanation, the whiteboard, a classmate, a discussion.

Scenes are written at once and cannot see each other, so code decides which of them has what.
"""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, create_model

from greenroom.core.actions import AnyAction, CloseBoard, Discussion, OpenBoard
from greenroom.core.records import Persona
from greenroom.verticals.canvas.cleaning import clean_heading
from greenroom.verticals.canvas.drafts import Form, one_of, several
from greenroom.verticals.canvas.slide import LayoutName, Slide
from greenroom.verticals.lesson.writing import drawings, pointing
from greenroom.verticals.lesson.writing.commission import Commission, Draft, keyed
from greenroom.verticals.lesson.writing.wording import (
    REMOVE,
    capitalised,
    curtailed,
    line,
    mentions,
    say,
    sentences,
)

BOARD = r"whiteboard|\bboard\b|白板|板书"
CLASSMATE = r"classmate|\b(a|the) student\b|同学"
DISCUSSION = r"discuss|debate|讨论"
_DISCUSSION_EVERY = 6
# Asked for a list of explanations, a small model reads the slide out.
_PLAIN_TALK = ("in_simple_words", "everyday_example")
_OPENING_TALK = ("have_you_ever_wondered", "today_we_will_learn")

Step = create_model("Step", looks_at=one_of(*pointing.PLACES), teacher_says=str)


class Exchange(BaseModel):
    student_asks: str
    teacher_answers_briefly: str


class Note(BaseModel):
    key_term: str
    short_definition: str


@dataclass(frozen=True)
class Staging:
    """What a slide's script has besides the explanation."""

    opening: bool = False
    board: bool = False
    classmate: Persona | None = None
    discussion: bool = False
    optional: bool = False
    """The model may leave any of them out."""

    def form(self, small: bool) -> Form:
        parts = [self._explanation(small)]
        if self.classmate:
            parts.append(self._exchange(self.classmate, small))
        if self.board:
            parts.append(self._board(small))
        if self.discussion:
            parts.append(self._discussion(small))
        fields = {name: kind for part in parts for name, kind in part.fields.items()}
        return Form(" ".join(part.asks for part in parts), fields)

    def _explanation(self, small: bool) -> Form:
        # `read_draft` looks for the notes.
        key = "short_greeting" if self.opening else "teacher_begins"
        fields: dict[str, Any] = {"speaker_notes": keyed(str, key)}
        if small and self.opening:
            asks = "Greet the class in 4 words, ask a curious question, and say what we will learn."
            return Form(asks, fields | dict.fromkeys(_OPENING_TALK, str))
        if small:
            asks = "Then talk to the class: begin, say it in simple words, and give an example."
            return Form(asks, fields | dict.fromkeys(_PLAIN_TALK, str))
        asks = (
            "The teacher welcomes the class, then in two short steps arouses their curiosity with "
            "a puzzle or a surprise, and says what they will learn."
            if self.opening
            else "The teacher begins with one sentence that leads on from the scene before, then "
            "explains in 3 to 5 steps of two or three sentences. Each step looks at a part of the "
            "slide: its points, cards or columns count from point_1."
        )
        return Form(asks, fields | {"explanation": several(Step, 1, 12)})

    def _exchange(self, classmate: Persona, small: bool) -> Form:
        asks = (
            "A student asks one short question, and the teacher answers in one sentence."
            if small
            else f"Then the student {classmate.name} chips in, in character, with a doubt or a "
            "common mistake, and the teacher answers."
        )
        most = 3 if self.optional and not small else 1
        return Form(asks, {"exchanges": several(Exchange, int(not self.optional), most)})

    def _board(self, small: bool) -> Form:
        if small:
            return Form("Define one key term in under 12 words.", {"whiteboard_note": Note})
        asks = (
            "Then the teacher works through something that the slide lacks on the whiteboard, "
            "such as an example, a derivation or a comparison, in 2 to 4 strokes, speaking after "
            f"each. {drawings.ASKS}"
        )
        return Form(asks, {"whiteboard": several(drawings.Stroke, int(not self.optional), 8)})

    def _discussion(self, small: bool) -> Form:
        asks = "End with one short, open question for the class to discuss."
        unless = " Leave it empty for no discussion." * (self.optional and not small)
        return Form(asks + unless, {"what_if_question": str} if small else {"to_discuss": str})

    def script(self, draft: Draft, slide: Slide, small: bool) -> list[AnyAction]:
        def brief(text: str) -> str:
            return curtailed(text) if small else text

        actions: list[AnyAction] = [*say(brief(draft["speaker_notes"]))]
        steps = [
            (pointing.element_at(slide, step.looks_at), step.teacher_says)
            for step in draft.get("explanation", ())
        ]
        talk = (each for key in _PLAIN_TALK for each in sentences(brief(draft.get(key))))
        steps += [(pointing.element_about(slide, each), each) for each in talk]
        steps += [(None, draft.get(key)) for key in _OPENING_TALK]
        for target, text in steps:
            if speech := say(text):
                actions += [*pointing.point_at(target, actions), *speech]
        for exchange in draft.get("exchanges", ()):
            asked = say(exchange.student_asks, self.classmate)
            answered = say(brief(exchange.teacher_answers_briefly))
            actions += [*asked, *answered] if asked and answered else []
        return [*_unrepeated(actions), *_at_the_board(draft), *self._invitation(draft)]

    def _invitation(self, draft: Draft) -> list[AnyAction]:
        topic = line(draft.get("to_discuss") or draft.get("what_if_question"))
        first = self.classmate.id if self.classmate else None
        return [*say(topic), Discussion(topic=topic, agent_id=first)] if topic else []


def _unrepeated(actions: list[AnyAction]) -> list[AnyAction]:
    first = {it.text: it.id for it in reversed(actions) if it.type == "speech"}
    return [it for it in actions if it.type != "speech" or first[it.text] == it.id]


def _at_the_board(draft: Draft) -> list[AnyAction]:
    actions: list[AnyAction] = []
    for stroke in draft.get("whiteboard", ()):
        actions += [*drawings.drawn(stroke), *say(stroke.teacher_says)]
    if note := draft.get("whiteboard_note", None):
        term = capitalised(clean_heading(note.key_term))
        actions += [*drawings.headed(term), *drawings.written(capitalised(note.short_definition))]
        actions += say(f"{term}: {note.short_definition}")
    if all(action.type == "speech" for action in actions):
        return actions
    return [OpenBoard(), *actions, CloseBoard()]


def staging_for(commission: Commission, layout: LayoutName) -> Staging:
    lesson, scene, classmates = commission.lesson, commission.scene, commission.classmates
    teaching = [
        each.id
        for each in lesson.scenes
        if each.id == scene.id or (each.type == "slide" and each.slide.layout != "title")
    ]
    place = teaching.index(scene.id)
    classmate = classmates[place % len(classmates)] if classmates else None
    if commission.revising:
        return _restaging(commission, layout, classmate)
    if layout in ("title", "closing"):
        return Staging(opening=layout == "title")
    return Staging(
        board=place % 2 == 0 or layout in ("formula", "code"),
        classmate=classmate if place % 3 != 2 else None,
        discussion=(place - len(teaching) // 2) % _DISCUSSION_EVERY == 0,
    )


def _restaging(commission: Commission, layout: LayoutName, classmate: Persona | None) -> Staging:
    """What the script has, and what the request speaks of."""
    actions = commission.scene.actions
    spoke = {action.agent_id for action in actions if action.type == "speech"}
    speaker = next((each for each in commission.classmates if each.id in spoke), None)

    def wanted(cue: str, present: bool) -> bool:
        if commission.small and mentions(commission.request, cue):
            return not mentions(commission.request, REMOVE)
        return present or not commission.small

    kinds = {action.type for action in actions}
    return Staging(
        opening=layout == "title",
        board=wanted(BOARD, "wb_open" in kinds),
        classmate=(speaker or classmate) if wanted(CLASSMATE, bool(speaker)) else None,
        discussion=wanted(DISCUSSION, "discussion" in kinds),
        optional=not commission.small,
    )
