"""Runs Claude Code for a turn or a check."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, aclosing

from greenroom.agents.external.adapter import (
    Adapter,
    AdapterLine,
    AgentModel,
    Checkup,
    PastConversation,
    Surroundings,
    Task,
    resume_failed,
)
from greenroom.agents.external.claude import INSTALL, history, options
from greenroom.agents.external.claude.control import Control, Permit
from greenroom.agents.external.claude.loose import objects, text_of
from greenroom.agents.external.claude.reply import Reply
from greenroom.agents.external.handing import RoomServer, room_server
from greenroom.agents.process import Child, spawn
from greenroom.core.errors import AgentFailed
from greenroom.core.phrase import clip
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json

REASON_CHARS = 600
_HINTS = {
    "billing_error": "See to the account's plan or credit, then ask again.",
    "rate_limit": "Ask again later, or choose another model on the Agents page.",
    "invalid_request": "Check its model on the Agents page. `/clear` begins a new conversation.",
}


class ClaudeCode(Adapter):
    def __init__(
        self,
        setup: AgentSetup,
        surroundings: Surroundings,
        program: str,
        control: Callable[[Child, str, Permit], Control],
    ) -> None:
        self._setup, self._control = setup, control
        self._command = setup.command or [program]
        self._surroundings, self._environment = surroundings, surroundings.environment

    async def run(self, task: Task, line: AdapterLine) -> None:
        server, reply = room_server(task, self._surroundings), Reply(self._setup.folder, line)
        prompt = server.briefed(task.prompt) if server else task.prompt
        reply.calls.has_room_tools = server is not None
        if self._setup.permission == "plan":
            prompt += f"\n\n{options.READ_ONLY}"
        async with self._started(task.resume_id, server) as child:
            async with aclosing(self._control(child, prompt, reply.calls.permit)) as control:
                async for message in child.messages():
                    if text_of(message, "type").startswith("control_"):
                        control.hear(message)
                    else:
                        reply.hear(message)
                    if reply.is_over:
                        break
            if reply.error is not None:
                raise self._failure(task, reply, child.redacted(reply.error))
            if not reply.is_answered:
                raise await child.failure()
            await child.finish()

    async def check(self) -> Checkup:
        hello = {"type": "control_request", "request_id": "check"}
        async with self._started() as child:
            await child.send(hello | {"request": {"subtype": "initialize"}})
            async for message in child.messages():
                match message:
                    case {"type": "control_response", "response": {"response": dict(found)}}:
                        await child.finish()
                        return self._checkup(found)
                    case {"response": {"error": str(why)}} | {"errors": [str(why), *_]}:
                        hint = "See that `claude` works in a terminal, and update it."
                        raise AgentFailed("agent_failed", child.redacted(why), hint)
            raise await child.failure()

    async def conversations(self) -> list[PastConversation]:
        return await asyncio.to_thread(history.of_folder, self._setup.folder, self._environment)

    def _started(
        self, resume_id: str | None = None, server: RoomServer | None = None
    ) -> AbstractAsyncContextManager[Child]:
        command = [*self._command, *options.arguments(self._setup, resume_id, server)]
        environment = {**self._environment, **options.VARIABLES}
        if server:
            environment = server.environment(environment)
        return spawn(command, self._setup.folder, environment, install=INSTALL)

    def _failure(self, task: Task, reply: Reply, said: str) -> AgentFailed:
        said = clip(said, REASON_CHARS)
        if reply.error_kind == "authentication_failed":
            return self._signed_out(f" It said: {said}")
        if task.resume_id and not reply.has_begun:
            return resume_failed(said)
        hint = _HINTS.get(reply.error_kind, "Ask again.")
        return AgentFailed("agent_failed", f"Claude Code failed: {said}", hint)

    def _signed_out(self, detail: str = "") -> AgentFailed:
        hint = (
            f"Run `{' '.join(self._command)} auth login` in a terminal, "
            "or set ANTHROPIC_API_KEY among this agent's variables."
        )
        return AgentFailed("not_signed_in", f"Claude Code is not signed in.{detail}", hint)

    def _checkup(self, found: Json) -> Checkup:
        match found.get("account"):
            case {"email": str(email)}:
                detail = f"Signed in as {email}."
            case {"apiProvider": str(provider)} if provider != "firstParty":
                detail = f"It uses {provider}, whose sign-in only a turn can try."
            case {"apiKeySource": str(source)} if source != "none":
                detail = f"It has a key from {source}, which only a turn can try."
            case {"tokenSource": "none"}:
                raise self._signed_out()
            case _:
                detail = "It starts. Only a turn can try its sign-in."
        models = [
            AgentModel(id=name, name=text_of(model, "displayName"))
            for model in objects(found.get("models"))
            if (name := text_of(model, "value")) not in ("", "default")
        ]
        return Checkup(version=text_of(found, "claude_code_version"), models=models, detail=detail)
