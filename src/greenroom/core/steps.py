"""What an agent does on the way to its reply."""

from typing import Literal, Self

from greenroom.core.wire import Text, Wire

StepKind = Literal[
    "read", "search", "edit", "execute", "fetch", "think", "plan", "question", "other"
]
Decision = Literal["once", "always", "deny"]
Grounds = Literal["person", "rule", "mode", "expired", "stopped"]
"""`rule` is an earlier "always", and `mode` the agent's permission mode."""
Operation = Literal["edit", "create", "delete", "move"]

CUT_SHORT = "Interrupted."
"""The result of a step that was still running when its turn ended."""


class Diff(Wire):
    path: Text
    patch: Text
    """The hunks of a unified diff, without its header."""
    operation: Operation = "edit"
    moved_from: Text = ""
    """Where a moved file was, if the agent says."""


class PlanItem(Wire):
    text: Text
    status: Literal["pending", "in_progress", "completed"] = "pending"


class Verdict(Wire):
    decision: Decision
    grounds: Grounds
    by: str = ""
    """The name of the person who decided."""


class Answer(Wire):
    question: Text
    said: list[Text]


class Step(Wire):
    """One tool call, plan or question within a reply."""

    id: Text
    tool: Text
    arguments: Text
    status: Literal["running", "done", "failed"] = "running"
    result: Text = ""
    kind: StepKind = "other"
    title: Text = ""
    """One line on what it acts on: a path, a command or a query."""
    diffs: list[Diff] = []
    plan: list[PlanItem] = []
    verdict: Verdict | None = None
    """How its request for approval ended, if it made one."""
    answers: list[Answer] = []
    """What a person answered to its questions."""

    def for_guests(self) -> Self:
        """A tool may have read or written what guests must not see, such as an answer key."""
        hidden = {"arguments": "", "title": "", "diffs": [], "plan": [], "answers": []}
        result = CUT_SHORT if self.result == CUT_SHORT else ""
        return self.model_copy(update={**hidden, "result": result})
