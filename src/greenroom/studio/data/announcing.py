"""The live `data` event. Each makes browsers read again, so a burst of changes gives few."""

import asyncio
from weakref import WeakKeyDictionary

from greenroom.core.events import DataChanged
from greenroom.store.feed import Feed

PAUSE_SECONDS = 0.5

# The artifacts that are in a pause, and whether they have changed during it.
_pausing: WeakKeyDictionary[Feed, dict[str, bool]] = WeakKeyDictionary()


def changed(feed: Feed, room_id: str, artifact_id: str) -> None:
    """Announce it at once, or at the end of the pause that follows an announcement."""
    pausing = _pausing.setdefault(feed, {})
    if artifact_id in pausing:
        pausing[artifact_id] = True
        return

    def resume() -> None:
        if pausing.pop(artifact_id):
            changed(feed, room_id, artifact_id)

    pausing[artifact_id] = False
    feed.publish(room_id, DataChanged(artifact_id=artifact_id))
    asyncio.get_running_loop().call_later(PAUSE_SECONDS, resume)
