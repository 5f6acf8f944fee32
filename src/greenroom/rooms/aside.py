"""A round that is stored nowhere, as a stream of events for one reader."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence

from greenroom.core.errors import explain
from greenroom.core.events import DebugLog, Done, Entry, Event, Failed, RoundStart, Said
from greenroom.core.records import Message
from greenroom.rooms.scene import Scene
from greenroom.rooms.speaking import Emit
from greenroom.store.feed import Listener


def summary(round_id: str, said: Sequence[Message], *, stopped: bool = False) -> Done:
    replies = [each for each in said if each.role == "agent"]
    return Done(
        round_id=round_id,
        total_agents=len(replies),
        total_actions=sum(len(reply.steps) + len(reply.actions) for reply in replies),
        agent_had_content=bool(replies),
        stopped=stopped,
    )


async def streamed(
    scene: Scene, play: Callable[[Emit], Awaitable[None]]
) -> AsyncGenerator[list[Entry], None]:
    """Batches from the cue to `done`, and an empty one after each lull. Closing it stops `play`."""
    listener, said = Listener(scene.asker), list[Message]()

    async def emit(event: Event) -> None:
        if isinstance(event, Said):
            said.append(event)
        if not isinstance(event, DebugLog):
            listener.put(Entry(event))

    async def whole() -> None:
        await emit(Said(**dict(scene.cue)))
        await emit(RoundStart(round_id=scene.cue.id))
        try:
            await play(emit)
        except Exception as error:
            await emit(Failed(message=explain(error).message))
        await emit(summary(scene.cue.id, said))

    playing = asyncio.create_task(whole())
    try:
        while not listener.dismissed:
            yield (batch := await listener.take())
            if batch and isinstance(batch[-1].event, Done):
                return
    finally:
        playing.cancel()
