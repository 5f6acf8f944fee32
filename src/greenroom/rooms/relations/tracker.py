"""From what was said in a round to changes of relationships. It costs no model call."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from greenroom.core.ids import derived_id, now_ms
from greenroom.core.records import Message, Room
from greenroom.core.relations import Cause, RelationshipChange, Retyping, Shift
from greenroom.rooms.relations import ledger, rules, timeline, wording
from greenroom.rooms.relations.edge import Edge, Ends
from greenroom.rooms.stance import assents, dissents, stances
from greenroom.store import messages, rooms
from greenroom.store.database import Transaction

CONSENSUS_SHARE = 0.6
CAUSES: dict[str, Cause] = {
    "agreement": "chat.agreement",
    "disagreement": "chat.disagreement",
    "collaboration": "chat.collaboration",
}


class Moment(NamedTuple):
    ends: Ends
    cause: Cause
    sentence: str = ""
    message_id: str | None = None


def moments(room: Room, replies: Sequence[Message]) -> list[Moment]:
    """Each stance that a reply takes, and then any consensus."""
    found, agreeing = list[Moment](), 0
    for reply in replies:
        speaker = room.agent(reply.agent_id or "")
        taken = stances(reply.text, speaker, room.cast)
        found += (
            Moment((speaker.id, each.target), CAUSES[each.kind], _bare(each.sentence), reply.id)
            for each in taken
        )
        kinds = {each.kind for each in taken}
        agreeing += "disagreement" not in kinds and ("agreement" in kinds or assents(reply.text))
    if agreeing > CONSENSUS_SHARE * len(replies):
        found += _consensus(replies, found)
    return found


def _bare(sentence: str) -> str:
    """Without a mark that belongs to a whole reply in quotes."""
    return sentence.strip('"') if sentence.count('"') % 2 else sentence


def _consensus(replies: Sequence[Message], taken: Sequence[Moment]) -> list[Moment]:
    """It draws every two speakers together, but for those who opposed each other, or it."""
    opposed = [set(each.ends) for each in taken if each.cause == "chat.disagreement"]
    aimed = {each.message_id for each in taken}
    last_words = {reply.agent_id or "": reply for reply in replies}
    sharing = (
        a for a, reply in last_words.items() if reply.id in aimed or not dissents(reply.text)
    )
    pairs = permutations(sharing, 2)
    return [Moment((a, b), "chat.consensus") for a, b in pairs if {a, b} not in opposed]


def take_in(
    tx: Transaction, room_id: str, round_id: str
) -> tuple[list[Moment], list[RelationshipChange]]:
    """Apply a round's replies that follow its last notice of changes, so none counts twice."""
    room = rooms.get(tx, room_id, lock=True)
    replies = list(_unjudged(room, messages.of_round(tx, round_id)))[::-1]
    if not replies or _stands_apart(messages.get(tx, room_id, round_id)):
        return [], []
    if not (found := moments(room, replies)):
        return [], []
    now, edges, changes = now_ms(), ledger.stored(tx, room_id, {m.ends for m in found}), []
    for ends, cause, sentence, message_id in found:
        before = edges.get(ends) or Edge(*ends)
        if before.mutable:
            edges[ends] = before.after(rules.EFFECTS[cause], now)
            told = wording.deed(room, cause, ends, sentence)
            made = change(room, before, edges[ends], cause, told, rules.EFFECTS[cause])
            made.sentence, made.message_id = sentence, message_id
            changes.append(made)
    if changes:
        ledger.save(tx, room_id, edges.values())
        report(tx, room, changes, derived_id(replies[-1].id, "relations"), round_id)
    return found, changes


def change(
    room: Room, before: Edge, after: Edge, cause: Cause, description: str, touched: Collection[str]
) -> RelationshipChange:
    lost = next((kind for kind in before.types if kind not in after.types), "")
    won = next((kind for kind in after.types if kind not in before.types), "")
    kept = next(iter(after.types), "")
    return RelationshipChange(
        source=after.source,
        target=after.target,
        from_name=room.agent(after.source).name,
        to_name=room.agent(after.target).name,
        type=cause,
        timestamp=after.touched_at,
        description=description,
        dimension_changes={
            name: Shift(before=before.value(name), after=after.value(name)) for name in touched
        },
        retyping=Retyping(before=lost, after=won or kept) if lost or won else None,
    )


def report(
    tx: Transaction,
    room: Room,
    changes: list[RelationshipChange],
    notice_id: str,
    round_id: str | None = None,
) -> None:
    timeline.announce(tx, room.id, changes)
    told = messages.notice(notice_id, wording.notice_text(room, changes), round_id=round_id)
    messages.add(tx, room.id, told.model_copy(update={"changes": changes}))


def _unjudged(room: Room, said: Sequence[Message]) -> Iterator[Message]:
    """The latest first. A reply that broke off may have been about to say otherwise."""
    cast = {persona.id for persona in room.cast}
    for message in reversed(said):
        if message.changes:
            return
        if message.role == "agent" and message.agent_id in cast and not message.interrupted:
            yield message


def _stands_apart(cue: Message) -> bool:
    """A lesson has its own cast, and a summary only retells."""
    in_class = cue.selection is not None and cue.selection.playing
    return in_class or (cue.direction is not None and cue.direction.kind == "summary")
