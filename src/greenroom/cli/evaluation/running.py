"""One task, in a room of its own, as a person at the page would do it."""

import asyncio
import json
import time
from dataclasses import dataclass
from typing import Any

from greenroom.app import App
from greenroom.cli.evaluation.task import Outcome, Task
from greenroom.core.errors import GreenroomError, Invalid
from greenroom.core.records import Artifact, Message, Person, Selection
from greenroom.core.requests import NewArtifact, NewRoom, Page, Post
from greenroom.core.wire import Json
from greenroom.rooms import transcripts
from greenroom.studio.protocol import StudioRequest

UNIVERSE = "name: Evaluation\nagents:\n  - {id: assistant, name: Assistant}\n"
TASK_SECONDS, POLL_SECONDS, MESSAGES_READ = 900, 0.1, 50


@dataclass(frozen=True)
class Result:
    name: str
    passed: bool
    reasons: list[str]
    seconds: float


async def attempt(app: App, task: Task) -> Result:
    owner = await app.owner()
    room = await app.rooms.create(owner, NewRoom(universe=UNIVERSE))
    trial, began = _Trial(app, owner, room.id, task), time.monotonic()
    try:
        async with asyncio.timeout(TASK_SECONDS):
            outcome = await trial.run()
        reasons = [f"Expected {what}." for what in task.checks if not _holds(task, what, outcome)]
    except GreenroomError as error:
        reasons = [error.problem.message]
    except TimeoutError:
        reasons = [f"It was not done after {TASK_SECONDS} seconds."]
    await app.rooms.delete(owner, room.id)
    return Result(task.name, not reasons, reasons, round(time.monotonic() - began, 1))


def _holds(task: Task, what: str, outcome: Outcome) -> bool:
    try:
        return bool(task.checks[what](outcome))
    except LookupError:  # What it looks for is gone.
        return False


@dataclass(frozen=True)
class _Trial:
    app: App
    owner: Person
    room_id: str
    task: Task

    async def run(self) -> Outcome:
        selection, before = None, {}
        if self.task.start:
            selection = Selection(artifact_id=await self._stage(self.task.start))
            before = json.loads(await self._call(selection.artifact_id, "getDocument"))
        tools = self.app.models.llm(self.room_id).profile.tools
        text = self.task.words if tools else self.task.command or self.task.words
        await self.app.conversation.post(
            self.owner, self.room_id, Post(text=text, selection=selection)
        )
        stage, said = await self._settled()
        made = [each for each in stage if each.vertical == self.task.vertical]
        failures = [message.error.message for message in said if message.error]
        if failures or not made:
            raise Invalid("not_done", next(iter(failures), "Nothing was put on the stage."))
        artifact_id = made[0 if selection else -1].id
        exported = await self.app.studio.export(self.owner, artifact_id, "json")
        return Outcome(
            before=before,
            document=json.loads(await self._call(artifact_id, "getDocument")),
            rows=json.loads(exported.data).get("rows", {}),
            renderer=await self._call(artifact_id, "getRenderer") or "",
            reply=" ".join(message.text for message in said if message.role == "agent"),
        )

    async def _stage(self, document: Json) -> str:
        order = NewArtifact(vertical=self.task.vertical)
        artifact = await self.app.studio.create(self.owner, self.room_id, order)
        await self._call(artifact.id, "setDocument", document=document)
        for entity, rows in self.task.rows.items():
            for values in rows:
                query = {"op": "create", "entity": entity, "values": values}
                await self._call(artifact.id, "invoke", op="query", params=query)
        return artifact.id

    async def _call(self, artifact_id: str, method: str, **params: object) -> Any:
        request = StudioRequest(method=method, params=params)
        response = await self.app.studio.call(self.owner, artifact_id, request)
        refused = isinstance(response.result, dict) and response.result.get("ok") is False
        assert not (response.error or refused), response
        return response.result

    async def _settled(self) -> tuple[list[Artifact], list[Message]]:
        """The stage and the transcript, once the round and whatever it began are over."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not (await self._page()).running:
                stage = await self.app.studio.of_room(self.owner, self.room_id)
                if not any(each.status == "building" or each.revising for each in stage):
                    return stage, (await self._page()).messages

    async def _page(self) -> Page:
        return await self.app.db.run(transcripts.page, self.owner, self.room_id, MESSAGES_READ)
