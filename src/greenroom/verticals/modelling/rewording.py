"""The one line, or the few options, that a small model rewrites when words only describe them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import create_model

from greenroom.models.llm import Llm, Prompt
from greenroom.verticals.form.document import Question
from greenroom.verticals.modelling import drafts, edits
from greenroom.verticals.modelling.edits import AnyField, words_of
from greenroom.verticals.modelling.revising import Doc, Edit, check_unedited

_TEXTS = {
    "description": r"\b(?:description|intro)|描述|说明",
    "thanks": r"\bthank|感谢",
    "submit_label": r"\bbutton|按钮",
    "title": r"\btitle|^the (?:form|app)$|标题",
}
_OPTIONS = r"\b(?:options|choices)\b|选项"
_HELP = r"\b(?:hint|help|explanation)\b|提示"
_OTHER_CHANGE = r"^(?:drop|remove|delete|move|add|only|rename .+ to)\b|删|去掉|移|添加|才"


def _says(cue: str, words: str) -> bool:
    return bool(re.search(cue, words, re.IGNORECASE))


def text_key(document: Doc, words: str) -> str | None:
    """The attribute of the document that they speak of."""
    keys = (key for key, cue in _TEXTS.items() if _says(cue, words))
    return next((key for key in keys if hasattr(document, key)), None)


def describes(words: str) -> bool:
    """In "change it to be friendlier", the new words are not given."""
    return bool(re.match(r"(?:an?|be|ask|something|more) |更", words))


def is_rewording(clause: str) -> bool:
    return _says(f"{_OPTIONS}|{_HELP}", clause) or not _says(_OTHER_CHANGE, clause)


async def reword_text(document: Doc, key: str, clause: str, llm: Llm) -> Edit:
    shown = getattr(document, key)
    words = await _reworded(document, key.removesuffix("_label"), shown, clause, llm)

    def edit(draft: Doc) -> None:
        check_unedited(shown, getattr(draft, key))
        setattr(draft, key, words)

    return edit


async def reword_field(
    document: Doc, field: AnyField, clause: str, llm: Llm
) -> Callable[[AnyField], None]:
    if _says(_OPTIONS, clause):
        asked = f"{words_of(field)} ({clause})"
        labels = await drafts.suggest_options(asked, document.title, document.language, llm)
        adds = field.options and _says(r"\b(?:add|more)\b|加|更多", clause)
        return partial(edits.offer if adds else edits.set_options, labels=labels)
    if isinstance(field, Question) and _says(_HELP, clause):
        asked = f"{clause} (the question is: {field.label})"
        return partial(
            edits.explain, words=await _reworded(document, "hint", field.help, asked, llm)
        )
    words = await _reworded(document, "question", words_of(field), clause, llm)
    return partial(edits.rename, words=drafts.line(words))


async def _reworded(document: Doc, what: str, now: str, clause: str, llm: Llm) -> str:
    context = [f"Form: {document.title}", drafts.write_in(document.language)]
    task = f"The {what} is now: {now}\nWrite the new {what}. Request: {clause}"
    fields: dict[str, Any] = {f"new_{what}": str}
    prompt = Prompt("You reword one line of a form, as JSON. Be brief.", context, task)
    schema = create_model("Rewording", **fields)
    wrote = await llm.fill(schema, prompt, max_tokens=drafts.SHORT_TOKENS)
    return drafts.line(dict(wrote)[f"new_{what}"], drafts.SENTENCE_CHARS) or now
