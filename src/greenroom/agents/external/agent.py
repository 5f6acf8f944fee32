"""Takes an external agent's turn: keeps its conversation, and carries its files."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from greenroom.agents.external.adapter import RESUME_FAILED, Began, File, Task
from greenroom.agents.external.adapters import Adapters
from greenroom.agents.line import relayed
from greenroom.agents.protocol import Briefing, Errand, Output, Turn
from greenroom.core import limits
from greenroom.core.errors import GreenroomError, Invalid
from greenroom.core.ids import derived_id, now_ms
from greenroom.core.phrase import Phrase
from greenroom.store import messages, rooms, threads
from greenroom.store.database import Database, Transaction
from greenroom.store.threads import Thread

AFRESH = Phrase(
    "{name} could not resume its conversation, and begins a new one from the room's recent "
    "messages. {reason}",
    "{name} 无法继续之前的对话，将根据房间里最近的消息重新开始。{reason}",
)
MOVED = "Its folder has changed."


class ExternalAgent:
    def __init__(self, db: Database, adapters: Adapters) -> None:
        self._db, self._adapters = db, adapters

    async def take_turn(self, turn: Turn) -> AsyncGenerator[Output, None]:
        if (errand := turn.errand) is None:
            hint = "Add it to the room from the Agents page."
            raise Invalid("no_such_setup", "This agent is not set up.", hint)
        thread, fresh = errand.thread, Thread(folder=errand.setup.folder)
        if thread.resume_id and thread.folder != fresh.folder:
            await self._db.run(_announce, turn, MOVED)
        elif thread.resume_id:
            try:
                async with aclosing(self._attempt(turn, errand, thread)) as outputs:
                    async for output in outputs:
                        yield output
                return
            except GreenroomError as error:
                if error.code != RESUME_FAILED:
                    raise
                await self._db.run(_announce, turn, error.message)
        async with aclosing(self._attempt(turn, errand, fresh)) as outputs:
            async for output in outputs:
                yield output

    async def _attempt(
        self, turn: Turn, errand: Errand, thread: Thread
    ) -> AsyncGenerator[Output, None]:
        briefing = errand.recap if thread.seen_place is None else errand.news
        task = await asyncio.to_thread(_task, turn, thread, briefing, errand.token)
        adapter = await self._adapters.open(errand.setup, errand.environment)
        read = {"seen_place": errand.place, "seen_at": now_ms(), "cut_off": False}
        whose = turn.room_id, turn.persona.id, errand.setup.id
        unread, returned = True, 0
        async with aclosing(relayed(turn, errand, partial(adapter.run, task))) as outputs:
            async for output in outputs:
                if isinstance(output, Began):
                    if output.resume_id != thread.resume_id:
                        thread = thread.model_copy(update=dict(output))
                        await self._db.run(threads.save, *whose, thread)
                    yield ""
                    continue
                if isinstance(output, File):
                    limits.MESSAGE_FILES.check(returned := returned + 1)
                    kept = output.name, output.media_type, output.data
                    yield await asyncio.to_thread(errand.keep, *kept)
                else:
                    yield output
                # Only now is it certain that the briefing reached its model.
                if output and unread:
                    unread, thread = False, thread.model_copy(update=read)
                    await self._db.run(threads.save, *whose, thread)


def _task(turn: Turn, thread: Thread, briefing: Briefing, token: str) -> Task:
    files = [
        File(name=each.name, media_type=each.media_type, data=path.read_bytes())
        for each, path in briefing.files
    ]
    task_id = derived_id(turn.id, thread.resume_id)
    return Task(
        id=task_id, resume_id=thread.resume_id, prompt=briefing.text, files=files, token=token
    )


def _announce(tx: Transaction, turn: Turn, reason: str) -> None:
    language = rooms.get(tx, turn.room_id, lock=True).language
    text = AFRESH(language, name=turn.persona.name, reason=reason)
    told = messages.notice(derived_id(turn.id, "afresh"), text, round_id=turn.cue.id)
    told.backstage = True  # The reason may quote a program's output.
    messages.add(tx, turn.room_id, told)
