"""What a capable model's changes to a form and to an app have in common."""

from collections.abc import Mapping
from typing import Any, get_args

from greenroom.core import limits
from greenroom.core.wire import Json
from greenroom.studio.data.model import CHOICE_TYPES, Option, Strict
from greenroom.verticals.app.document import Blueprint
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.form.document import Form
from greenroom.verticals.looks import MOODS
from greenroom.verticals.modelling import drafts, edits
from greenroom.verticals.modelling.edits import AnyField
from greenroom.verticals.modelling.kinds import Kind
from greenroom.verticals.modelling.naming import fresh_id
from greenroom.verticals.modelling.restyling import STYLES, emoji_in, restyle
from greenroom.verticals.modelling.revising import check_unedited
from greenroom.verticals.slides import languages
from greenroom.verticals.slides.restyling import COLORS

KEEP, NEW = "keep", "new"
OPTIONS = "An option's `was` is its present label, or empty if it is a different option."
REST = (
    f'For the other keys answer "{KEEP}", unless the request changes them. `language` changes only '
    f"with a translation.\nStyles:\n{STYLES}"
)


class WrittenOption(Strict):
    label: str
    was: str


def field_keys(*more_types: str) -> dict[str, Any]:
    return {
        "label": str,
        "type": one_of(*get_args(Kind), *more_types),
        "options": several(WrittenOption, 0, limits.FIELD_OPTIONS.most),
        "required": bool,
    }


def rest_keys() -> dict[str, Any]:
    return {
        "style": one_of(KEEP, *MOODS),
        "colour": one_of(KEEP, *COLORS),
        "emoji": str,
        "language": one_of(KEEP, *languages.TAGS),
    }


def facts(field: AnyField) -> Json:
    options = {"options": [option.label for option in field.options]} if field.options else {}
    words, kind = edits.words_of(field), edits.kind_of(field)
    return {"label": words, "type": kind, "required": field.required} | options


def apply_field(field: AnyField, wrote: Json) -> None:
    """A section stays one, and only a person makes a `ref` of a question."""
    words = edits.words_of(field)
    if (label := drafts.kept(words, wrote["label"])) not in ("", words):
        edits.rename(field, label)
    if field.type == "section":
        return
    field.required = wrote["required"]
    if wrote["type"] in get_args(Kind):
        options = _options(wrote["options"], field.options) if wrote["type"] in CHOICE_TYPES else []
        edits.retype(field, wrote["type"], options)


def _options(written: list[WrittenOption], old: list[Option]) -> list[Option]:
    """An unchanged label has first claim on its id."""
    labels = {each.label for each in written}
    unchanged = {each.label: each for each in old if each.label in labels}
    free = {each.label: each.id for each in old if each.label not in labels}
    options: dict[str, Option] = {}
    for each in written:
        if each.label in unchanged:
            options[each.label] = unchanged[each.label]
        elif (label := drafts.line(each.label)) and label not in options | unchanged:
            options[label] = Option(id=free.pop(each.was, None) or fresh_id("o"), label=label)
    return list(options.values())


def apply_rest(
    draft: Form | Blueprint, shown: Form | Blueprint, wrote: Json, texts: Mapping[str, str]
) -> None:
    """`texts` has, by attribute, the key that the model wrote it under."""
    for key, name in texts.items():
        was = getattr(shown, key)
        words = drafts.kept(was, wrote[name], drafts.SENTENCE_CHARS)
        if wrote[name] != KEEP and words not in ("", was):
            check_unedited(was, getattr(draft, key))
            setattr(draft, key, words)
    accent = COLORS[wrote["colour"]][1] if wrote["colour"] in COLORS else None
    restyle(draft.look, wrote["style"], accent, emoji_in(wrote["emoji"]))
    draft.language = languages.TAGS.get(wrote["language"], draft.language)
