"""A turn as an A2A task: sent once, then followed by its stream or by polling."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import cast

from a2a.client import Client
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    StreamResponse,
    TaskState,
)
from a2a.utils.constants import TERMINAL_TASK_STATES
from a2a.utils.errors import (
    A2AError,
)

from greenroom.agents.external.a2a.errors import explained, is_broken_line, refuses_context
from greenroom.agents.external.a2a.reply import Reply
from greenroom.agents.external.adapter import AdapterLine, resume_failed
from greenroom.agents.external.http import failures, media
from greenroom.agents.external.http.remote import Remote
from greenroom.core import limits
from greenroom.core.approvals import AgentQuestion, Request
from greenroom.core.errors import AgentFailed
from greenroom.core.ids import new_id
from greenroom.core.phrase import clip

FIRST_POLL_SECONDS, LONGEST_POLL_SECONDS = 0.05, 2.0
MISSED_POLLS = 5
CANCEL_SECONDS = 3
LINE_CHARS = 200

_ENDINGS = {
    TaskState.TASK_STATE_FAILED: ("agent_failed", "Its task failed.", failures.CHECK_LOG),
    TaskState.TASK_STATE_REJECTED: ("agent_failed", "It declined.", "Ask it something else."),
    TaskState.TASK_STATE_CANCELED: ("agent_failed", "Its task was cancelled there.", "Ask again."),
    TaskState.TASK_STATE_AUTH_REQUIRED: (
        "not_signed_in",
        "It needs a sign-in to go on.",
        "Sign in as it says, or give it a token under Headers on the Agents page. Then ask again.",
    ),
}


class Call:
    def __init__(self, remote: Remote, client: Client, line: AdapterLine, context_id: str) -> None:
        self._remote, self._client, self._line = remote, client, line
        self._reply = Reply(line, context_id)

    async def make(self, message_id: str, parts: list[Part]) -> None:
        reply = self._reply
        try:
            await self._send(message_id, parts)
            while reply.status.state == TaskState.TASK_STATE_INPUT_REQUIRED:
                await self._deliver_files()
                if (answer := await self._ask()) is None:
                    reply.end_step("failed")
                    return
                reply.answered()
                await self._send(new_id(), [Part(text=answer)])
            if ending := _ENDINGS.get(reply.status.state):
                reply.end_step("failed")
                code, sentence, hint = ending
                message = failures.quoting(sentence, reply.remark, self._remote.headers)
                raise AgentFailed(code, message, hint)
            reply.finish()
            await self._deliver_files()
        finally:
            if reply.task_id and reply.status.state not in TERMINAL_TASK_STATES:
                with suppress(Exception):
                    async with asyncio.timeout(CANCEL_SECONDS):
                        await self._client.cancel_task(CancelTaskRequest(id=reply.task_id))

    async def _send(self, message_id: str, parts: list[Part]) -> None:
        """Returns once the task has ended or needs something."""
        reply = self._reply
        message = Message(
            message_id=message_id,
            context_id=reply.context_id,
            task_id=reply.task_id,
            role=Role.ROLE_USER,
            parts=parts,
        )
        sent = self._client.send_message(SendMessageRequest(message=message))
        taken = False
        with explained(self._remote):
            try:
                async with aclosing(cast("AsyncGenerator[StreamResponse, None]", sent)) as events:
                    async for event in events:
                        taken = True
                        reply.take(event)
                        if not reply.under_way:
                            return
            except A2AError as error:
                if reply.context_id and not reply.task_id and refuses_context(error):
                    raise resume_failed("It no longer knows that context.") from None
                if not (taken and is_broken_line(error)):
                    raise
            await self._poll()

    async def _poll(self) -> None:
        """Also takes over from a stream that broke."""
        reply, pause, missed = self._reply, FIRST_POLL_SECONDS, 0
        if not reply.task_id:
            raise failures.garbled("It answered with neither a message nor a task.")
        while reply.under_way:
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, LONGEST_POLL_SECONDS)
            if pause == LONGEST_POLL_SECONDS:
                reply.busy()
            try:
                task = await self._client.get_task(GetTaskRequest(id=reply.task_id))
            except A2AError as error:
                if (missed := missed + 1) == MISSED_POLLS or not is_broken_line(error):
                    raise
            else:
                missed = 0
                reply.take(StreamResponse(task=task))

    async def _ask(self) -> str | None:
        text = self._reply.remark or "It needs more from you to go on."
        question = AgentQuestion(text=text[: limits.STEP_CHARS.most])
        request = Request(kind="question", title=clip(text, LINE_CHARS), questions=[question])
        ruling = await self._line.ask(request)
        return ", ".join(ruling.answers[0]) if ruling.allowed else None

    async def _deliver_files(self) -> None:
        parts = self._reply.new_files()
        limits.MESSAGE_FILES.check(len(parts))
        for part in parts:
            if part.HasField("raw"):
                self._line.emit(media.file_of(part.raw, part.filename, part.media_type))
            else:
                await media.deliver(
                    self._remote, self._line, part.url, part.filename, part.media_type
                )
