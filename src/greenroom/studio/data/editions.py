"""An artifact's data model as it was at one version: the one that a page's values were made for."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from greenroom.core.wire import Json
from greenroom.store.tables import snapshots
from greenroom.studio import artifacts
from greenroom.studio.data import faults
from greenroom.studio.data.ledger import Ledger
from greenroom.studio.data.model import DataModel, Entity
from greenroom.studio.vertical import Vertical


@dataclass(frozen=True)
class Edition:
    version: int
    vertical: Vertical[Any]
    document: Any
    model: DataModel

    def entity(self, name: str | None) -> Entity | None:
        """By name, or else by id. Without a name, the only one."""
        entities = self.model.entities
        if name is None:
            return entities[0] if len(entities) == 1 else None
        return next((each for each in entities if each.name == name), None) or self.by_id(name)

    def by_id(self, entity_id: str) -> Entity | None:
        return next((each for each in self.model.entities if each.id == entity_id), None)

    def hidden(self, entity_id: str, values: Json) -> Collection[str]:
        return self.vertical.hidden_fields(self.document, entity_id, values)


def edition_at(ledger: Ledger, version: int | None) -> Edition:
    """By default the newest. A visitor cannot have begun on one that was never published."""
    version = ledger.version if version is None else version
    oldest = ledger.catalog.first_published if ledger.asker.rank == "anyone" else 0
    if not max(1, oldest) <= version <= ledger.version:
        message, hint = f"There is no version {version}.", "`describe` gives the newest."
        raise faults.refuse("no_such_version", message, hint, "/modelVersion")
    vertical = ledger.vertical
    kept = _kept(vertical, ledger.artifact_id, version)
    if not kept:
        here = snapshots.c.artifact_id == ledger.artifact_id, snapshots.c.version == version
        model = ledger.tx.scalar(sa.select(snapshots.c.data_model).where(*here))
        content = artifacts.content_at(ledger.tx, vertical, ledger.artifact_id, version)
        kept.append(Edition(version, vertical, content.document, DataModel(**model or {})))
    return kept[0]


@lru_cache(maxsize=32)
def _kept(vertical: Vertical[Any], artifact_id: str, version: int) -> list[Edition]:
    """A place for one edition. A snapshot never changes, so it is parsed once."""
    return []
