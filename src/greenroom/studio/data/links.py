"""The secret of an artifact's public link."""

import secrets

import sqlalchemy as sa

from greenroom.core.errors import NotFound
from greenroom.core.wire import storable
from greenroom.store.database import Transaction
from greenroom.store.tables import artifacts
from greenroom.store.tables.collecting import public_links

_PUBLISHED = (
    sa.select(artifacts.c.id)
    .join(public_links, public_links.c.artifact_id == artifacts.c.id)
    .where(public_links.c.secret == sa.bindparam("secret"), artifacts.c.publication != "draft")
)


def artifact_of(tx: Transaction, secret: str) -> str:
    """A draft's link leads nowhere."""
    artifact_id: str | None = tx.scalar(_PUBLISHED, {"secret": storable(secret)})
    if artifact_id is None:
        message = "This link is not valid, or was withdrawn."
        raise NotFound("no_such_link", message, "Ask whoever sent it for a new one.")
    return artifact_id


def secret_of(tx: Transaction, artifact_id: str) -> str | None:
    query = sa.select(public_links.c.secret).where(public_links.c.artifact_id == artifact_id)
    secret: str | None = tx.scalar(query)
    return secret


def renew(tx: Transaction, artifact_id: str) -> None:
    """Letters and digits only: chat apps cut a final `-` or `_` off a link."""
    tx.execute(public_links.delete().where(public_links.c.artifact_id == artifact_id))
    tx.execute(public_links.insert().values(artifact_id=artifact_id, secret=secrets.token_hex(16)))
