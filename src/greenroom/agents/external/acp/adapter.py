"""The one adapter for every program that speaks ACP."""

import asyncio
import base64
import shutil
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime

from acp import RequestError
from acp.schema import ListSessionsResponse, SessionInfo
from pydantic import ValidationError

from greenroom.agents import requests
from greenroom.agents.external.acp import servers
from greenroom.agents.external.acp.client import Client
from greenroom.agents.external.acp.launch import Launch
from greenroom.agents.external.acp.link import Link, linked
from greenroom.agents.external.acp.presets import Preset
from greenroom.agents.external.acp.reply import Reply
from greenroom.agents.external.acp.session import open_session, resuming
from greenroom.agents.external.adapter import (
    Adapter,
    AdapterLine,
    AgentModel,
    Began,
    Checkup,
    PastConversation,
    Surroundings,
    Task,
)
from greenroom.agents.external.handing import RoomServer, room_server
from greenroom.core.approvals import Request, Ruling
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json, Wire

CANCEL_SECONDS = 2
MOST_FOLLOW_UPS = 3
MOST_PAGES = 5
AFTER_DENIAL = (
    "Do not try what was denied again. Go on without it, or say what you would have done."
)
CUT_SHORT = {
    "max_tokens": ("It reached its model's limit on length.", "Ask it to go on."),
    "max_turn_requests": ("It reached its limit on steps in one turn.", "Ask it to go on."),
    "refusal": ("Its model refused.", "Put the request another way."),
    "cancelled": ("It stopped before it had finished.", "Ask it to go on."),
}


class _Ending(Wire):
    stop_reason: str = "end_turn"


class AcpAdapter(Adapter):
    def __init__(self, preset: Preset, setup: AgentSetup, surroundings: Surroundings) -> None:
        self._preset, self._setup, self._surroundings = preset, setup, surroundings
        self._command = _command(preset, setup, surroundings.environment.get("PATH", ""))
        self._client: Client | None = None
        """There is none until the prompt is sent, so history that is replayed goes unheard."""

    async def run(self, task: Task, line: AdapterLine) -> None:
        preset, setup = self._preset, self._setup
        server = room_server(task, self._surroundings) if preset.takes_servers else None
        prompt = server.briefed(task.prompt) if server else task.prompt
        async with self._linked(server) as link:
            line.emit("")
            key = preset.session_key and preset.session_key(setup, task.id)
            handed = [servers.entry(server, link, preset)] if server else []
            session = await open_session(link, preset, setup.folder, task.resume_id, key, handed)
            if setup.model:
                await session.use_model(setup.model)
            modes = preset.planning if setup.permission == "plan" else preset.asking
            await session.use_mode(modes, required=bool(preset.programs))
            if resuming(link):
                line.emit(Began(resume_id=task.resume_id or key or session.id))
            reply = Reply(line, setup.folder, session.id)
            self._client = client = Client(reply, preset, has_room_tools=bool(server))
            blocks = [_text(prompt), *_pictures(link, task)]
            for _ in range(1 + MOST_FOLLOW_UPS):
                client.denials.clear()
                reason = await _prompt(link, client, session.id, blocks)
                reply.flush()
                if reply.failure is not None:
                    raise RequestError(0, reply.failure.strip() or "Its turn failed")
                # Some programs end their turn at a denial, with nothing said.
                halted = client.denials and (reason == "cancelled" or not reply.speaking)
                # In plan mode the notes are Greenroom's, and it knows that it is read-only.
                noted = setup.permission != "plan" and any(each.note for _, each in client.denials)
                if not (halted or noted):
                    break
                reply.pause()
                blocks = [_text(_follow_up(client.denials))]
        if reason in CUT_SHORT:
            raise AgentFailed("agent_failed", *CUT_SHORT[reason])

    async def check(self) -> Checkup:
        async with self._linked() as link:
            session = await open_session(link, self._preset, self._setup.folder, None)
            if link.sessions_can.delete is not None:
                with suppress(RequestError):
                    await link.call("session/delete", {"sessionId": session.id}, Wire)
        return Checkup(
            version=link.version,
            models=[AgentModel(id=key, name=name) for key, name in session.model.offered.items()],
            detail="It opened a conversation. Only a turn shows whether its model answers.",
        )

    async def conversations(self) -> list[PastConversation]:
        folder, found = self._setup.folder, list[SessionInfo]()
        async with self._linked() as link:
            params = {"cwd": folder}
            for _ in range(MOST_PAGES if link.sessions_can.list is not None else 0):
                page = await link.call("session/list", params, ListSessionsResponse)
                found += page.sessions
                if not page.next_cursor:
                    break
                params = {"cwd": folder, "cursor": page.next_cursor}
        past = [_past(each) for each in found if requests.shown(folder, each.cwd) == "."]
        return sorted(past, key=lambda each: each.updated_at or 0, reverse=True)

    @asynccontextmanager
    async def _linked(self, server: RoomServer | None = None) -> AsyncIterator[Link]:
        preset, surroundings = self._preset, self._surroundings
        launch = Launch(
            command=self._command,
            folder=self._setup.folder,
            environment=surroundings.environment,
            install=preset.install,
        )
        if preset.prepare:
            launch = await preset.prepare(launch, self._setup, surroundings)
        if server:
            launch = replace(launch, environment=server.environment(launch.environment))
        async with linked(launch, self._handle, preset.sign_in) as link:
            yield link

    async def _handle(self, method: str, params: Json | None, notification: bool) -> Json | None:
        handler = self._client and self._client.methods.get(method)
        try:
            if not handler:
                raise RequestError.method_not_found(method)
            return await handler(params or {})
        except (RequestError, ValidationError):
            if not notification:
                raise
        return None


async def _prompt(link: Link, client: Client, session_id: str, blocks: list[Json]) -> str:
    """Cancelled, it first lets the program stop its tools and save the conversation."""
    params = {"sessionId": session_id, "prompt": blocks}
    prompting = asyncio.create_task(link.call("session/prompt", params, _Ending))
    try:
        await asyncio.wait([prompting])
    except asyncio.CancelledError:
        with suppress(TimeoutError, RequestError, AgentFailed):
            async with asyncio.timeout(CANCEL_SECONDS):
                await link.notify("session/cancel", {"sessionId": session_id})
                client.withdraw()
                await prompting
        raise
    finally:
        prompting.cancel()
    return prompting.result().stop_reason


def _command(preset: Preset, setup: AgentSetup, path: str) -> list[str]:
    installed = [name for name in preset.programs if shutil.which(name, path=path)]
    if not (command := setup.command or [*installed, *preset.programs][:1]):
        raise AgentFailed("no_program", "It has no command.", "Give it one on the Agents page.")
    return command + [each for each in preset.arguments if each not in command]


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _pictures(link: Link, task: Task) -> Iterator[Json]:
    if link.can.prompt_capabilities and link.can.prompt_capabilities.image:
        for file in task.files:
            if file.is_picture:
                data = base64.b64encode(file.data).decode()
                yield {"type": "image", "mimeType": file.media_type, "data": data}


def _follow_up(denials: Sequence[tuple[Request, Ruling]]) -> str:
    lines = [f"Denied: {request.title}\n{ruling.note}".strip() for request, ruling in denials]
    return "\n\n".join([*lines, AFTER_DENIAL])


def _past(session: SessionInfo) -> PastConversation:
    try:
        updated_at = int(datetime.fromisoformat(session.updated_at or "").timestamp() * 1000)
    except ValueError:
        updated_at = None
    title = session.title or ""
    return PastConversation(resume_id=session.session_id, title=title, updated_at=updated_at)
