"""Decides who speaks next. Nothing else does."""

import re
from collections.abc import Awaitable, Callable, Sequence

from greenroom.core.records import Message, Persona
from greenroom.rooms import addressing
from greenroom.rooms.scene import Scene

Adviser = Callable[[Scene], Awaitable[str]]
"""Asks a model who should speak next, in `directed` mode."""

NAME_SCORE, TITLE_SCORE, DEPARTMENT_SCORE = 5, 3, 2


async def next_speakers(scene: Scene, advise: Adviser) -> list[Persona]:
    """Those who speak now, all at once; nobody when the round is over."""
    due = agenda(scene)
    if scene.mode == "brainstorm":
        return due
    if scene.mode == "directed" and _is_open_floor(scene):
        advised = _understand(await advise(scene), scene.room.cast)
        return due[:1] if advised is None else advised
    return due[:1]


def agenda(scene: Scene) -> list[Persona]:
    """Those who still have a turn coming by the fixed rule, in order."""
    due = addressed(scene) or _likeliest(scene)
    opening = {persona.id: persona for persona in due}
    answered: list[Persona] = []
    for turn in scene.turns:
        due = _without(due, turn)
        handed = handed_to(scene, turn)
        due = handed + [persona for persona in due if persona not in handed]
        if (speaker := opening.pop(turn.agent_id or "", None)) and turn.role == "agent":
            answered.append(speaker)
        if speaker and not opening and scene.mode == "debate" and len(answered) > 1:
            due += [persona for persona in answered if persona not in due]
    return due


def addressed(scene: Scene) -> list[Persona]:
    """Those whom the cue mentions, or else the agent that it quotes."""
    cast, quote = scene.room.cast, scene.cue.quote
    quoted = [persona for persona in cast if quote and persona.id == quote.agent_id]
    return addressing.mentioned(scene.cue.text, cast) or quoted


def handed_to(scene: Scene, turn: Message) -> list[Persona]:
    """An agent hands the floor on by name. Its `@all` would spend a whole round, so is ignored."""
    if turn.role != "agent":
        return []
    return _without(addressing.mentioned(turn.text, scene.room.cast, everyone=False), turn)


def _without(personas: Sequence[Persona], turn: Message) -> list[Persona]:
    return [persona for persona in personas if persona.id != turn.agent_id]


def _likeliest(scene: Scene) -> list[Persona]:
    cast, cap = scene.room.cast, scene.max_respondents
    if len(cast) <= cap:
        return list(cast)
    text, named = scene.cue.text, addressing.named(scene.cue.text, cast)
    scores = {
        persona.id: NAME_SCORE * (persona in named)
        + TITLE_SCORE * addressing.holds(text, persona.title)
        + DEPARTMENT_SCORE * addressing.holds(text, persona.department)
        for persona in cast
    }
    waiting = _rotation(scene)
    chosen = sorted((p for p in waiting if scores[p.id]), key=lambda p: -scores[p.id])[:cap]
    while len(chosen) < cap:
        heard = {persona.department for persona in chosen} - {""}
        others = (persona for persona in waiting if persona not in chosen)
        chosen.append(min(others, key=lambda persona: persona.department in heard))
    return chosen


def _rotation(scene: Scene) -> list[Persona]:
    """Longest silent first. Beyond the window, only the digest's counts tell who that is."""
    last = {message.agent_id: index for index, message in enumerate(scene.earlier)}
    spoken = scene.digest.speakers
    return sorted(scene.room.cast, key=lambda p: (last.get(p.id, -1), spoken.get(p.name, 0)))


def _is_open_floor(scene: Scene) -> bool:
    """The person has an answer, the last turn did not fail, and nobody has been called on."""
    if len(scene.room.cast) < 2 or not scene.turns or scene.turns[-1].role != "agent":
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
