"""Wires classes into the conversation and the stage."""

from greenroom.classroom import enrolment, teaching
from greenroom.classroom.marking import Marking
from greenroom.classroom.study import Study
from greenroom.models.service import Models
from greenroom.rooms.conductor import Conductor
from greenroom.rooms.conversation import Conversation
from greenroom.store.database import Database
from greenroom.studio.service import Studio


class Classroom:
    """What needs a model. The rest of this package is functions of one transaction."""

    def __init__(
        self,
        db: Database,
        models: Models,
        studio: Studio,
        conductor: Conductor,
        conversation: Conversation,
    ) -> None:
        self.marking = Marking(db, models, studio.verticals)
        self.study = Study(db, models, studio.verticals, conductor, self.marking)
        conversation.guards.append(teaching.guard)
        conversation.greetings.append(teaching.greeting)
        studio.before_delete.append(enrolment.dissolve_all)
