"""A class of 100 follows its presenter from scene to scene."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import quantiles
from time import perf_counter

import aiohttp

from bench import rig
from bench.figures import Figure
from tests.support.classes import Class, Learner
from tests.support.lessons import staged

FOLLOWERS, CHANGES = 100, 30
SCENES = ("s1", "s2", "s3")


def hundred_followers(scratch: Path) -> Iterator[Figure]:
    with rig.mock_model() as model, rig.server(scratch, model) as server:
        group = Class(staged(server.room()))
        learners = [group.join(f"Learner {number}") for number in range(FOLLOWERS)]
        rig.wait_for_idle(server.process.pid)
        delays = asyncio.run(_teach(group, learners))
    name = f"A scene change reaches {FOLLOWERS} followers, 95th percentile"
    yield Figure(name, quantiles(delays, n=20)[-1], "ms", 0.2)


async def _teach(group: Class, learners: Sequence[Learner]) -> list[float]:
    """For each change and follower, seconds from the presenter's request to their event."""
    async with AsyncExitStack() as stack:
        streams = [await _follow(stack, learner) for learner in learners]
        await asyncio.gather(*(_arrival(stream, None) for stream in streams))
        delays = []
        for change in range(CHANGES):
            scene, began = SCENES[change % len(SCENES)], perf_counter()
            arrivals = asyncio.gather(*(_arrival(stream, scene) for stream in streams))
            await asyncio.to_thread(group.lead, scene, playing=True)
            delays += [arrived - began for arrived in await arrivals]
        return delays


async def _follow(stack: AsyncExitStack, learner: Learner) -> aiohttp.StreamReader:
    client = await stack.enter_async_context(
        aiohttp.ClientSession(cookies=dict(learner.api.cookies))
    )
    url = f"{learner.room.server.url}{learner.room.path}/events"
    return (await stack.enter_async_context(client.get(url, raise_for_status=True))).content


async def _arrival(stream: aiohttp.StreamReader, scene: str | None) -> float:
    """When the class is heard to be at `scene`, or without one, not to have begun."""
    async for line in stream:
        if line.startswith(b'data: {"type":"class"'):
            lead = json.loads(line.removeprefix(b"data: "))["data"]["lead"]
            if (lead and lead["sceneId"]) == scene:
                return perf_counter()
    raise RuntimeError("A follower's stream ended.")
