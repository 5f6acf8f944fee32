"""What an agent is told of its relationships."""

from collections.abc import Iterator

from greenroom.core.records import Persona
from greenroom.rooms.relations.edge import Edge
from greenroom.rooms.relations.network import CLOSE
from greenroom.rooms.scene import Scene
from greenroom.rooms.universe import PERSON_IDS

NOTABLE = 0.1
SHOWN, BRIEF_SHOWN = 16, 2

HEADING = (
    "Your relationships, from -1 to 1. “A → B (mentor)” means that A is B's mentor, and gives how "
    "A regards B. Let them colour your tone, and never quote the numbers."
)


def in_full(scene: Scene, persona: Persona) -> str:
    names = _names(scene) | {persona.id: "you"}
    lines = list(filter(None, (_line(edge, names) for edge in _closest(scene, persona))))
    return "\n".join([HEADING, *lines[:SHOWN]]) if lines else ""


def in_brief(scene: Scene, persona: Persona) -> str:
    """A small model can do nothing with numbers."""
    names = _names(scene)
    own = (edge for edge in _closest(scene, persona) if edge.source == persona.id)
    feelings = [words for edge in own for words in _feeling(edge, names[edge.target])]
    return " ".join(feelings[:BRIEF_SHOWN])


def _names(scene: Scene) -> dict[str, str]:
    return dict.fromkeys(PERSON_IDS, "the person") | {p.id: p.name for p in scene.room.cast}


def _closest(scene: Scene, persona: Persona) -> list[Edge]:
    """Its edges either way: first with those who spoke last, then the strongest."""
    spoke = {m.agent_id: n for n, m in enumerate(scene.transcript)}
    found = [
        (-spoke.get(other, -1), -edge.strength, edge)
        for other in _names(scene)
        for ends in ((persona.id, other), (other, persona.id))
        if (edge := scene.network.edge(*ends))
    ]
    return [edge for *_, edge in sorted(found, key=lambda each: each[:2])]


def _line(edge: Edge, names: dict[str, str]) -> str:
    notable = [f"{name} {value:.2f}" for name, value in edge.values.items() if abs(value) > NOTABLE]
    types = f" ({', '.join(edge.types)})" * bool(edge.types)
    line = f"- {names[edge.source]} → {names[edge.target]}{types}: {', '.join(notable)}"
    return line if notable else ""


def _feeling(edge: Edge, name: str) -> Iterator[str]:
    if edge.value("rivalry") > CLOSE:
        yield f"{name} is your rival."
    elif edge.value("trust") > CLOSE:
        yield f"You trust {name}."
    elif edge.value("trust") < -NOTABLE:
        yield f"You distrust {name}."
