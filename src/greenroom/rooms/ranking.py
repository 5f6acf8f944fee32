"""The director's scores: who is likeliest to speak when nobody has been called on."""

from collections import Counter
from collections.abc import Sequence

from greenroom.core.records import Message, Persona
from greenroom.rooms import addressing
from greenroom.rooms.scene import Scene

NAME_SCORE, TITLE_SCORE, DEPARTMENT_SCORE, INFLUENCE_SCORE = 5, 3, 2, 2
RECENT_SPEAKERS = 3


def likeliest(scene: Scene, cast: Sequence[Persona]) -> list[Persona]:
    """As many as may answer: the best scores first, and the rest by rotation."""
    cap = scene.max_respondents
    if len(cast) <= cap:
        return list(cast)
    recent, relevance = _last_speakers(scene.earlier), _relevance(scene.cue.text, cast)
    pull = scene.network.pull(recent)
    scores = {persona.id: relevance[persona.id] + pull.get(persona.id, 0) for persona in cast}
    waiting = _rotation(scene, cast, scene.earlier)
    chosen = _best([p for p in waiting if scores[p.id]], scores, scene)[:cap]
    closed = len(chosen) == cap > 1 and all(persona.id in recent for persona in chosen)
    if closed and not relevance[chosen[-1].id]:
        # Or a few who trust one another would keep the floor for good.
        waiting.remove(chosen.pop())
    while len(chosen) < cap:
        seated, heard = {p.id for p in chosen}, {p.department for p in chosen} - {""}
        others = (persona for persona in waiting if persona.id not in seated)
        chosen.append(min(others, key=lambda persona: persona.department in heard))
    return chosen


def next_to_talk(scene: Scene, cast: Sequence[Persona]) -> Persona:
    """While the cast talks on by itself. Each turn that an agent has had counts against it."""
    resting = _last_speakers(scene.turns)[: min(2, len(cast) - 1)]
    pull, last = scene.network.pull(_last_speakers(scene.transcript)), scene.transcript[-1]
    relevance, had = _relevance(last.text, cast), Counter(turn.agent_id for turn in scene.turns)
    scores = {p.id: relevance[p.id] + pull.get(p.id, 0) - 2 * had[p.id] for p in cast}
    waiting = [p for p in _rotation(scene, cast, scene.transcript) if p.id not in resting]
    return _best(waiting, scores, scene)[0]


def most_influential(scene: Scene, cast: Sequence[Persona]) -> Persona:
    return max(cast, key=lambda persona: scene.network.influence.get(persona.id, 0))


def _rotation(scene: Scene, cast: Sequence[Persona], said: Sequence[Message]) -> list[Persona]:
    """Longest silent first. Beyond the window, only the digest's counts tell who that is."""
    last = {message.agent_id: index for index, message in enumerate(said)}
    spoken = scene.digest.speakers
    return sorted(cast, key=lambda p: (last.get(p.id, -1), spoken.get(p.name, 0)))


def _best(cast: list[Persona], scores: dict[str, float], scene: Scene) -> list[Persona]:
    influence = scene.network.influence if len(cast) > 1 else {}
    return sorted(cast, key=lambda p: -scores[p.id] - INFLUENCE_SCORE * influence.get(p.id, 0))


def _relevance(text: str, cast: Sequence[Persona]) -> dict[str, int]:
    named = {persona.id for persona in addressing.named(text, cast)}
    phrases = {phrase for persona in cast for phrase in (persona.title, persona.department)}
    held = {phrase for phrase in phrases if addressing.holds(text, phrase)}
    return {
        persona.id: NAME_SCORE * (persona.id in named)
        + TITLE_SCORE * (persona.title in held)
        + DEPARTMENT_SCORE * (persona.department in held)
        for persona in cast
    }


def _last_speakers(said: Sequence[Message]) -> list[str]:
    """The latest first, each once."""
    speakers = dict.fromkeys(each.agent_id for each in reversed(said) if each.agent_id)
    return list(speakers)[:RECENT_SPEAKERS]
