"""The turns of agents that act beyond the room.

Such a turn may take hours, so its round lets go of the room, and only the agent is held. Each is
recorded before it begins, so that one cut off by a crash is reported and not taken again.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from greenroom.access import people
from greenroom.access.approvals import Approvals
from greenroom.access.permissions import Right, enter, may_use, require_use, roles
from greenroom.agents import memory
from greenroom.agents.environment import INHERITED, child_environment
from greenroom.agents.protocol import Briefing, Errand
from greenroom.core import limits
from greenroom.core.approvals import Approval, Request
from greenroom.core.errors import Conflict, NotFound
from greenroom.core.events import Working
from greenroom.core.ids import derived_id, new_id, now_ms
from greenroom.core.phrase import Phrase
from greenroom.core.records import Message, Persona
from greenroom.core.setups import AgentSetup
from greenroom.rooms import context, director, inbox
from greenroom.rooms.briefings import Briefer
from greenroom.rooms.scene import Scene
from greenroom.store import attachments, errands, log, messages, rooms, setups, threads
from greenroom.store.database import Database, Transaction
from greenroom.store.errands import Begun
from greenroom.store.files import Files
from greenroom.store.threads import Thread

Advance = Callable[[Transaction, str], object]
"""Begins a room's next round, if one can begin."""

CUT_OFF = Phrase(
    "{names} was cut off when Greenroom stopped, and may have done part of the work. "
    "Nothing was run again.",
    "Greenroom 停止时，{names} 的任务被中断，可能只完成了一部分。任务没有被重新执行。",
)


class Errands:
    def __init__(self, db: Database, files: Files, approvals: Approvals) -> None:
        self._db, self._files, self._approvals = db, files, approvals
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def attend(
        self, advance: Advance, scene: Scene, persona: Persona, reply_id: str
    ) -> AsyncIterator[Errand]:
        """One turn at a time for each room and agent. A cancelled one stays on record."""
        begun = Begun(reply_id, scene.room.id, scene.cue.id, persona.id, persona.setup or "")
        lock = self._locks.setdefault((begun.room_id, begun.agent_id), asyncio.Lock())

        def queue(tx: Transaction) -> None:
            _admitted(tx, scene, begun)
            _let_go(tx, begun, advance)

        def begin(tx: Transaction) -> Errand:
            setup = _admitted(tx, scene, begun)
            errands.add(tx, begun)
            errand = self._errand(tx, scene, persona, setup, begun)
            _let_go(tx, begun, advance)
            return errand

        def end(tx: Transaction) -> None:
            rooms.get(tx, begun.room_id, lock=True)
            errands.remove(tx, message_id=reply_id)
            advance(tx, begun.room_id)

        if lock.locked():
            await self._db.run(queue)
        async with lock:
            yield await self._db.run(begin)
            with suppress(NotFound):
                await self._db.run(end)

    def _errand(
        self, tx: Transaction, scene: Scene, persona: Persona, setup: AgentSetup, begun: Begun
    ) -> Errand:
        room_id = begun.room_id
        thread = threads.get(tx, room_id, persona.id, setup.id)
        digest, place = context.reach(tx, room_id)
        window = _with_cue(messages.heard(tx, room_id, digest.place), scene)
        unseen = (
            window if thread.seen_place is None else messages.heard(tx, room_id, thread.seen_place)
        )
        unseen = [each for each in unseen if each.agent_id != persona.id] or [scene.cue]
        onlookers = _onlookers(tx, room_id, setup, [*window, *unseen])
        briefer = Briefer(scene=scene, persona=persona, onlookers=onlookers, cut_off=thread.cut_off)
        if thread.cut_off and setup.type == "model":  # It has no conversation to note this in.
            threads.save(tx, room_id, persona.id, setup.id, Thread())
        notes = memory.of_agent(tx, room_id, persona.id)
        new_notes = [note for note in notes if note.created_at > thread.seen_at]
        return Errand(
            setup=setup,
            environment=child_environment(INHERITED.load(tx), setup.env),
            ask=partial(self._ask, begun, persona.name),
            keep=partial(attachments.put, self._files, room_id),
            caveats=briefer.caveats(window),
            thread=thread,
            place=place,
            news=self._enclosing(room_id, briefer.news(unseen, new_notes), unseen),
            recap=self._enclosing(room_id, briefer.recap(digest.summary(), window, notes), window),
        )

    def _enclosing(self, room_id: str, text: str, said: Sequence[Message]) -> Briefing:
        latest = [file for message in said for file in message.files][-limits.MESSAGE_FILES.most :]
        return Briefing(text, [(f, attachments.path(self._files, room_id, f.id)) for f in latest])

    async def _ask(self, begun: Begun, name: str, request: Request) -> Approval:
        expires_at = now_ms() + limits.APPROVAL_SECONDS.most * 1000
        asked = Approval(
            **vars(begun),
            id=new_id(),
            agent_name=name,
            request=request,
            created_at=now_ms(),
            expires_at=expires_at,
        )
        return await self._approvals.ask(asked)


def with_absences(tx: Transaction, scene: Scene) -> Scene:
    """The scene, knowing which of its agents cannot answer now."""
    if not any(persona.setup for persona in scene.room.cast):
        return scene
    busy = {
        e.agent_id for e in errands.find(tx, room_id=scene.room.id) if e.round_id != scene.cue.id
    }
    usable = {s.id for s in setups.every(tx) if s.enabled and may_use(scene.asker, s)}
    closed = {each.id for each in scene.room.cast if each.setup and each.setup not in usable}
    return replace(scene, away=busy | closed)


def report_cut_off(tx: Transaction, scene: Scene) -> bool:
    """Whether the last process ended during one of this round's errands. The room is told."""
    room, cut = scene.room, []
    for begun in errands.find(tx, room_id=room.id, round_id=scene.cue.id):
        if messages.number_of(tx, room.id, begun.message_id):
            errands.remove(tx, message_id=begun.message_id)
            continue
        cut.append(begun.agent_id)
        if setups.find(tx, begun.setup_id):
            whose = room.id, begun.agent_id, begun.setup_id
            threads.save(tx, *whose, threads.get(tx, *whose).model_copy(update={"cut_off": True}))
    if cut:
        stopped = [persona.name for persona in room.cast if persona.id in cut]
        owed = dict.fromkeys([*stopped, *(persona.name for persona in director.agenda(scene))])
        told = messages.notice(
            derived_id(scene.cue.id, "cut off"),
            CUT_OFF(room.language, names=", ".join(stopped or cut)),
            round_id=scene.cue.id,
            offer=" ".join(["/resume", *(f"@{name}" for name in owed)]),
        )
        messages.add(tx, room.id, told)
    return bool(cut)


def _admitted(tx: Transaction, scene: Scene, begun: Begun) -> AgentSetup:
    """Asked at each turn, a hand-over's too, of whoever began the round."""
    rooms.get(tx, begun.room_id, lock=True)
    setup = setups.get(tx, begun.setup_id)
    require_use(enter(tx, scene.asker, begun.room_id, Right.TALK), setup)
    if not setup.enabled:
        hint = "The owner can start it on the Agents page."
        raise Conflict("agent_stopped", f"{setup.name} is stopped.", hint)
    return setup


def _let_go(tx: Transaction, begun: Begun, advance: Advance) -> None:
    if inbox.state_of(tx, begun.room_id, begun.round_id) == "running":
        inbox.move(tx, begun.round_id, "working")
        log.append(tx, begun.room_id, Working(round_id=begun.round_id))
        advance(tx, begun.room_id)


def _with_cue(window: list[Message], scene: Scene) -> list[Message]:
    """A long round's own messages may have left the window."""
    present = {message.id for message in window}
    return [each for each in (scene.cue, *scene.replies) if each.id not in present] + window


def _onlookers(
    tx: Transaction, room_id: str, setup: AgentSetup, said: Sequence[Message]
) -> set[str]:
    def is_granted(person_id: str) -> bool:
        person = people.find(tx, person_id)
        role = roles(tx, person, room_id).get(room_id, "guest")
        return may_use(person.model_copy(update={"role": role}), setup)

    speakers = {message.person_id for message in said if message.person_id}
    return {person_id for person_id in speakers if not is_granted(person_id)}
