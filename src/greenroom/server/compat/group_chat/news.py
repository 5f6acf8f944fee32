"""The room's events, as 0.5 tells them."""

import json
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from time import monotonic

from greenroom.app import App
from greenroom.core import events
from greenroom.core.events import Entry, Event
from greenroom.core.records import Message, Person
from greenroom.core.relations import RelationshipChange
from greenroom.core.wire import Json
from greenroom.rooms import transcripts
from greenroom.rooms.transcripts import Snapshot
from greenroom.server.compat.group_chat.shapes import GroupMessage, GroupState, iso
from greenroom.server.compat.group_chat.spec_room import SpecRoom
from greenroom.store.database import Transaction
from greenroom.store.feed import LULL_SECONDS

SOURCES = {"Director": "Engine", "Agent": "Dispatcher"}


class News:
    number = None
    """A client that reconnects gets the whole state again, and needs no id to resume from."""

    def __init__(self, kind: str, **fields: object) -> None:
        self.json = json.dumps({"type": kind} | fields, separators=(",", ":"))


async def follow(app: App, person: Person, spec: SpecRoom) -> AsyncGenerator[list[News], None]:
    """The state, then all that happens after it. The first batch is empty, as the room's own is."""

    def begin(tx: Transaction) -> tuple[list[News], Teller, int]:
        snapshot = transcripts.snapshot(tx, person, spec.id)
        state = News("state", session=GroupState.of(snapshot, spec).json_value())
        return [state], Teller(snapshot), snapshot.last_event_id

    news, teller, last_event_id = await app.db.read(begin)
    async with aclosing(app.conversation.follow(person, spec.id, last_event_id)) as batches:
        await anext(batches)
        yield []
        yield news
        sent_at = monotonic()
        async for batch in batches:
            news = list(teller.tell(batch))
            # The words of a long reply are no news here, but they keep the room from a lull.
            if news or not batch or monotonic() - sent_at >= LULL_SECONDS:
                yield news
                sent_at = monotonic()


class Teller:
    """Remembers what one reader has been told, to tell only what changes."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._room, self._rounds = snapshot.room, set(snapshot.rounds)
        self._thinking: dict[str, str] = {}
        """The ids of agents, by that of the reply under way."""
        self._held: Message | None = None
        """0.5 turns `processing` before it shows the message. Here the message is stored first."""

    def tell(self, batch: Sequence[Entry]) -> Iterator[News]:
        for entry in batch:
            yield from self._status(entry.event)
            if entry.number:  # The next stored event has shown whether it began a round.
                yield from self._release()
            yield from self._translate(entry.event)
        if not batch:
            yield from self._release()

    def _status(self, event: Event) -> Iterator[News]:
        was_busy = bool(self._rounds)
        match event:
            case events.RoundStart(round_id=round_id) | events.Queued(message_id=round_id):
                self._rounds.add(round_id)
            case events.Done():
                self._rounds.discard(event.round_id)
        if was_busy != bool(self._rounds):
            yield News("status_change", status="idle" if was_busy else "processing")

    def _release(self) -> Iterator[News]:
        held, self._held = self._held, None
        if held:
            yield self._message(held)

    def _translate(self, event: Event) -> Iterator[News]:
        match event:
            case events.Said(role="user") if not self._rounds:
                self._held = event
            case events.Said():
                yield self._message(event)
            case events.AgentStart() if event.message_id not in self._thinking:
                self._thinking[event.message_id] = event.agent_id
                yield News("agent_thinking", agentId=event.agent_id, agentName=event.agent_name)
            case events.AgentEnd() if self._thinking.pop(event.message_id, None):
                yield News("agent_done", agentId=event.agent_id)
            case events.Failed(agent_id=str(agent_id)):
                # It stands in for the `agent_done` of the agent's oldest turn.
                theirs = (reply for reply, agent in self._thinking.items() if agent == agent_id)
                self._thinking.pop(next(theirs, ""), None)
                yield News("agent_error", agentId=agent_id, error=event.message)
            case events.RoomChanged():
                before, self._room = self._room, event
                if event.mode != before.mode:
                    yield News("mode_change", mode=event.mode)
            case events.RelationsChanged():
                yield News("relationship_update", changes=list(map(_change, event.changes)))
            case events.DebugLog():
                entry = event.model_dump(exclude_defaults=True)
                source = SOURCES.get(event.source, event.source)
                entry |= {"timestamp": iso(event.timestamp), "source": source}
                yield News("debug_log", log=entry)

    def _message(self, message: Message) -> News:
        return News("chat_message", message=GroupMessage.of(message, self._room.cast).json_value())


def _change(change: RelationshipChange) -> Json:
    kept = change.model_dump(include={"source", "target", "dimension_changes"})
    return kept | {"eventType": change.type}
