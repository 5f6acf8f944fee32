"""An artifact's tables as one caller finds them: which there are, and what the caller may do."""

from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from greenroom.access.permissions import Right, may
from greenroom.core.errors import Conflict, Forbidden, Invalid
from greenroom.core.records import Delegate, Person, Publication
from greenroom.core.wire import Json
from greenroom.store.database import Transaction
from greenroom.store.tables import artifacts, rooms
from greenroom.store.tables.collecting import catalogs
from greenroom.studio.artifacts import no_such_artifact
from greenroom.studio.data import faults
from greenroom.studio.data.catalog import Catalog, StoredEntity
from greenroom.studio.data.model import Action
from greenroom.studio.documents import Rejected
from greenroom.studio.registry import Verticals
from greenroom.studio.vertical import Manifest, Vertical

Extent = Literal["all", "own"]
Rank = Literal["editor", "member", "anyone"]


@dataclass(frozen=True)
class Asker:
    id: str
    """The `createdBy` of their rows."""
    rank: Rank
    trying: bool = False
    """An editor in the frame: a plain member, who may also write to a draft."""
    delegated: bool = False
    """An agent. It reads strangers' text, and rows have no history, so it alters only what a
    plain member may."""

    @classmethod
    def of(cls, person: Person, *, framed: bool = False) -> "Asker":
        """For a person in their role in the artifact's room."""
        editor = may(person, Right.BUILD)
        rank: Rank = "editor" if editor and not framed else "member"
        return cls(person.id, rank, editor and framed, isinstance(person, Delegate))

    def extent(self, entity: StoredEntity, action: Action) -> Extent | None:
        audience = getattr(entity.access, action)
        rank = "member" if self.delegated and action in ("update", "delete") else self.rank
        if rank == "editor" or audience in ("anyone", rank):
            return "all"
        if audience != "creator":
            return None
        if action == "create":  # There is no row yet to be the creator of.
            return "all" if self.rank == "member" else None
        return "own"

    def reaches(self, entity: StoredEntity, action: Action, row: Json) -> bool:
        extent = self.extent(entity, action)
        return extent == "all" or (extent == "own" and row["created_by"] == self.id)


@dataclass(frozen=True, kw_only=True)
class Rows:
    """Enough to read with."""

    tx: Transaction
    catalog: Catalog
    asker: Asker

    def require(self, entity: StoredEntity, action: Action) -> None:
        if not self.asker.extent(entity, action):
            message = f"You may not {action} rows of {faults.quoted(entity.spec.name)}."
            raise Forbidden("forbidden", message, "An editor can widen its access.")

    def within(
        self, entity: StoredEntity, action: Action, table: sa.FromClause
    ) -> sa.ColumnElement[bool]:
        """Holds for the rows that the asker may do this to."""
        extent = self.asker.extent(entity, action)
        if extent == "own":
            return table.c.created_by == self.asker.id
        return sa.true() if extent else sa.false()


@dataclass(frozen=True, kw_only=True)
class Ledger(Rows):
    artifact_id: str
    room_id: str
    vertical: Vertical[Any]
    version: int
    state: Publication

    @property
    def opens(self) -> bool:
        return self.vertical.manifest.opens

    def entity(self, name: str | None) -> StoredEntity:
        """Without a name, the only one; or else the first, where a form also has lists."""
        live = self.catalog.live_entities
        names = (each.spec.name for each in live if self.actions(each))
        if name is not None:
            if found := self.catalog.entity(name):
                return found
            raise Rejected(faults.unknown("entity", name, names, "/entity"))
        if len(live) == 1 or (live and self.opens):
            return live[0]
        message = "Name the entity." if live else "It has no entities yet."
        raise faults.refuse("no_entity", message, faults.one_of(names), "/entity")

    def actions(self, entity: StoredEntity) -> dict[Action, Extent]:
        """Those that are allowed now."""
        writes: list[Action] = [] if self.shut else ["create", "update", "delete"]
        extents = ((each, self.asker.extent(entity, each)) for each in ("read", *writes))
        return {action: extent for action, extent in extents if extent}

    @property
    def shut(self) -> bool:
        waiting = self.state == "draft" and self.opens and not self.asker.trying
        return self.asker.rank != "editor" and (waiting or self.state == "closed")

    def require_open(self) -> None:
        if self.shut and self.state == "closed":
            raise Conflict("closed", "This is closed, and takes no more answers or changes.")
        if self.shut:
            raise Conflict("not_open", "This is still a draft.", "An editor can /publish it.")


_STATE = sa.case((rooms.c.archived, "closed"), else_=artifacts.c.publication)
_STANDING = (
    sa.select(*artifacts.c["room_id", "vertical", "version"], _STATE.label("state"))
    .add_columns(sa.cast(catalogs.c.catalog, sa.Text).label("catalog"))
    .join_from(artifacts, rooms, rooms.c.id == artifacts.c.room_id)
    .outerjoin(catalogs, catalogs.c.artifact_id == artifacts.c.id)
    .where(artifacts.c.id == sa.bindparam("id"))
)


def open_ledger(
    tx: Transaction, verticals: Verticals, artifact_id: str, *, writing: bool
) -> Ledger:
    """For nobody yet. Its catalog, version and state stay so until the transaction ends."""
    hold(tx, artifact_id, writing=writing)
    standing = tx.execute(_STANDING, {"id": artifact_id}).first()
    if standing is None:
        raise no_such_artifact()
    return Ledger(
        tx=tx,
        artifact_id=artifact_id,
        room_id=standing.room_id,
        vertical=verticals[standing.vertical],
        version=standing.version,
        state=standing.state,
        catalog=Catalog.model_validate_json(standing.catalog or "{}"),
        asker=Asker("", "anyone"),
    )


def state_of(tx: Transaction, artifact_id: str) -> Publication:
    """As callers find it: in an archived room, closed."""
    state: Publication = tx.execute(_STANDING, {"id": artifact_id}).one().state
    return state


def hold(tx: Transaction, artifact_id: str, *, writing: bool) -> None:
    """Keep out a migration, which locks the room `FOR UPDATE`; and for a writer, other writers.

    SQLite has one connection, and so one transaction at a time.
    """
    if tx.dialect.name != "sqlite":
        room_id = sa.select(artifacts.c.room_id).where(artifacts.c.id == artifact_id)
        room = sa.select(rooms.c.id).where(rooms.c.id == room_id.scalar_subquery())
        tx.execute(room.with_for_update(read=not writing, key_share=True))


def require_collects(manifest: Manifest[Any]) -> None:
    if not manifest.collects:
        raise Invalid("no_data", f"A {manifest.name} artifact collects no data.", "Try /form.")
