"""Changes to one field, made in place on a copy of its document. None touches its id."""

from collections.abc import Iterable

from greenroom.core.errors import Invalid
from greenroom.core.phrase import Phrase
from greenroom.studio.data.model import CHOICE_TYPES, TEXT_TYPES, DataField, Entity, Option
from greenroom.verticals.form.document import Question
from greenroom.verticals.modelling.drafts import options_of, spoken
from greenroom.verticals.modelling.faults import STARS, limit_faults
from greenroom.verticals.modelling.kinds import Kind

AnyField = Question | DataField


def refusal(code: str, message: Phrase, hint: Phrase | None, language: str) -> Invalid:
    return Invalid(code, message(spoken(language)), hint(spoken(language)) if hint else None)


def words_of(named: AnyField | Entity) -> str:
    return named.label or named.name or ""


def rename(named: AnyField | Entity, words: str) -> None:
    """A name that was chosen apart from the label is a key that renderers use, and stays."""
    if named.name and named.label in ("", named.name):
        named.name = words
    if named.label or not named.name:
        named.label = words


def explain(field: AnyField, words: str) -> None:
    if isinstance(field, Question):
        field.help = words


def kind_of(field: AnyField) -> str:
    starred = isinstance(field, DataField) and (field.min, field.max) == (1, STARS)
    return "rating" if starred and field.type == "integer" else field.type


def retype(field: AnyField, kind: Kind, options: list[Option]) -> None:
    """A choice without options stays as it is."""
    options = (options or field.options) if kind in CHOICE_TYPES else []
    if kind in CHOICE_TYPES and not options:
        return
    field.options = options
    if kind != kind_of(field):
        if not (kind in TEXT_TYPES and field.type in TEXT_TYPES):
            field.min = field.max = None
        field.to, field.unique = None, field.unique and kind != "multichoice"
        if kind != "rating":
            field.type = kind
        elif isinstance(field, Question):
            field.type = "rating"
        else:
            field.type, field.min, field.max = "integer", 1, STARS
    _drop_unfit_default(field)


def set_options(field: AnyField, labels: Iterable[str]) -> None:
    kind: Kind = "multichoice" if field.type == "multichoice" else "choice"
    retype(field, kind, options_of(labels, field.options))


def offer(field: AnyField, labels: Iterable[str]) -> None:
    known = {option.label.casefold() for option in field.options}
    field.options += [new for new in options_of(labels) if new.label.casefold() not in known]


def withdraw(field: AnyField, option_id: str) -> None:
    field.options = [option for option in field.options if option.id != option_id]
    _drop_unfit_default(field)


def relabel(field: AnyField, option_id: str, words: str) -> None:
    for option in field.options:
        if option.id == option_id:
            option.label = words


def _drop_unfit_default(field: AnyField) -> None:
    if any(limit_faults(field)):
        field.default = None
