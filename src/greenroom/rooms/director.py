"""Decides who speaks next. Nothing else does."""

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from greenroom.core.records import Direction, Message, Persona
from greenroom.core.roles import role_of
from greenroom.rooms import addressing, ranking
from greenroom.rooms.scene import Scene

Adviser = Callable[[Scene], Awaitable[str]]
"""Asks a model who should speak next, in `directed` mode."""

QUESTION = re.compile(
    r"[?？]|吗|什么|怎么|如何"
    r"|^\W*(?:why|how|what|when|where|which|who|is|are|can|could|does|do|explain)\b",
    re.IGNORECASE,
)


async def next_speakers(scene: Scene, advise: Adviser) -> list[Persona]:
    """Those who speak now, all at once; nobody when the round is over."""
    due = agenda(scene)
    if scene.cue.direction:
        return due[:1]
    if scene.mode == "brainstorm":
        return due
    if scene.mode == "directed" and _has_run_out(scene):
        return []
    if scene.mode == "directed" and _is_open_floor(scene):
        advised = _understand(await advise(scene), unmuted(scene, scene.room.cast))
        return (due[:1] if advised is None else advised) or _owing_an_answer(scene)
    return due[:1]


def cues_user(scene: Scene, advice: str) -> bool:
    """Whether a round that ended on this advice waits for the person. A class may just go on."""
    return scene.showing is None or len(scene.room.cast) < 2 or "USER" in advice


def agenda(scene: Scene) -> list[Persona]:
    """Those who still have a turn coming by the fixed rule, in order."""
    match scene.cue.direction:
        case Direction(kind="talk") as direction:
            return _talking_on(scene, direction)
        case Direction(kind="summary"):
            return _summing_up(scene)
    due = _first_due(scene) if scene.opening is None else list(scene.opening)
    debate = scene.mode == "debate" and not scene.cue.direction
    opening = {persona.id: persona for persona in due}
    answered: list[Persona] = []
    for turn in scene.turns:
        due = _without(due, turn)
        handed = handed_to(scene, turn)
        due = _followed(handed, due)
        if (speaker := opening.pop(turn.agent_id or "", None)) and turn.role == "agent":
            answered.append(speaker)
        if speaker and not opening and debate and len(answered) > 1:
            due += [persona for persona in answered if persona not in due]
    return due


def opened(scene: Scene) -> Scene:
    """With its `opening`, so that a large cast is not scored again at every turn.

    A class's depends on whether it has had an answer, and so is left open.
    """
    return scene if scene.showing else replace(scene, opening=_first_due(scene))


def _first_due(scene: Scene) -> list[Persona]:
    return unmuted(scene, addressed(scene) or _opening(scene))


def passed_over(scene: Scene) -> list[Persona]:
    """The muted agents whom the cue asks for, unless it asks for everyone and some are left."""
    cast, muted = scene.room.cast, scene.muted
    if not muted or muted >= {persona.id for persona in cast}:
        return list(cast) if muted else []
    called = addressed(scene)
    return [p for p in called if p.id in muted] if len(called) < len(cast) else []


def addressed(scene: Scene) -> list[Persona]:
    """Those whom the cue mentions, or else the agent that it quotes."""
    return called_by(scene.cue, scene.room.cast)


def waits_for(cue: Message, cast: Sequence[Persona], busy: Collection[str]) -> set[str] | None:
    """While agents work on earlier rounds: those whom a message must wait for, or `None`.

    With nobody else to answer it, it waits for all of that work, which may be between two turns.
    """
    if called := called_by(cue, cast):
        return {persona.id for persona in called if persona.id in busy} or None
    if cue.selection and cue.selection.playing:
        return None
    others = any(not (each.setup or each.only_when_addressed) for each in cast)
    return None if others else set(busy)


def called_by(cue: Message, cast: Sequence[Persona]) -> list[Persona]:
    if cue.discussion:
        return []
    if cue.direction:
        return [p for agent_id in cue.direction.agents for p in cast if p.id == agent_id]
    if cue.to:
        return [persona for persona in cast if persona.id == cue.to]
    quoted = [persona for persona in cast if cue.quote and persona.id == cue.quote.agent_id]
    return _in_order(cue.text, addressing.mentioned(cue.text, cast)) or quoted


def _in_order(text: str, called: list[Persona]) -> list[Persona]:
    """Talk goes in the cast's order, but work in the order in which it was asked for."""
    if any(persona.setup for persona in called):
        return _followed(addressing.as_mentioned(text, called), called)
    return called


def handed_to(scene: Scene, turn: Message) -> list[Persona]:
    """An agent hands the floor on by name. Its `@all` would spend a whole round, so is ignored."""
    if turn.role != "agent":
        return []
    called = addressing.mentioned(turn.text, scene.room.cast, everyone=False)
    return unmuted(scene, _without(_in_order(turn.text, called), turn))


def _without(personas: Sequence[Persona], turn: Message) -> list[Persona]:
    return [persona for persona in personas if persona.id != turn.agent_id]


def _opening(scene: Scene) -> list[Persona]:
    """Those who answer when nobody is addressed and no model says otherwise."""
    cast, topic = _at_hand(scene), scene.cue.discussion
    if scene.mode != "directed":
        return ranking.likeliest(scene, cast)
    trigger = scene.trigger or (topic and topic.agent_id)
    first = [persona for persona in cast if persona.id == trigger]
    if topic:
        return _followed(first, _by_standing(cast))[:2]
    named = first or addressing.named(scene.cue.text, cast)[:1]
    if scene.showing:  # One answer is enough, from the next in line if the first gives none.
        return _followed(named, _by_standing(cast))[: 1 if scene.replies else 2]
    likeliest = ranking.likeliest(scene, cast)
    return _followed(named or _teacher_asked(scene), likeliest)[: scene.max_respondents]


def _at_hand(scene: Scene) -> list[Persona]:
    """Those who may answer without being addressed. If all keep quiet, the last to have spoken."""
    free = unmuted(scene, scene.room.cast)
    cast = [each for each in free if each.id not in scene.away] or free
    quiet = [each for each in cast if each.only_when_addressed]
    named = addressing.named(scene.cue.text, quiet) if quiet else []
    if willing := [each for each in cast if not each.only_when_addressed or each in named]:
        return willing
    last = {message.agent_id: index for index, message in enumerate(scene.earlier)}
    return sorted(quiet, key=lambda each: -last.get(each.id, -1))[:1]


def _followed(first: list[Persona], rest: Sequence[Persona]) -> list[Persona]:
    return first + [persona for persona in rest if persona not in first]


def _by_standing(cast: Sequence[Persona]) -> list[Persona]:
    return sorted(cast, key=lambda persona: (role_of(persona) != "teacher", -persona.priority))


def _teacher_asked(scene: Scene) -> list[Persona]:
    """The teacher, if the cue is a person's question and the cast has one."""
    asked = not scene.cue.discussion and QUESTION.search(scene.cue.text)
    first = _by_standing(unmuted(scene, scene.room.cast))[:1]
    return [persona for persona in first if asked and role_of(persona) == "teacher"]


def _owing_an_answer(scene: Scene) -> list[Persona]:
    """A classmate's remark is no answer, unless the question was for that classmate."""
    heard = {turn.agent_id for turn in scene.turns}
    if any(persona.id in heard for persona in addressing.named(scene.cue.text, scene.room.cast)):
        return []
    return [teacher for teacher in _teacher_asked(scene) if teacher.id not in heard]


def _has_run_out(scene: Scene) -> bool:
    """Two turns running gave nothing, or a class has had its turns: its lesson is waiting."""
    return _is_silent(scene) or (scene.showing is not None and len(scene.turns) >= scene.max_turns)


def _is_silent(scene: Scene) -> bool:
    return len(scene.turns) > 1 and all(turn.role != "agent" for turn in scene.turns[-2:])


def unmuted(scene: Scene, cast: Sequence[Persona]) -> list[Persona]:
    muted = scene.muted
    return [persona for persona in cast if persona.id not in muted]


def _talking_on(scene: Scene, direction: Direction) -> list[Persona]:
    """Two or more who were named talk among themselves. One who was named alone begins.

    An agent that fails drops out, and nobody is left to talk on alone because of that.
    """
    named = unmuted(scene, addressed(scene))
    cast = named if len(named) > 1 else _followed(named, _at_hand(scene))
    failed = {turn.agent_id for turn in scene.turns if turn.role != "agent"}
    able = [persona for persona in cast if persona.id not in failed]
    if len(able) < (2 if failed else 1) or len(scene.turns) >= direction.turns or _is_silent(scene):
        return []
    called = handed_to(scene, scene.turns[-1]) if scene.turns else named
    return [p for p in called if p.id not in failed][:1] or [ranking.next_to_talk(scene, able)]


def _summing_up(scene: Scene) -> list[Persona]:
    """A plain model where there is one: an agent with a program costs more, and may ask leave."""
    cast = unmuted(scene, addressed(scene)) if addressed(scene) else _at_hand(scene)
    if scene.turns or not scene.earlier or not cast:
        return []
    return [ranking.most_influential(scene, [each for each in cast if not each.setup] or cast)]


def _is_open_floor(scene: Scene) -> bool:
    """The person has an answer, the last turn did not fail, and nobody has been called on."""
    few = len(unmuted(scene, scene.room.cast)) < 2
    if few or not scene.turns or scene.turns[-1].role != "agent":
        return False
    called = (persona for turn in scene.turns for persona in handed_to(scene, turn))
    due = agenda(scene)
    return not addressed(scene) and not any(persona in due for persona in called)


def _understand(advice: str, cast: Sequence[Persona]) -> list[Persona] | None:
    """The advised speaker, nobody if the round should end, or `None` if the advice is neither."""
    advice = advice.replace("\\", "")  # Models escape names for Markdown.
    if named := addressing.named(advice, cast):
        return named[:1]
    return [] if re.search(r"\b(END|USER)\b", advice) else None
