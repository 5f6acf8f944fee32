"""Turns what an A2A agent reports, in snapshots or in updates, into one reply that only grows."""

from collections.abc import Sequence
from typing import Literal

from a2a.types import Artifact, Part, StreamResponse, TaskState, TaskStatus

from greenroom.agents.external.a2a.parts import is_file, text_of
from greenroom.agents.external.adapter import AdapterLine, Began
from greenroom.core.phrase import clip
from greenroom.core.steps import Step

TITLE_CHARS = 200
SHOWN_NOTES = 200
UNDER_WAY = (
    TaskState.TASK_STATE_UNSPECIFIED,
    TaskState.TASK_STATE_SUBMITTED,
    TaskState.TASK_STATE_WORKING,
)


class Reply:
    def __init__(self, line: AdapterLine, context_id: str) -> None:
        self.context_id, self.task_id, self.status = context_id, "", TaskStatus()
        self._line = line
        self._answered: TaskStatus | None = None
        self._texts: dict[str, str] = {}
        self._speaking: str | None = None
        self._files: dict[bytes, Part | None] = {}
        self._notes: list[str] = []
        self._step: Step | None = None

    @property
    def under_way(self) -> bool:
        return self.status.state in UNDER_WAY

    @property
    def remark(self) -> str:
        """What the agent says of the state that it is in."""
        return text_of(self.status.message.parts).strip()

    def take(self, event: StreamResponse) -> None:
        match event.WhichOneof("payload"):
            case "message":
                self._identify(event.message.context_id, event.message.task_id)
                self._enter(TaskStatus(state=TaskState.TASK_STATE_COMPLETED, message=event.message))
            case "task":
                self._identify(event.task.context_id, event.task.id)
                for artifact in event.task.artifacts:
                    self._show(artifact, append=False)
                self._enter(event.task.status)
            case "status_update":
                self._identify(event.status_update.context_id, event.status_update.task_id)
                self._enter(event.status_update.status)
            case "artifact_update":
                self._identify(event.artifact_update.context_id, event.artifact_update.task_id)
                self._show(event.artifact_update.artifact, append=event.artifact_update.append)

    def answered(self) -> None:
        """The task may report the same question again before it has read the answer."""
        self._answered, self.status = self.status, TaskStatus()

    def new_files(self) -> list[Part]:
        parts = [part for part in self._files.values() if part is not None]
        self._files = dict.fromkeys(self._files)
        return parts

    def busy(self) -> None:
        """Shows that a task is running, which also lets it stay silent for longer."""
        if self._step is None:
            self._report("running")

    def end_step(self, status: Literal["done", "failed"]) -> None:
        if self._step:
            self._report(status)

    def finish(self) -> None:
        """An agent without artifacts answers in its last status, or in those along the way."""
        said = [text.strip() for text in self._texts.values()]
        words = self.remark or ("" if any(said) else _joined(self._notes))
        if words not in said:
            self._say("", words)
        self.end_step("done")

    def _identify(self, context_id: str, task_id: str) -> None:
        self.task_id = task_id or self.task_id
        if context_id and context_id != self.context_id:
            self.context_id = context_id
            self._line.emit(Began(resume_id=context_id))

    def _enter(self, status: TaskStatus) -> None:
        if status in (self.status, self._answered):
            return
        self.status = status
        self._keep_files(status.message.parts)
        self._line.emit("")
        note = text_of(status.message.parts)
        if self.under_way and note:
            self._notes.append(note)
            self._report("running")

    def _report(self, status: Literal["running", "done", "failed"]) -> None:
        lately = _joined(self._notes[-SHOWN_NOTES:]).strip()
        self._step = Step(
            id="task",
            tool="task",
            arguments="",
            status=status,
            title=clip(lately.rpartition("\n")[2], TITLE_CHARS),
            result=lately,
        )
        self._line.emit(self._step)

    def _show(self, artifact: Artifact, *, append: bool) -> None:
        self._keep_files(artifact.parts)
        key, text = f"artifact {artifact.artifact_id}", text_of(artifact.parts, between="")
        shown = self._texts.get(key, "")
        if not append and shown.startswith(text):  # A snapshot may lag behind the stream.
            return
        if append or text.startswith(shown):
            self._say(key, text if append else text[len(shown) :])
        elif text.strip() != shown.strip():  # It was rewritten, and what was said cannot be unsaid.
            self._speaking = ""
            self._say(key, text)
        self._texts[key] = shown + text if append else text

    def _say(self, key: str, text: str) -> None:
        if text:
            self._line.emit(text if self._speaking in (None, key) else f"\n\n{text}")
            self._speaking = key

    def _keep_files(self, parts: Sequence[Part]) -> None:
        for part in filter(is_file, parts):
            self._files.setdefault(part.SerializeToString(deterministic=True), part)


def _joined(notes: Sequence[str]) -> str:
    """Notes are either sentences or a model's tokens, which bring their own spaces."""
    tokens = any(note[0].isspace() or note[-1].isspace() for note in notes)
    return ("" if tokens else "\n").join(notes)
