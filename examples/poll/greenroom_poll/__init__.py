"""A poll: one question, one vote each, live results."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Self
from uuid import uuid4

from pydantic import Field, model_validator

from greenroom.core.errors import Conflict, Invalid
from greenroom.core.records import Language
from greenroom.core.wire import Json
from greenroom.models.llm import Llm, Prompt
from greenroom.studio.data.model import Label, Option, Strict, refuse_repeats
from greenroom.studio.vertical import (
    Brief,
    Change,
    Manifest,
    Operation,
    SchemaChange,
    Skill,
    Vertical,
)

MOST_OPTIONS = 20
RULES = "You write a poll: one short question, and short answers to choose from."


class Poll(Strict):
    question: Label
    options: list[Option] = Field(min_length=2, max_length=MOST_OPTIONS)

    @model_validator(mode="after")
    def _distinct_ids(self) -> Self:
        refuse_repeats("option id", (option.id for option in self.options))
        return self


class Draft(Strict):
    """What a model writes. Code gives the ids."""

    question: Label
    answers: list[Label] = Field(min_length=2, max_length=MOST_OPTIONS)

    def poll(self, earlier: Sequence[Option] = ()) -> Poll:
        """An answer that was there before keeps its id, and so its votes."""
        kept = {option.label: option for option in earlier}
        options = [kept.pop(label, None) or _option(label) for label in self.answers]
        return Poll(question=self.question, options=options)


class NewOption(Strict):
    label: Label


def _option(label: str) -> Option:
    return Option(id=uuid4().hex[:8], label=label)


def _add_option(poll: Poll, new: NewOption) -> Poll:
    if len(poll.options) == MOST_OPTIONS:
        raise Invalid("poll_full", f"A poll has at most {MOST_OPTIONS} options.", "Remove one.")
    return Poll(question=poll.question, options=[*poll.options, _option(new.label)])


class Polls(Vertical[Poll]):
    document = Poll
    manifest = Manifest[Poll](
        name="poll",
        summary={"en": "Put a question to the vote", "zh": "发起投票"},
        schema_version=2,
        changelog=[
            SchemaChange(version=1, description="A question, and `choices`: a list of texts."),
            SchemaChange(
                version=2,
                description="`choices` became `options`, so that votes outlast a rewording.",
                breaking=True,
                migration_hint='Turn the texts into {"id": "o1", "label": text}, "o2" and so on.',
            ),
        ],
        operations={"addOption": Operation("Add an answer to vote for.", NewOption, _add_option)},
        skills=[
            Skill(
                "poll",
                "Change a poll, or report its result",
                "To reword an option, change its label and keep its id: votes point to the id. "
                "Add one with poll.addOption. Read the result with poll.summary.",
            )
        ],
        collects=True,
    )

    def blank(self, language: Language) -> Poll:
        if language == "zh":
            return Draft(question="大家同意吗？", answers=["同意", "不同意"]).poll()
        return Draft(question="Do we agree?", answers=["Yes", "No"]).poll()

    def title(self, document: Poll) -> str:
        return document.question

    def renderer(self) -> str:
        return (files(__name__) / "index.html").read_text("utf-8")

    def data_schema(self, document: Poll) -> Json:
        options = [option.json_value() for option in document.options]
        choice = {"id": "choice", "name": "choice", "type": "choice", "required": True}
        votes = {
            "id": "votes",
            "name": "votes",
            "once": True,
            "access": {"create": "anyone", "read": "anyone"},
            "fields": [choice | {"options": options}],
        }
        return {"entities": [votes]}

    async def outline(self, brief: Brief, llm: Llm) -> Poll:
        return (await llm.fill(Draft, Prompt(RULES, [], brief.text))).poll()

    async def revise(
        self, document: Poll, part_id: str | None, instruction: str, llm: Llm
    ) -> Change[Poll]:
        old = Draft(question=document.question, answers=[each.label for each in document.options])
        draft = await llm.fill(Draft, Prompt(RULES, [old.model_dump_json()], instruction))

        def change(newest: Poll) -> Poll:
            if newest != document:
                raise Conflict("edited_meanwhile", "The poll was edited meanwhile.", "Ask again.")
            return draft.poll(document.options)

        return change
