"""Where an artifact's rows are: ids mapped to generated table and column names.

No text of a person's or a model's ever enters SQL. Nothing leaves the catalog: it is archived.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa

from greenroom.store.database import Transaction
from greenroom.store.tables.collecting import catalogs
from greenroom.studio.data.model import (
    ACTIONS,
    TEXT_TYPES,
    Access,
    Action,
    Audience,
    DataField,
    Entity,
    FieldType,
    Option,
    Strict,
)

SQL_TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    **dict.fromkeys((*TEXT_TYPES, "choice"), sa.Text()),
    "integer": sa.BigInteger(),
    "number": sa.Double(),
    "boolean": sa.Boolean(),
    "date": sa.Date(),
    "datetime": sa.DateTime(),  # In UTC and without a zone, since SQLite discards offsets.
    "multichoice": sa.JSON(none_as_null=True),
    "ref": sa.Integer(),
}


class Column(Strict):
    name: str
    type: FieldType
    to: str | None = None


class StoredField(Strict):
    spec: DataField
    """As the model last had it."""
    column: Column
    former: list[Column] = []
    """Those of its earlier types, oldest first."""
    labels: dict[str, str] = {}
    """Of every option that it ever had, by id."""
    aliases: list[str] = []
    archived: bool = False
    readers: Audience = "editor"
    """Who could read it until it was archived."""

    def held_in(self, column: Column) -> DataField:
        """The field as one of its columns holds it, with every option that it ever had."""
        options = [Option(id=option, label=label) for option, label in self.labels.items()]
        shape = {"type": column.type, "to": column.to, "options": options}
        return self.spec.model_copy(update=shape)


class StoredEntity(Strict):
    spec: Entity
    """As the model last had it, without its fields."""
    table_name: str
    access: Access
    """In force. It is narrower than the model's while a widening waits for a person."""
    fields: list[StoredField] = []
    """In the model's order, and then the archived."""
    aliases: list[str] = []
    archived: bool = False

    @property
    def live_fields(self) -> list[StoredField]:
        return [field for field in self.fields if not field.archived]

    @property
    def title_field(self) -> StoredField | None:
        """What stands for a row where another refers to it."""
        return next((field for field in self.live_fields if field.spec.type in TEXT_TYPES), None)

    @property
    def columns(self) -> list[Column]:
        return [column for field in self.fields for column in (*field.former, field.column)]

    @property
    def table(self) -> sa.Table:
        return self.table_of(self.columns)

    def table_of(self, columns: Sequence[Column]) -> sa.Table:
        return _table(self.table_name, tuple((each.name, each.type) for each in columns))

    def field(self, name: str) -> StoredField | None:
        """The live field with this name; else with this former name; else with this id."""
        return _called(self.live_fields, name)


class Widening(Strict):
    entity: str
    action: Action
    audience: Audience


class Catalog(Strict):
    entities: list[StoredEntity] = []
    first_published: int = 0
    """The artifact's version at that time. No visitor saw an earlier one."""

    @property
    def held(self) -> list[Widening]:
        """What the model asks for, and no person has granted."""
        return [
            Widening(entity=entity.spec.name, action=action, audience=audience)
            for entity in self.live_entities
            for action in ACTIONS
            if (audience := getattr(entity.spec.access, action)) != getattr(entity.access, action)
        ]

    @property
    def live_entities(self) -> list[StoredEntity]:
        return [entity for entity in self.entities if not entity.archived]

    def entity(self, name: str) -> StoredEntity | None:
        """As `StoredEntity.field`."""
        return _called(self.live_entities, name)

    def by_id(self, entity_id: str) -> StoredEntity:
        """Also an archived one."""
        return next(each for each in self.entities if each.spec.id == entity_id)


Stored = TypeVar("Stored", StoredField, StoredEntity)


def load(tx: Transaction, artifact_id: str) -> Catalog:
    query = sa.select(catalogs.c.catalog).where(catalogs.c.artifact_id == artifact_id)
    return Catalog.model_validate(tx.scalar(query) or {})


def save(tx: Transaction, artifact_id: str, catalog: Catalog) -> None:
    tx.execute(catalogs.delete().where(catalogs.c.artifact_id == artifact_id))
    tx.execute(catalogs.insert().values(artifact_id=artifact_id, catalog=catalog.json_value()))


def _called(things: Sequence[Stored], name: str) -> Stored | None:
    known = {each.spec.id: each for each in things}
    known |= {alias: each for each in things for alias in each.aliases}
    known |= {each.spec.name: each for each in things}
    return known.get(name)


@lru_cache(maxsize=256)  # The same object each time, or SQLAlchemy compiles every query anew.
def _table(name: str, columns: tuple[tuple[str, str], ...]) -> sa.Table:
    return sa.Table(
        name,
        sa.MetaData(),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("updated_at", sa.DateTime, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("model_version", sa.Integer, nullable=False),
        # What makes a repeated `create` add nothing.
        sa.Column("key", sa.Text, unique=True),
        *(sa.Column(column, SQL_TYPES[kind]) for column, kind in columns),
        sqlite_autoincrement=True,  # The id of a deleted row is never given again.
    )
