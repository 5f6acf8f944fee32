"""Starts Codex's app server for a turn, a checkup or a list of conversations."""

import base64
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata

from pydantic import ValidationError

from greenroom.agents.external.adapter import (
    Adapter,
    AdapterLine,
    AgentModel,
    Began,
    Checkup,
    File,
    PastConversation,
    Surroundings,
    Task,
    resume_failed,
)
from greenroom.agents.external.codex import INSTALL, failures, policy, program
from greenroom.agents.external.codex.connection import Connection, Refused, connected
from greenroom.agents.external.codex.placeholders import swept
from greenroom.agents.external.codex.protocol import (
    Greeting,
    Models,
    SignIn,
    Thread,
    Threads,
    Trouble,
)
from greenroom.agents.external.codex.turn import CodexTurn, text_input
from greenroom.agents.external.handing import RoomServer, room_server
from greenroom.agents.process import spawn
from greenroom.agents.requests import TITLE_CHARS
from greenroom.core.phrase import clip
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json

LISTED = 50
_CLIENT = {"name": "greenroom", "title": "Greenroom", "version": metadata.version("greenroom")}
_ACCOUNTS = {"apiKey": "an API key", "chatgpt": "ChatGPT"}
# Threads of this app server count as `vscode`. Subagents' are left out.
_SOURCES = ["cli", "exec", "vscode", "appServer"]


class Codex(Adapter):
    def __init__(self, setup: AgentSetup, surroundings: Surroundings) -> None:
        self._setup, self._surroundings = setup, surroundings

    async def run(self, task: Task, line: AdapterLine) -> None:
        pictures = [_picture(file) for file in task.files if file.is_picture]
        server = room_server(task, self._surroundings)
        prompt = server.briefed(task.prompt) if server else task.prompt
        async with swept(self._setup.folder), self._started(server) as (connection, _):
            await _signed_in(connection)
            thread = await self._open(connection, task.resume_id, server)
            line.emit(Began(resume_id=thread.id))
            turn = CodexTurn(connection, self._setup, thread.id, line)
            await turn.take([text_input(prompt), *pictures])

    async def check(self) -> Checkup:
        async with self._started() as (connection, greeting):
            if account := (await _signed_in(connection)).account:
                detail = f"Signed in with {_ACCOUNTS.get(account.type, account.type)}."
            else:
                detail = "It has a model provider of its own, which only a turn can try."
            version = re.search(r"/(\S+)", greeting.user_agent)
            models = [model async for model in _models(connection)]
            return Checkup(version=version[1] if version else "", models=models, detail=detail)

    async def conversations(self) -> list[PastConversation]:
        folders = [self._setup.folder, os.path.realpath(self._setup.folder)]  # noqa: ASYNC240
        async with self._started() as (connection, _):
            listed = await connection.call(
                "thread/list", cwd=folders, sourceKinds=_SOURCES, sortKey="updated_at", limit=LISTED
            )
            return [
                PastConversation(
                    resume_id=thread.id,
                    title=clip(thread.name or thread.preview, TITLE_CHARS),
                    updated_at=thread.updated_at and thread.updated_at * 1000,
                )
                for thread in Threads.model_validate(listed).data
            ]

    @asynccontextmanager
    async def _started(
        self, server: RoomServer | None = None
    ) -> AsyncIterator[tuple[Connection, Greeting]]:
        command, environment = [*program(self._setup), "app-server"], self._surroundings.environment
        if server:
            environment = server.environment(environment)
        async with (
            spawn(command, self._setup.folder, environment, install=INSTALL) as child,
            connected(child) as connection,
        ):
            try:
                greeting = await connection.call("initialize", clientInfo=_CLIENT)
                await child.send({"method": "initialized"})
                yield connection, Greeting.model_validate(greeting)
            except Refused as refusal:
                raise failures.failed(child, Trouble(message=str(refusal))) from None
            except ValidationError:
                raise failures.garbled() from None

    async def _open(
        self, connection: Connection, resume_id: str | None, server: RoomServer | None
    ) -> Thread:
        settings = policy.for_thread(self._setup, self._surroundings.config.home)
        if server:
            settings = policy.with_server(settings, server)
        if resume_id is None:
            opened = await connection.call("thread/start", **settings)
            return Thread.model_validate(opened.get("thread"))
        try:
            opened = await connection.call(
                "thread/resume", threadId=resume_id, excludeTurns=True, **settings
            )
        except Refused as refusal:
            # Neither is the conversation's fault, so it is kept for when they are put right.
            if "active writer" in str(refusal):
                raise failures.in_use() from None
            if "failed to load configuration" in str(refusal):
                raise
            words = failures.quoted(connection.child, str(refusal))
            raise resume_failed(f"Codex said: {words}") from None
        return Thread.model_validate(opened.get("thread"))


async def _signed_in(connection: Connection) -> SignIn:
    state = SignIn.model_validate(await connection.call("account/read"))
    if state.requires_openai_auth and not state.account:
        raise failures.signed_out()
    return state


async def _models(connection: Connection) -> AsyncIterator[AgentModel]:
    cursor = None
    while True:
        page = Models.model_validate(await connection.call("model/list", cursor=cursor))
        for each in page.data:
            yield AgentModel(id=each.model, name=each.display_name)
        if not (cursor := page.next_cursor):
            return


def _picture(file: File) -> Json:
    data = base64.b64encode(file.data).decode()
    return {"type": "image", "url": f"data:{file.media_type};base64,{data}"}
