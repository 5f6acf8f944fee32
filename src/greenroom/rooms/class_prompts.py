"""What an agent is told when it speaks in a class."""

from collections.abc import Iterator

from greenroom.core.phrase import clip
from greenroom.core.records import ClassRole, Persona
from greenroom.core.roles import role_of
from greenroom.rooms.scene import Scene

RULES = """\
This is a live class, “{name}”, held by AI agents:
{agents}
A speaker marked (human) is a real learner, whose question comes before anything else. Every other \
speaker is an AI, the students too. You will be told which agent you are. Write what that agent \
says next and nothing else: no name in front of it, and no lines for anyone else. It is read \
aloud, so talk as one does in a classroom, without headings, lists or emoji; write maths as \
$LaTeX$. Add to what has been said, and do not repeat it. On a quiz, give hints and not answers."""

MANNERS: dict[ClassRole, str] = {
    "teacher": "As the teacher, answer first and then give the reason, in two to four sentences.",
    "assistant": "As the assistant, add one example or a simpler wording, in one or two sentences.",
    "student": "As a student, react or ask in one short sentence. Leave the explaining to others.",
}

BRIEF_PROFILE_CHARS = 100


def setting(scene: Scene) -> Iterator[str]:
    assert scene.showing
    if scene.showing.description:
        yield f"What the class is looking at:\n{scene.showing.description}"
    if scene.profile.nickname:
        yield f"{scene.cue.author} likes to be called {scene.profile.nickname}."
    if scene.profile.bio:
        yield f"Suit your words to {scene.cue.author}, who says: “{scene.profile.bio}”"
    language = scene.showing.language or "the language that the learner writes in"
    yield f"Speak {language}."


def brief_setting(scene: Scene) -> Iterator[str]:
    if showing := scene.showing:
        yield showing.gist and f"The class is looking at this: {showing.gist}"
        if about := ", ".join(filter(None, [scene.profile.nickname, scene.profile.bio])):
            yield f"The learner: {clip(about, BRIEF_PROFILE_CHARS)}"
        yield showing.language and f"Speak {showing.language}."


def manner(persona: Persona) -> str:
    return f"{MANNERS[role_of(persona)]} Speak now, in character."
