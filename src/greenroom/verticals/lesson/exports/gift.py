"""A lesson's quizzes in GIFT, the text format in which Moodle imports questions."""

import html
import re

from greenroom.core.errors import Invalid
from greenroom.studio.vertical import Exported
from greenroom.verticals.canvas.elements import Run
from greenroom.verticals.canvas.markup import to_plain, to_runs
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.quiz import Question


def export_gift(lesson: Lesson) -> Exported:
    entries, warnings = [], []
    for scene in lesson.scenes:
        for number, question in enumerate(scene.questions if scene.type == "quiz" else [], 1):
            name = f"{to_plain(scene.title)} {number}".strip()
            if (answers := _answers(question)) is None:
                warnings.append(f"“{name}” was left out: it needs two options and a key.")
                continue
            lines = "".join(f"\n\t{line}" for line in [*answers, *_feedback(question)])
            title = _escaped(" ".join(name.split()))
            entries.append(f"::{title}::[html]{_text(question.question)} {{{lines}\n}}\n")
    if not entries:
        hint = "Add a quiz to the lesson. A guest's copy has no keys."
        raise Invalid("no_questions", "There is no question to export.", hint)
    return Exported("\n".join(entries).encode(), "text/plain; charset=utf-8", warnings)


def _answers(question: Question) -> list[str] | None:
    """A short answer has none, which makes it an essay: GIFT's own kind needs the exact words."""
    if question.type == "short_answer":
        return []
    keys = sum(option.id in question.answer for option in question.options)
    if not keys or len(question.options) < 2:
        return None
    right, wrong = "=", "~"
    if question.type == "multiple":
        # Any wrong choice cancels the rest, which is as near as GIFT comes to the exact set.
        right, wrong = f"~%{round(100 / keys, 5):.7g}%", "~%-100%"
    return [(right if o.id in question.answer else wrong) + _text(o.text) for o in question.options]


def _feedback(question: Question) -> list[str]:
    model_answer = question.answer if question.type == "short_answer" else []
    text = "\n".join(filter(None, [*model_answer, question.explanation]))
    return [f"####{_text(text)}"] if text else []


def _text(markup: str) -> str:
    page = re.sub(r"\s*[\r\n]\s*", "<br>", "".join(map(_html, to_runs(markup.strip()))))
    # At the start, `%` would begin a weight and `[` a format.
    return _escaped(re.sub(r"^[%\[]", lambda sign: f"&#{ord(sign[0])};", page))


def _html(run: Run) -> str:
    text = html.escape(run.text, quote=False)
    text = rf"\({text}\)" if run.math else text
    return f"<b>{text}</b>" if run.bold else text


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text)
