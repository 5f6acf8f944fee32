"""A form: its questions in order, and how it looks."""

from typing import Any, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.core.wire import Text
from greenroom.studio.data.model import FieldType, Id, Label, Option, Strict
from greenroom.verticals.form.rules import form_faults, question_faults
from greenroom.verticals.looks import Look
from greenroom.verticals.modelling.faults import refuse
from greenroom.verticals.modelling.naming import fields_with_ids

ANSWERS = "answers"
"""The id and the name of the entity that holds a form's answers."""


class Condition(Strict):
    """Never met while its own question is hidden or unanswered. Not ticking a box answers no."""

    field: Id
    """An earlier question."""
    op: Literal["eq", "ne", "lt", "lte", "gt", "gte", "contains", "answered"] = "eq"
    value: Any = None
    """For a choice, an option's id."""


class Question(Strict):
    """A `section` is a heading for what follows it; hiding it hides them, up to the next."""

    id: Id
    type: FieldType | Literal["rating", "section"]
    label: Label
    name: Name | None = None
    """Its key in rows and its heading in exports. Without it, the label."""
    help: Label = ""
    required: bool = False
    unique: bool = False
    default: Any = None
    min: FiniteFloat | Text | None = None
    max: FiniteFloat | Text | None = None
    """A rating goes from 1 to this, by default 5."""
    options: list[Option] = Field(default=[], max_length=limits.FIELD_OPTIONS.most)
    to: Id | None = None
    """The list that a `ref` picks from."""
    show_if: Condition | None = None

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        refuse(question_faults(self))
        return self


class PickList(Strict):
    """An entity with one text field, `label`, whose rows editors keep and anyone may read."""

    id: Id
    name: Name


class Form(Strict):
    title: Label = ""
    description: Label = ""
    language: Name = "en"
    look: Look = Field(default_factory=Look)
    fields: list[Question] = Field(default=[], max_length=limits.ENTITY_FIELDS.most)
    lists: list[PickList] = Field(default=[], max_length=limits.MODEL_ENTITIES.most - 1)
    submit_label: Label = ""
    thanks: Label = ""
    """Shown once an answer is stored."""

    _identified = model_validator(mode="before")(fields_with_ids)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        refuse(form_faults(self, ANSWERS))
        return self

    @property
    def questions(self) -> list[Question]:
        """Without the sections."""
        return [each for each in self.fields if each.type != "section"]
