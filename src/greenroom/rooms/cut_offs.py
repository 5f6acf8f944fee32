"""Tells a room of errands that the last process left unfinished. None is taken again."""

from greenroom.core import limits
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase
from greenroom.rooms import director, inbox
from greenroom.rooms.scene import Scene
from greenroom.store import errands, messages, setups, threads
from greenroom.store.database import Transaction
from greenroom.store.errands import Begun

CUT_OFF = Phrase(
    "{names} was cut off when Greenroom stopped, and may have done part of the work. "
    "Nothing was run again.",
    "Greenroom 停止时，{names} 的任务被中断，可能只完成了一部分。任务没有被重新执行。",
)
WITHDRAWN = Phrase(
    " The messages that waited for it were not sent.", "排在它后面的消息没有发送给它。"
)


def report_cut_off(tx: Transaction, scene: Scene) -> bool:
    """Whether this round was cut off. Its errands stay on record until it is closed."""
    room, cut = scene.room, set[str]()
    for begun in errands.find(tx, room_id=room.id, round_id=scene.cue.id):
        if messages.number_of(tx, room.id, begun.message_id):
            errands.remove(tx, message_id=begun.message_id)
        else:
            cut.add(begun.agent_id)
            _salvage(tx, begun)
    if not cut:
        return False
    stopped = [persona.name for persona in room.cast if persona.id in cut]
    owed = dict.fromkeys([*stopped, *(persona.name for persona in director.agenda(scene))])
    text = CUT_OFF(room.language, names=", ".join(stopped or cut))
    told = messages.notice(
        derived_id(scene.cue.id, "cut off"),
        text + WITHDRAWN(room.language) * _withdraw_sequels(tx, scene, cut),
        round_id=scene.cue.id,
        offer=" ".join(["/resume", *(f"@{name}" for name in owed)]),
    )
    messages.add(tx, room.id, told)
    return True


def _salvage(tx: Transaction, begun: Begun) -> None:
    if (draft := errands.draft(tx, begun.message_id)) and not draft.is_empty:
        # Under its own id it would pass for a finished turn.
        messages.add(tx, begun.room_id, draft.model_copy(update={"id": derived_id(draft.id)}))
    if setups.find(tx, begun.setup_id):
        whose = begun.room_id, begun.agent_id, begun.setup_id
        threads.save(tx, *whose, threads.get(tx, *whose).model_copy(update={"cut_off": True}))


def _withdraw_sequels(tx: Transaction, scene: Scene, cut: set[str]) -> bool:
    """They were written for work that was going to be finished."""
    room, withdrawn = scene.room, False
    for waiting in inbox.waiting(tx, room.id, limits.INBOX_MESSAGES.most):
        if director.waits_for(messages.get(tx, room.id, waiting.message_id), room.cast, cut):
            inbox.withdraw(tx, room.id, waiting.message_id)
            withdrawn = True
    return withdrawn
