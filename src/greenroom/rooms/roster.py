"""The agents that the owner has set up."""

from greenroom.agents.external.adapters import Adapters
from greenroom.agents.workers.hub import Hub
from greenroom.rooms.conductor import Conductor
from greenroom.rooms.service import Rooms
from greenroom.store.database import Database


class Roster:
    def __init__(
        self, db: Database, adapters: Adapters, hub: Hub, conductor: Conductor, rooms: Rooms
    ) -> None:
        self._db, self._adapters, self._hub = db, adapters, hub
        self._conductor, self._rooms = conductor, rooms
