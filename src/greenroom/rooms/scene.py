"""Everything that a round is played from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from greenroom.core.records import Artifact, Message, Mode, Person, Room
from greenroom.rooms.digest import Digest


@dataclass(frozen=True, kw_only=True)
class Scene:
    """It holds the whole state of a round, so a round resumes from its stored turns alone."""

    room: Room
    asker: Person
    cue: Message
    """The message that the round answers; its id is the round's."""
    earlier: Sequence[Message] = ()
    """The context window up to the cue."""
    turns: Sequence[Message] = ()
    """For each turn taken, the reply or the notice that stands in for it."""
    digest: Digest = field(default_factory=Digest)
    stage: Sequence[Artifact] = ()
    max_respondents: int = 3

    @property
    def mode(self) -> Mode:
        return self.cue.mode or self.room.mode

    @property
    def replies(self) -> list[Message]:
        return [turn for turn in self.turns if turn.role == "agent"]

    @property
    def transcript(self) -> list[Message]:
        return [*self.earlier, self.cue, *self.replies]

    def after(self, *turns: Message) -> "Scene":
        return replace(self, turns=[*self.turns, *turns])
