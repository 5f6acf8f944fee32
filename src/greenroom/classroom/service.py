"""Classes."""

from greenroom.models.service import Models
from greenroom.rooms.conductor import Conductor
from greenroom.rooms.conversation import Conversation
from greenroom.store.database import Database
from greenroom.studio.service import Studio


class Classroom:
    def __init__(
        self,
        db: Database,
        models: Models,
        studio: Studio,
        conductor: Conductor,
        conversation: Conversation,
    ) -> None:
        self._db = db
