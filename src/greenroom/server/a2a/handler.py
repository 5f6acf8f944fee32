"""The methods of A2A. Tasks are read from the room's log, so they outlive a restart."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import NoReturn

from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers import RequestHandler
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    SendMessageRequest,
    SubscribeToTaskRequest,
    Task,
)
from a2a.utils import errors

from greenroom.agents.external.a2a.parts import text_of
from greenroom.agents.external.http.media import file_of
from greenroom.core.errors import GreenroomError, explain
from greenroom.server.a2a import tasks
from greenroom.server.a2a.published import Progress, Published


class Handler(RequestHandler):
    def __init__(self, agent: Published) -> None:
        self._agent = agent

    async def on_message_send(self, params: SendMessageRequest, context: ServerCallContext) -> Task:
        with _translated():
            progress = await self._post(params.message)
            if not params.configuration.return_immediately:
                progress = await tasks.ended(self._agent, progress)
            return await tasks.task_of(self._agent, progress)

    async def on_message_send_stream(
        self, params: SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        with _translated():
            async with aclosing(self._stream(await self._post(params.message))) as events:
                async for event in events:
                    yield event

    async def on_subscribe_to_task(
        self, params: SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        with _translated():
            if (progress := await self._agent.progress(params.id)).over:
                raise errors.UnsupportedOperationError("The task is over. Use GetTask.")
            async with aclosing(self._stream(progress)) as events:
                async for event in events:
                    yield event

    async def on_get_task(self, params: GetTaskRequest, context: ServerCallContext) -> Task:
        with _translated():
            return await tasks.task_of(self._agent, await self._agent.progress(params.id))

    async def on_cancel_task(self, params: CancelTaskRequest, context: ServerCallContext) -> Task:
        with _translated():
            if (progress := await self._agent.progress(params.id)).state == "done":
                raise errors.TaskNotCancelableError("The task is over.")
            await self._agent.stop(progress.id)
            return await tasks.task_of(self._agent, await tasks.ended(self._agent, progress))

    async def on_list_tasks(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError

    async def on_get_extended_agent_card(
        self, params: object, context: ServerCallContext
    ) -> NoReturn:
        raise errors.UnsupportedOperationError

    async def _refuse_push(self, params: object, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = _refuse_push
    on_get_task_push_notification_config = _refuse_push
    on_list_task_push_notification_configs = _refuse_push
    on_delete_task_push_notification_config = _refuse_push

    async def _post(self, message: Message) -> Progress:
        if not message.message_id:
            raise errors.InvalidParamsError("The message has no messageId.")
        if message.task_id:
            await self._agent.progress(message.task_id)
            raise errors.UnsupportedOperationError("A task takes one message. Leave out taskId.")
        parts = message.parts
        # The server fetches nothing for a caller: a file's URL stays a link.
        text = "\n\n".join(filter(None, [text_of(parts), *(part.url for part in parts)]))
        files = [file_of(p.raw, p.filename, p.media_type) for p in parts if p.HasField("raw")]
        task_id = await self._agent.post(message.message_id, message.context_id, text, files)
        return await self._agent.progress(task_id)

    async def _stream(self, progress: Progress) -> AsyncGenerator[Event]:
        yield await tasks.task_of(self._agent, progress)
        async with aclosing(tasks.updates(self._agent, progress)) as updates:
            async for update in updates:
                yield update


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except errors.A2AError:
        raise
    except GreenroomError as error:
        if error.code == "no_such_message":
            raise errors.TaskNotFoundError from None
        malformed = error.status in (400, 413)
        kind = errors.InvalidParamsError if malformed else errors.InvalidRequestError
        raise kind(str(error), {"code": error.code}) from None
    except Exception as error:
        raise errors.InternalError(explain(error).message) from None
