"""Lessons that another program orders and polls for. Each gets a room of its own."""

from collections.abc import Sequence

from greenroom.core import limits
from greenroom.core.errors import Invalid, NotFound, Problem
from greenroom.core.ids import now_ms
from greenroom.core.phrase import clip
from greenroom.core.records import Artifact, Person
from greenroom.core.requests import NewArtifact, NewRoom
from greenroom.rooms.service import Rooms
from greenroom.studio.service import Studio
from greenroom.studio.vertical import Part
from greenroom.verticals.slides import languages

VERTICAL = "lesson"
ROOM_NAME_CHARS = 60
SILENT = Problem(
    code="timeout",
    message=f"Nothing happened for {limits.JOB_SILENCE_SECONDS.most // 60} minutes.",
    hint="Check the model under Settings, then retry.",
)


class Orders:
    def __init__(self, rooms: Rooms, studio: Studio) -> None:
        self._rooms, self._studio = rooms, studio
        self._since = now_ms()

    async def place(self, person: Person, order: NewArtifact) -> Artifact:
        if not (topic := (order.brief or "").strip()):
            raise Invalid("no_brief", "The requirement is empty.", "Say what to teach.")
        chinese = "Chinese" in (languages.evident(topic) or "")
        new = NewRoom(name=clip(topic, ROOM_NAME_CHARS), language="zh" if chinese else "en")
        room = await self._rooms.create(person, new)
        try:
            return await self._studio.create(person, room.id, order)
        except Exception:
            await self._rooms.delete(person, room.id)
            raise

    async def poll(self, person: Person, lesson_id: str) -> tuple[Artifact, Sequence[Part]]:
        """Stops a build that has been silent for too long, not counting time switched off."""
        lesson = await self._studio.get(person, lesson_id)
        if lesson.vertical != VERTICAL:
            raise NotFound("no_such_job", "No lesson was ordered under this id.")
        silence = (now_ms() - max(lesson.updated_at, self._since)) / 1000
        if lesson.status == "building" and silence > limits.JOB_SILENCE_SECONDS.most:
            await self._studio.stop(person, lesson_id, SILENT)
            lesson = await self._studio.get(person, lesson_id)
        return lesson, await self._studio.parts(person, lesson_id)
