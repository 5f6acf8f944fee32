"""Commands for agents that act beyond the room, so that any surface can answer them."""

import re
from functools import partial

from greenroom.access import approvals
from greenroom.access.approvals import Approvals
from greenroom.access.permissions import Right
from greenroom.core import limits
from greenroom.core.approvals import AgentQuestion, Approval, Ruling
from greenroom.core.errors import Conflict, Invalid
from greenroom.core.events import Said
from greenroom.core.phrase import Phrase
from greenroom.core.steps import Decision
from greenroom.rooms import addressing
from greenroom.rooms.commands import Call, Command
from greenroom.store.database import Database

DECIDED: dict[Decision, Phrase] = {
    "once": Phrase("{name} may go ahead.", "已允许 {name} 继续。"),
    "always": Phrase("{name} may go ahead, now and in future.", "已始终允许 {name} 这样做。"),
    "deny": Phrase("{name} was refused.", "已拒绝 {name}。"),
}
_NUMBERS = re.compile(r"\d{1,3}(?:[ ,，]+\d{1,3})*")


def agent_commands(db: Database, desk: Approvals) -> list[Command]:
    async def decide(decision: Decision, call: Call) -> Said:
        named, words = addressing.split_mention(call.arguments, call.room.cast)
        approval = _meant(await db.run(approvals.waiting, call.room.id), {p.id for p in named})
        if approval.created_at > call.message.created_at:  # They cannot have read this one.
            raise Conflict("already_answered", "That request is no longer waiting.")
        ruling = Ruling(decision=decision, note=words[: limits.NOTE_CHARS.most])
        if decision != "deny" and (questions := approval.request.questions):
            lines = words.splitlines() if len(questions) > 1 else [words]
            ruling = Ruling(decision=decision, answers=list(map(chosen, questions, lines)))
        await desk.answer(call.person, call.room.id, approval.id, ruling)
        return call.say(DECIDED[decision], name=approval.agent_name)

    def command(name: str, usage: str, summary: Phrase, decision: Decision) -> Command:
        return Command(
            name, f"[@agent] {usage}".strip(), summary, Right.STEER, partial(decide, decision)
        )

    resume = Phrase("Have an agent that was cut off go on", "让被中断的智能体继续")
    return [
        command("allow", "", Phrase("Allow what an agent asks, once", "允许一次"), "once"),
        command("always", "", Phrase("Allow it from now on", "始终允许"), "always"),
        command("deny", "[reason]", Phrase("Refuse what an agent asks", "拒绝请求"), "deny"),
        command("answer", "<answer>", Phrase("Answer an agent's question", "回答提问"), "once"),
        Command("resume", "[@agent]", resume, Right.STEER, None),
    ]


def chosen(question: AgentQuestion, words: str) -> list[str]:
    """Numbers pick choices, unless they are a choice's own label. Other words are the answer."""
    words, labels = words.strip(), [choice.label for choice in question.choices]
    if words not in labels and _NUMBERS.fullmatch(words):
        numbers = [int(each) for each in re.findall(r"\d+", words)]
        if all(0 < each <= len(labels) for each in numbers):
            if len(numbers) > 1 and not question.several:
                raise Invalid("one_choice", "This question takes one choice.")
            return [labels[each - 1] for each in numbers]
    return [words]


def _meant(waiting: list[Approval], agent_ids: set[str]) -> Approval:
    """One agent's oldest request."""
    found = [each for each in waiting if not agent_ids or each.agent_id in agent_ids]
    if not found:
        raise Conflict("nothing_waiting", "No agent is waiting for an answer.")
    if len(names := {each.agent_name: None for each in found}) > 1:
        hint = f"Name one: {', '.join(f'@{name}' for name in names)}."
        raise Invalid("which_agent", "Several agents are waiting.", hint)
    return found[0]
