"""A round in A2A's terms: each reply is an artifact, and the rest is the task's status."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from a2a.helpers import new_text_message
from a2a.types import (
    Artifact,
    Part,
    Task,
    TaskArtifactUpdateEvent,
    TaskState,
    TaskStatus,
    TaskStatusUpdateEvent,
)

from greenroom.core.events import (
    AgentStart,
    ApprovalChanged,
    Done,
    Event,
    RoundStart,
    Said,
    StepChanged,
    TextDelta,
)
from greenroom.core.records import Message
from greenroom.server.a2a.published import Progress, Published, State

Update = TaskStatusUpdateEvent | TaskArtifactUpdateEvent

_STATES: dict[State, TaskState] = {
    "waiting": TaskState.TASK_STATE_SUBMITTED,
    "working": TaskState.TASK_STATE_WORKING,
    "done": TaskState.TASK_STATE_COMPLETED,
    "stopped": TaskState.TASK_STATE_CANCELED,
}


async def task_of(agent: Published, progress: Progress) -> Task:
    replies = [each for each in progress.said if each.role == "agent" and (each.text or each.files)]
    return Task(
        id=progress.id,
        context_id=progress.context_id,
        status=_status_of(agent, progress),
        artifacts=[await _artifact(agent, reply, reply.text) for reply in replies],
    )


async def updates(agent: Published, progress: Progress) -> AsyncGenerator[Update, None]:
    """All that follows `progress`, to the round's end or until the caller is put out."""
    if not progress.over:
        relay = _Relay(agent, progress)
        async with aclosing(_events(agent, progress)) as events:
            async for event in events:
                if (update := await relay.update(event)) is not None:
                    yield update
        progress = await agent.progress(progress.id)
    if progress.over:
        status = _status_of(agent, progress)
        yield TaskStatusUpdateEvent(
            task_id=progress.id, context_id=progress.context_id, status=status
        )


async def ended(agent: Published, progress: Progress) -> Progress:
    if progress.over:
        return progress
    async for _ in _events(agent, progress):
        pass
    return await agent.progress(progress.id)


async def _events(agent: Published, progress: Progress) -> AsyncGenerator[Event, None]:
    following = agent.app.conversation.follow(agent.caller, agent.room_id, progress.last_event)
    async with aclosing(following) as batches:
        async for batch in batches:
            for entry in batch:
                if isinstance(entry.event, Done) and entry.event.round_id == progress.id:
                    return
                yield entry.event


class _Relay:
    def __init__(self, agent: Published, progress: Progress) -> None:
        self._agent, self._progress = agent, progress
        self._known = {each.id for each in progress.said}
        self._speakers: dict[str, str] = {}
        self._sent: dict[str, str] = {}

    async def update(self, event: Event) -> Update | None:
        ours = self._progress.id
        match event:
            case RoundStart() if event.round_id == ours:
                return self._working("")
            case AgentStart() if event.round_id == ours:
                self._speakers[event.message_id] = event.agent_name
                self._sent.pop(event.message_id, None)
            case TextDelta(message_id=reply_id) if reply_id in self._speakers:
                name, parts = self._speakers[reply_id], [Part(text=event.content)]
                artifact = Artifact(artifact_id=reply_id, name=name, parts=parts)
                append = reply_id in self._sent
                self._sent[reply_id] = self._sent.get(reply_id, "") + event.content
                return self._chunk(artifact, append=append, last=False)
            case StepChanged(step=step) if event.message_id in self._speakers:
                if step.status == "running":
                    return self._working(step.title or step.tool)
            case ApprovalChanged(verdict=None) if event.round_id == ours:
                return self._working(f"{event.agent_name} waits for an answer in the room.")
            case Said(role="agent") if event.round_id == ours and event.id not in self._known:
                sent = self._sent.pop(event.id, None)
                if sent is not None or event.text or event.files:
                    rest = event.text[len((sent or "").lstrip()) :]
                    artifact = await _artifact(self._agent, event, rest)
                    return self._chunk(artifact, append=sent is not None, last=True)
        return None

    def _working(self, text: str) -> Update:
        progress = self._progress
        status = _status(progress, TaskState.TASK_STATE_WORKING, text)
        return TaskStatusUpdateEvent(
            task_id=progress.id, context_id=progress.context_id, status=status
        )

    def _chunk(self, artifact: Artifact, *, append: bool, last: bool) -> Update:
        return TaskArtifactUpdateEvent(
            task_id=self._progress.id,
            context_id=self._progress.context_id,
            artifact=artifact,
            append=append,
            last_chunk=last,
        )


async def _artifact(agent: Published, reply: Message, text: str) -> Artifact:
    files = [
        Part(raw=await agent.read(file), filename=file.name, media_type=file.media_type)
        for file in reply.files
    ]
    parts = [Part(text=text), *files] if text or not files else files
    return Artifact(artifact_id=reply.id, name=reply.author, parts=parts)


def _status_of(agent: Published, progress: Progress) -> TaskStatus:
    """It has failed unless the agent that was called finished a reply."""
    state = _STATES[progress.state]
    if progress.state != "done":
        return _status(progress, state, "")
    replies = (each for each in progress.said if each.role == "agent" and not each.interrupted)
    if all(each.agent_id != agent.persona.id for each in replies):
        state = TaskState.TASK_STATE_FAILED
    notices = (each for each in progress.said if each.role == "system" and not each.changes)
    told = (f"{each.text} {(each.error and each.error.hint) or ''}".strip() for each in notices)
    return _status(progress, state, "\n".join(told))


def _status(progress: Progress, state: TaskState, text: str) -> TaskStatus:
    message = new_text_message(text, context_id=progress.context_id, task_id=progress.id)
    return TaskStatus(state=state, message=message if text else None)
