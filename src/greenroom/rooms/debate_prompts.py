"""What agents are told when they debate, talk on by themselves or sum up."""

from greenroom.core.phrase import clip
from greenroom.core.records import Direction, Message, Persona
from greenroom.rooms.scene import Scene

# Relationships move only when a reply names someone.
DEBATE = (
    "This is a debate. Take a side, and where others have spoken, say by name, without the @, "
    "whom you agree or disagree with and why."
)
BRAINSTORM = "The others are answering at the same time. Give the ideas that only you would have."
BRIEF_SUMMARY_RULES = "You take the minutes of a group chat."
QUOTED_CHARS = 200

_REQUESTS = {
    "talk": "asks the agents to talk on among themselves",
    "call": "calls on an agent to speak",
    "summary": "asks for a summary",
}


def request(direction: Direction) -> str:
    """A command to the cast, as the transcript shows it."""
    return f"({_REQUESTS[direction.kind]}) {direction.subject}".strip()


def subject(scene: Scene) -> str:
    """The cue's; or if that only says to go on, what a person last asked about."""
    said = (each for each in reversed([*scene.earlier, scene.cue]) if each.role == "user")
    subjects = (each.direction.subject if each.direction else each.text for each in said)
    if not scene.cue.direction:
        return scene.cue.text
    return next(filter(None, subjects), scene.room.description or scene.room.name)


def manner(scene: Scene) -> str:
    if scene.mode == "debate" and not scene.asks_for("call"):
        return DEBATE
    return BRAINSTORM if scene.mode == "brainstorm" and not scene.cue.direction else ""


def talking_on(scene: Scene) -> str:
    assert scene.cue.direction is not None
    left = scene.cue.direction.turns - len(scene.turns)
    aim = "move the talk on" if left > 1 else "bring the talk to a close"
    return (
        f"{scene.cue.author} is only listening, so ask them nothing. Answer the other agents by "
        f"name, without the @, and {aim}."
    )


def opponent(scene: Scene, persona: Persona) -> Message | None:
    """In a debate, the last that another agent said."""
    if scene.mode != "debate":
        return None
    return next((each for each in reversed(scene.replies) if each.agent_id != persona.id), None)


def brief_rejoinder(last: Message) -> str:
    return (
        f"{last.author} has just argued: {clip(last.text, QUOTED_CHARS)}\n"
        f"In two short sentences, say whether you agree with {last.author} or disagree with "
        f"{last.author}, and give a reason of your own."
    )


def summary(scene: Scene, *, brief: bool) -> str:
    about = scene.cue.direction and scene.cue.direction.subject
    task = "Sum up the conversation" + (f" as regards “{about}”" if about else "")
    if brief:
        return (
            f"{task}. Under agreements, put what the speakers agree on. Under open_points, put "
            "what they disagree on. Write each as one short sentence."
        )
    return (
        f"{task}, without taking sides and in its own language: first the agreements, then the "
        "points that are still disputed or unanswered, with who holds which view. Give each point "
        "one sentence, add nothing of your own, and use no @."
    )
