"""Relationships: what a large cast adds to a round, and how often a stance is misjudged."""

import asyncio
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import stance
from bench.figures import Figure
from greenroom.core.config import Config
from greenroom.core.events import Said
from greenroom.core.ids import new_id, now_ms
from greenroom.core.records import Mode, Person, Persona, Room
from greenroom.rooms import director, universe
from greenroom.rooms.relations import declared, ledger, rules, tracker
from greenroom.rooms.scene import Scene
from greenroom.store import messages, rooms
from greenroom.store.database import Database

ROUNDS, TARGET_SECONDS = 41, 0.02
TURNS: dict[Mode, int] = {"sequential": 3, "debate": 6}
# Agents, and relationships from each. The first is the baseline.
SIZES = [(6, 2), (200, 10), (200, 50)]
ASKER = Person(id="owner", name="Owner", role="owner")
FILLER = "The figures from last quarter show why the schedule matters to every team here. " * 9


def large_cast(scratch: Path) -> Iterator[Figure]:
    for mode, turns in TURNS.items():
        small, *large = asyncio.run(_timed(scratch, mode, SIZES))
        for (agents, ties_each), seconds in zip(SIZES[1:], large, strict=True):
            name = f"{agents} agents, {agents * ties_each:,} relationships: {turns} turns, {mode}"
            yield Figure(name, seconds, "ms", TARGET_SECONDS, small)


def unseen_stances(_: Path) -> Iterator[Figure]:
    whole = stance.score(stance.TUNING.with_name("aside.jsonl"))
    name = "Stances misjudged, of {} unseen hard replies"
    yield Figure(name.format(len(whole.outcomes)), 1 - whole.accuracy, "%", 0.15)
    for language, part in zip(("English", "Chinese"), whole.by_language.values(), strict=True):
        yield Figure(f"{name.format(len(part.outcomes))} in {language}", 1 - part.accuracy, "%")


async def _timed(scratch: Path, mode: Mode, sizes: list[tuple[int, int]]) -> list[float]:
    db = Database(Config(home=scratch, database_url=None))
    try:
        casts = [await _room(db, mode, *size) for size in sizes]
        heard: list[list[Said]] = [[] for _ in casts]
        rounds = [
            [await _round(db, *each) for each in zip(casts, heard, strict=True)]
            for _ in range(ROUNDS)
        ]
        return [median(samples) for samples in zip(*rounds, strict=True)]
    finally:
        db.close()


async def _room(db: Database, mode: Mode, agents: int, ties_each: int) -> Room:
    chance, ids = random.Random(agents), [f"a{n}" for n in range(agents)]
    cast = [
        {"id": each, "name": f"Agent{n}", "role": {"title": f"Role{n}", "department": f"D{n % 12}"}}
        for n, each in enumerate(ids)
    ]
    ties = [
        {"from": each, "to": other, "type": chance.choice(list(rules.STARTING))}
        for each in ids
        for other in chance.sample([one for one in ids if one != each], ties_each)
    ]
    world = universe.parse(json.dumps({"agents": cast, "relationships": ties}))
    times = {"created_at": now_ms(), "updated_at": now_ms()}
    room = Room(
        id=new_id(),
        name="R",
        mode=mode,
        language="en",
        cast=world.cast,
        archived=False,
        **times,
    )
    await db.run(rooms.add, room, key=None, universe=None)
    await db.run(ledger.declare, room.id, declared.edges_of(world))
    return room


async def _round(db: Database, room: Room, heard: list[Said]) -> float:
    """Storing the replies is left out, as every round does that."""
    text = f"Should D{len(heard) % 12} move the launch to Friday?"
    cue = Said(id=new_id(), role="user", text=text, created_at=now_ms())
    began = perf_counter()
    network = await db.run(ledger.network, room)
    scene = director.opened(
        Scene(room=room, asker=ASKER, cue=cue, earlier=heard[-20:], network=network)
    )
    said = [cue]
    while due := director.agenda(scene):
        said.append(_reply(scene, due[0]))
        scene = replace(scene, turns=said[1:])
    choosing = perf_counter() - began
    for message in said:
        await db.run(messages.add, room.id, message)
    heard += said
    began = perf_counter()
    _, changes = await db.run(tracker.take_in, room.id, cue.id)
    assert len(changes) >= len(scene.turns) == TURNS[room.mode]
    return choosing + perf_counter() - began


def _reply(scene: Scene, speaker: Persona) -> Said:
    friend, foe = (each.name for each in scene.opening or () if each.id != speaker.id)
    text = f"I think {friend} is right about the cost, but I can't agree with {foe}. {FILLER}"
    ids = {"id": new_id(), "agent_id": speaker.id, "round_id": scene.cue.id}
    return Said(role="agent", text=text, author=speaker.name, created_at=now_ms(), **ids)
