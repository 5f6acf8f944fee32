"""Reads a round's scene from the store, and keeps the room's context window."""

from typing import Any

import sqlalchemy as sa

from greenroom.access import people
from greenroom.access.permissions import Right, enter
from greenroom.core.config import Config
from greenroom.core.records import Message, Person
from greenroom.rooms.digest import Digest, slide
from greenroom.rooms.scene import Scene
from greenroom.store import messages, rooms, tables
from greenroom.store.database import Transaction
from greenroom.studio import artifacts

# The prompt lists no more than these, the latest; `studio_list` gives them all.
STAGE_SHOWN = 20


def load_scene(tx: Transaction, room_id: str, round_id: str, config: Config) -> Scene:
    room = rooms.get(tx, room_id, lock=True)
    cue, asker = sent(tx, room_id, round_id)
    saved = _load(tx, room_id)
    heard = messages.heard(tx, room_id, saved.place)
    earlier = [each for each in heard if round_id not in (each.id, each.round_id)]
    digest, window = slide(saved, earlier, config.context_window)
    if digest is not saved:
        _save(tx, room_id, digest)
    return Scene(
        room=room,
        asker=asker,
        cue=cue,
        earlier=window,
        turns=[each for each in messages.of_round(tx, round_id) if each.agent_id],
        digest=digest,
        stage=artifacts.of_room(tx, room_id)[-STAGE_SHOWN:],
        max_respondents=config.max_respondents,
    )


def sent(tx: Transaction, room_id: str, message_id: str) -> tuple[Message, Person]:
    """A person's message, and its sender, who must still be in the room."""
    message = messages.get(tx, room_id, message_id)
    assert message.person_id is not None
    return message, enter(tx, people.find(tx, message.person_id), room_id, Right.TALK)


def as_text(tx: Transaction, room_id: str) -> str:
    digest = _load(tx, room_id)
    lines = (f"{each.author}: {each.text}" for each in messages.heard(tx, room_id, digest.place))
    return "\n\n".join(filter(None, [digest.summary(), *lines]))


def clear(tx: Transaction, room_id: str) -> None:
    """Agents forget everything so far. The transcript keeps it."""
    place = tx.execute(_of_room(tables.rooms.c.last_place, room_id)).scalar_one()
    _save(tx, room_id, Digest(place=place))


def _of_room(column: sa.ColumnElement[Any], room_id: str) -> sa.Select[Any]:
    return sa.select(column).where(tables.rooms.c.id == room_id)


def _load(tx: Transaction, room_id: str) -> Digest:
    return Digest.model_validate(tx.scalar(_of_room(tables.rooms.c.digest, room_id)))


def _save(tx: Transaction, room_id: str, digest: Digest) -> None:
    here = tables.rooms.c.id == room_id
    tx.execute(tables.rooms.update().where(here).values(digest=digest.json_value()))
