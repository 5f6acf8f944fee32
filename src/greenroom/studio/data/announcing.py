"""The live `data` event. Each makes browsers read again, so a burst of changes gives few."""

import asyncio
from weakref import WeakKeyDictionary

from greenroom.core.events import DataChanged
from greenroom.store.feed import Feed

SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 30
# Each browser's summary reads every row, so a large table gets more peace.
ROWS_PER_PAUSE_SECOND = 10_000

# The artifacts that are in a pause, and whether they have changed during it.
_pausing: WeakKeyDictionary[Feed, dict[str, bool]] = WeakKeyDictionary()


def changed(feed: Feed, room_id: str, artifact_id: str, rows: int) -> None:
    """Announce it at once, or at the end of the pause that follows an announcement."""
    pausing = _pausing.setdefault(feed, {})
    if artifact_id in pausing:
        pausing[artifact_id] = True
        return

    def resume() -> None:
        if pausing.pop(artifact_id):
            changed(feed, room_id, artifact_id, rows)

    pausing[artifact_id] = False
    feed.publish(room_id, DataChanged(artifact_id=artifact_id))
    pause = min(max(rows / ROWS_PER_PAUSE_SECOND, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
    asyncio.get_running_loop().call_later(pause, resume)
