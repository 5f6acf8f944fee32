"""The model agent: a persona, its notes and skills, and the one tool loop."""

import re
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import replace

from pydantic import ValidationError
from pydantic_core import to_json

from greenroom.access.permissions import may
from greenroom.agents.memory import Note
from greenroom.agents.protocol import Backstage, Turn
from greenroom.agents.tools import TOOLS, Tool
from greenroom.core import limits
from greenroom.core.errors import Invalid, explain, first_complaint
from greenroom.core.records import Step
from greenroom.models.llm import Exchange, Llm, Profile, Prompt, Reply, ToolCall
from greenroom.models.structured import repair_latex

# Two cores write about 15 tokens a second, and a small model ignores a request to be brief. Its
# reply ends with the first sentence to pass these characters, or failing that at these tokens.
SMALL_REPLY_CHARS, SMALL_REPLY_TOKENS = 240, 160
SENTENCE_END = re.compile(r"[a-z]{3}[.!?]\Z")
SMALL_NOTES = 8
# A step shows people what happened; the model gets the whole of it.
STEP_CHARS = 2_000


class ModelAgent:
    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage

    async def take_turn(self, turn: Turn) -> AsyncGenerator[str | Step, None]:
        llm = turn.llm or self._backstage.models.llm(turn.room_id, turn.persona.model)
        prompt, tools = await self._equipment(turn, llm.profile)
        exchanges: list[Exchange] = []
        gap = ""
        while True:
            limits.TOOL_STEPS.check(len(exchanges) + 1)
            reply, pause = Reply(), gap
            async with aclosing(_ask(llm, prompt, tools, exchanges)) as stream:
                async for piece in stream:
                    if isinstance(piece, Reply):
                        reply = piece
                    elif piece:
                        yield pause + piece
                        pause, gap = "", "\n\n"
                    else:
                        yield ""
            if not reply.calls:
                if reply.truncated:
                    yield "…"
                return
            results = []
            for index, call in enumerate(reply.calls):
                step_id = f"{len(exchanges)}.{index}"
                step = Step(id=step_id, tool=call.name, arguments=call.arguments[:STEP_CHARS])
                yield step
                status, result = await self._use(tools, turn, call)
                results.append(result)
                yield step.model_copy(update={"status": status, "result": result[:STEP_CHARS]})
            exchanges.append(Exchange(reply, results))

    async def _equipment(self, turn: Turn, profile: Profile) -> tuple[Prompt, dict[str, Tool]]:
        if turn.in_class:
            return turn.prompt(brief=profile.small), {}
        notes = await self._backstage.memory.recall(turn.asker, turn.room_id, turn.persona.id)
        tools = {t.name: t for t in TOOLS if profile.tools and may(turn.asker, t.needs)}
        return self._prompt(turn, profile, notes), tools

    async def _use(self, tools: Mapping[str, Tool], turn: Turn, call: ToolCall) -> tuple[str, str]:
        """Every call gets exactly one result, from which the model can correct itself."""
        try:
            if call.name not in tools:
                raise Invalid("no_such_tool", f"You have no tool called {call.name}.")
            tool = tools[call.name]
            value = await tool.run(self._backstage, turn, _arguments(tool, call))
            result = value if isinstance(value, str) else to_json(value).decode()
            limits.TOOL_RESULT_CHARS.check(len(result))
        except Exception as error:
            return "failed", to_json({"error": explain(error)}, exclude_none=True).decode()
        return "failed" if isinstance(value, dict) and value.get("ok") is False else "done", result

    def _prompt(self, turn: Turn, profile: Profile, notes: Sequence[Note]) -> Prompt:
        prompt, skills = turn.prompt(brief=profile.small), self._backstage.skills.all().values()
        rules, own = [prompt.rules], []
        if profile.tools:
            rules.append(
                "With the studio tools you build and edit what is on the stage. Do so only when "
                "asked, and not if another agent just has. Load a skill before work that it covers:"
            )
            rules += (f"- {skill.name}: {skill.description}" for skill in skills)
        if notes:
            own.append("Your notes:")
            for note in notes[-SMALL_NOTES if profile.small else 0 :]:
                own.append(f"- {note.text}" + (f" (note {note.id})" if profile.tools else ""))
        for skill in skills:  # `$name` loads a skill for any model, with tools or without.
            if re.search(rf"\${re.escape(skill.name)}(?![\w-])", turn.cue.text, re.I | re.A):
                own.append(f"Follow these instructions:\n{skill.instructions}\n")
        return replace(prompt, rules="\n".join(rules), task="\n".join([*own, prompt.task]))


async def _ask(
    llm: Llm, prompt: Prompt, tools: Mapping[str, Tool], exchanges: Sequence[Exchange]
) -> AsyncGenerator[str | Reply, None]:
    specs, said = [tool.spec for tool in tools.values()], ""
    most = SMALL_REPLY_TOKENS if llm.profile.small and not tools else None
    stream = llm.chat(prompt, tools=specs, exchanges=exchanges, max_tokens=most)
    async with aclosing(stream):
        async for piece in stream:
            if most and isinstance(piece, str):
                if piece[:1].isspace() and _is_enough(said):
                    return
                said += piece
            yield piece


def _is_enough(said: str) -> bool:
    """Prose may end at any sentence; a list or code may not."""
    return len(said) > SMALL_REPLY_CHARS and "\n" not in said and bool(SENTENCE_END.search(said))


def _arguments(tool: Tool, call: ToolCall) -> object:
    try:
        return tool.params.model_validate_json(repair_latex(call.arguments or "{}"))
    except ValidationError as error:
        raise Invalid("invalid_arguments", first_complaint(error.errors())) from None
