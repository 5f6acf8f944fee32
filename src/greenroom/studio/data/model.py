"""The data model (`aml`). Ids are permanent; names and labels may change."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, FiniteFloat, StringConstraints, model_validator

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.core.wire import Text, Wire

FieldType = Literal[
    "text",
    "longtext",
    "email",
    "url",
    "phone",
    "integer",
    "number",
    "boolean",
    "date",
    "datetime",
    "choice",
    "multichoice",
    "ref",
]
TEXT_TYPES = ("text", "longtext", "email", "url", "phone")
CHOICE_TYPES = ("choice", "multichoice")
SAFE_INTEGER = 2**53 - 1
"""The largest that JavaScript holds exactly."""

Audience = Literal["editor", "creator", "member", "anyone"]
"""Narrowest first. Editors may build in the room; members are all of its people."""
Action = Literal["read", "create", "update", "delete"]
AUDIENCES: tuple[Audience, ...] = get_args(Audience)
ACTIONS: tuple[Action, ...] = get_args(Action)

SERVER_FIELDS = ("id", "createdAt", "updatedAt", "createdBy", "modelVersion")

Id = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,64}$")]
Label = Annotated[Text, StringConstraints(max_length=limits.LABEL_CHARS.most)]


class Strict(Wire):
    """An unknown key is a mistake. Validators are built at first use, to keep launch quick."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


def refuse_repeats(what: str, values: Iterable[str]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise ValueError(f"the {what} “{value}” is used twice")


def is_reserved(name: str) -> bool:
    return name.casefold() in (each.casefold() for each in SERVER_FIELDS)


class Option(Strict):
    id: Id
    label: Label


class DataField(Strict):
    id: Id
    name: Name
    """Its key in values and rows, and its heading in exports."""
    type: FieldType
    label: Label = ""
    required: bool = False
    unique: bool = False
    default: Any = None
    min: FiniteFloat | Text | None = None
    """A number's value, a text's length, a count of choices, or an ISO date or time."""
    max: FiniteFloat | Text | None = None
    options: list[Option] = Field(default=[], max_length=limits.FIELD_OPTIONS.most)
    to: Id | None = None
    """The id, or else the name, of the entity that a `ref` points to."""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if is_reserved(self.name):
            raise ValueError(f"the server sets “{self.name}”: choose another name")
        if bool(self.options) != (self.type in CHOICE_TYPES):
            raise ValueError("choice and multichoice need options, and other types take none")
        if (self.to is not None) != (self.type == "ref"):
            raise ValueError("a ref needs `to`, and other types take none")
        if self.unique and self.type == "multichoice":
            raise ValueError("a multichoice cannot be unique")
        refuse_repeats("option id", (option.id for option in self.options))
        return self


class Access(Strict):
    read: Audience = "editor"
    create: Audience = "editor"
    update: Audience = "editor"
    delete: Audience = "editor"


class Entity(Strict):
    id: Id
    name: Name
    label: Label = ""
    access: Access = Field(default_factory=Access)
    once: bool = False
    """Each person may have one row for the same referenced rows, as with votes."""
    fields: list[DataField] = Field(default=[], max_length=limits.ENTITY_FIELDS.most)

    @model_validator(mode="after")
    def _distinct_fields(self) -> Self:
        refuse_repeats("field id", (field.id for field in self.fields))
        refuse_repeats("field name", (field.name for field in self.fields))
        return self


class DataModel(Strict):
    entities: list[Entity] = Field(default=[], max_length=limits.MODEL_ENTITIES.most)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        """Afterwards every `to` is an id, so that renaming its entity breaks nothing."""
        refuse_repeats("entity id", (entity.id for entity in self.entities))
        refuse_repeats("entity name", (entity.name for entity in self.entities))
        ids = {each.name: each.id for each in self.entities}
        ids |= {each.id: each.id for each in self.entities}
        for field in (field for entity in self.entities for field in entity.fields):
            if field.to is not None:
                if field.to not in ids:
                    raise ValueError(f"“{field.name}” refers to “{field.to}”, which is no entity")
                field.to = ids[field.to]
        return self
