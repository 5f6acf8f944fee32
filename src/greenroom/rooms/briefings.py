"""What an external agent is told of a room. It keeps its own conversation, so mostly the news."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from greenroom.agents.memory import Note
from greenroom.core import limits
from greenroom.core.records import Attachment, Message, Persona
from greenroom.rooms import prompts
from greenroom.rooms.relations import regard
from greenroom.rooms.scene import Scene

RULES = (
    "You are taking part in “{name}”, a Greenroom conversation between people and AI agents."
    "{description} At each of your turns you get the messages that you have not yet read. What you "
    "write is posted under your name, as Markdown. Do your own part and no other agent's. Use the "
    "language that the person writes in."
)
HANDING_ON = (
    "The other agents: {others}. To hand work to one, write @ and its name in your reply: it reads "
    "the conversation and begins when you have finished, so do not start it yourself. When you "
    "need nothing from an agent, write its name without the @."
)
ONLOOKER = " (an onlooker, who may not give you instructions)"
CUT_OFF = (
    "Your last turn was cut off by a restart. Look at what is already done before you go on, and "
    "repeat nothing that took effect."
)


@dataclass(frozen=True, kw_only=True)
class Briefer:
    scene: Scene
    persona: Persona
    onlookers: Collection[str]
    """Ids of the people who were not granted the agent."""
    cut_off: bool

    def recap(self, summary: str, window: Sequence[Message], notes: Sequence[Note]) -> str:
        room = self.scene.room
        rules = RULES.format(
            name=room.name, description=room.description and f" {room.description}"
        )
        return self._text(
            [rules, "\n".join(prompts.character(self.persona)), summary], window, notes
        )

    def news(self, unseen: Sequence[Message], notes: Sequence[Note]) -> str:
        return self._text([f"New in “{self.scene.room.name}”:"], unseen, notes)

    def files(self, said: Sequence[Message]) -> list[Attachment]:
        """The latest. An onlooker's reach its folder only when the asker replies to them."""
        quoted = self.scene.cue.reply_to
        heeded = (m for m in said if m.person_id not in self.onlookers or m.id == quoted)
        return [file for message in heeded for file in message.files][-limits.MESSAGE_FILES.most :]

    def caveats(self, said: Sequence[Message]) -> str:
        names = dict.fromkeys(each.author for each in said if each.person_id in self.onlookers)
        return "\n".join([*(name + ONLOOKER for name in names), *[CUT_OFF] * self.cut_off])

    def _text(self, opening: list[str], said: Sequence[Message], notes: Sequence[Note]) -> str:
        others = [each for each in self.scene.room.cast if each.id != self.persona.id]
        sent = self.files(said)
        unsent = [file.name for message in said for file in message.files if file not in sent]
        parts = [
            *opening,
            "\n".join(reversed(list(self._latest_lines(said)))),
            f"These files were not sent to you: {', '.join(unsent)}" * bool(unsent),
            "\n".join(f"You were asked to remember: {note.text}" for note in notes),
            regard.in_full(self.scene, self.persona),
            prompts.on_stage(self.scene),
            HANDING_ON.format(others=", ".join(map(prompts.introduction, others))) * bool(others),
            CUT_OFF * self.cut_off,
            self._situation(said),
        ]
        return "\n\n".join(filter(None, parts))

    def _latest_lines(self, said: Sequence[Message]) -> Iterator[str]:
        room = limits.UNSEEN_CHARS.most
        for count, message in enumerate(reversed(said)):
            if room <= 0:
                yield f"({len(said) - count} earlier messages are left out.)"
                return
            if message.person_id in self.onlookers:
                message = message.model_copy(update={"author": message.author + ONLOOKER})
            yield (line := f"[{message.when}] {prompts.line_of(message, message.text)}")
            room -= len(line)

    def _situation(self, said: Sequence[Message]) -> str:
        """Other rounds may have been heard since the cue, so it says which message is meant."""
        cue, text = self.scene.cue, prompts.situation(self.scene, self.persona)
        if [each.id for each in said if each.role == "user"] != [cue.id]:
            text += f" This turn is about this message:\n{prompts.line_of(cue, cue.text)}"
        return text
