"""A question to the person, through the same flow as an approval."""

from pydantic import BaseModel, Field

from greenroom.agents.requests import TITLE_CHARS
from greenroom.agents.workspace.act import Act
from greenroom.core.approvals import AgentQuestion, Choice, Request
from greenroom.core.phrase import clip


class Ask(BaseModel):
    """Ask the person something that you cannot go on without, and wait for the answer. They may
    pick from your choices, or write their own. Other tools ask for approval by themselves."""

    question: str = Field(min_length=1)
    choices: list[str] = Field([], description="A few short answers.")
    several: bool = Field(False, description="They may pick more than one.")


async def ask(act: Act, params: Ask) -> str:
    choices = [Choice(label=label) for label in dict.fromkeys(params.choices) if label.strip()]
    question = AgentQuestion(text=params.question, choices=choices, several=params.several)
    title = clip(params.question, TITLE_CHARS)
    act.show(title=title, arguments="" if title == params.question else params.question)
    request = Request(kind="question", title=title, questions=[question], step_id=act.step.id)
    ruling = await act.line.ask(request)
    if not ruling.allowed:
        return act.fail(f"The question was not answered. {ruling.note}".rstrip())
    return "\n".join(filter(None, [*ruling.answers[0], ruling.note]))
