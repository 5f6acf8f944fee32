"""Cursor's extension methods: its questions, its proposed plans and its to-do list."""

from collections.abc import Awaitable, Callable, Iterator, Sequence

from greenroom.agents.external.acp.reply import Reply
from greenroom.core.approvals import AgentQuestion, Choice, Request, Ruling
from greenroom.core.steps import PlanItem
from greenroom.core.wire import Json, Wire


class _Option(Wire):
    id: str
    label: str


class _Question(Wire):
    id: str
    prompt: str
    options: list[_Option] = []
    allow_multiple: bool = False


class _Questions(Wire):
    tool_call_id: str | None = None
    title: str | None = None
    questions: list[_Question]


class _Todo(Wire):
    id: str
    content: str = ""
    status: str = "pending"


class _Todos(Wire):
    todos: list[_Todo] = []
    merge: bool = False


class _Plan(_Todos):
    name: str | None = None
    plan: str = ""


class Cursor:
    def __init__(self, reply: Reply, ask: Callable[[Request], Awaitable[Ruling]]) -> None:
        self._reply, self._ask = reply, ask
        self._todos: dict[str, _Todo] = {}

    async def ask_question(self, params: Json) -> Json:
        asked = _Questions.model_validate(params)
        if not asked.questions:
            return _outcome("skipped")
        questions = [
            AgentQuestion(
                text=each.prompt,
                choices=[Choice(label=option.label) for option in each.options],
                several=each.allow_multiple,
            )
            for each in asked.questions
        ]
        title, step_id = asked.title or questions[0].text, asked.tool_call_id
        ruling = await self._ask(
            Request(kind="question", title=title, questions=questions, step_id=step_id)
        )
        if not ruling.allowed:
            return _outcome("skipped", reason=ruling.note)
        pairs = list(zip(asked.questions, ruling.answers, strict=False))
        answers = [
            {"questionId": each.id, "selectedOptionIds": [*_chosen(each, given)]}
            for each, given in pairs
        ]
        if any(set(given) - {option.label for option in each.options} for each, given in pairs):
            # Only a reason can carry the person's own words.
            said = "\n".join(f"{each.prompt} {', '.join(given)}" for each, given in pairs)
            return _outcome("skipped", reason=f"The person answered in their own words:\n{said}")
        return _outcome("answered", answers=answers)

    async def create_plan(self, params: Json) -> Json:
        plan = _Plan.model_validate(params)
        self._list(plan)
        ruling = await self._ask(Request(kind="plan", title=plan.name or "Plan", detail=plan.plan))
        return _outcome("accepted") if ruling.allowed else _outcome("rejected", reason=ruling.note)

    async def update_todos(self, params: Json) -> Json:
        self._list(_Todos.model_validate(params))
        return _outcome("accepted", todos=[each.json_value() for each in self._todos.values()])

    def _list(self, update: _Todos) -> None:
        self._todos = (self._todos if update.merge else {}) | {t.id: t for t in update.todos}
        self._reply.plan(
            PlanItem.model_validate({"text": each.content, "status": each.status})
            for each in self._todos.values()
            if each.status in ("pending", "in_progress", "completed")
        )


def _chosen(question: _Question, labels: Sequence[str]) -> Iterator[str]:
    return (option.id for option in question.options if option.label in labels)


def _outcome(name: str, **fields: object) -> Json:
    return {"outcome": {"outcome": name} | fields}
