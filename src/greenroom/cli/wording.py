"""Agents' steps and requests, as lines for a terminal."""

import re
from collections.abc import Iterator

from greenroom.core.approvals import AgentQuestion, Approval
from greenroom.core.phrase import clip
from greenroom.core.steps import Diff, Grounds, Step, StepKind, Verdict

TITLE_CHARS = 100

_WISHES: dict[StepKind, str] = {
    "read": "asks to read",
    "search": "asks to search",
    "edit": "asks to edit",
    "execute": "asks to run",
    "fetch": "asks to fetch",
    "plan": "asks to go ahead with a plan",
    "question": "asks",
}
_GROUNDS: dict[Grounds, str] = {
    "rule": "by an earlier “always”",
    "mode": "by its permission mode",
    "expired": "as nobody answered",
    "stopped": "as the turn was stopped",
}
_DIFF_COLORS = {"+": "green", "-": "red", "@": "cyan"}
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")


def step(taken: Step) -> str:
    """One line on a finished step, or on how far a plan has come."""
    if taken.plan:
        done = sum(item.status == "completed" for item in taken.plan)
        doing = next((item.text for item in taken.plan if item.status == "in_progress"), "")
        return f"  · Plan {done}/{len(taken.plan)} {clip(doing, TITLE_CHARS)}".rstrip()
    title = clip(taken.title, TITLE_CHARS)
    label = {"other": taken.tool, "execute": "Run"}.get(taken.kind, taken.kind.capitalize())
    named = title if title.lower().startswith(f"{label.lower()} ") else f"{label} {title}"
    parts = ["  ✓" if taken.status == "done" else "  ✗", named.strip()]
    if taken.diffs:
        parts.append(_counts(taken.diffs))
    if taken.verdict and taken.kind != "question":
        parts.append(f"({verdict(taken.verdict)})")
    return " ".join(parts)


def verdict(given: Verdict) -> str:
    outcome = "denied" if given.decision == "deny" else "allowed"
    return f"{outcome} {_GROUNDS.get(given.grounds, f'by {given.by}')}"


def request(approval: Approval) -> Iterator[tuple[str, str | None]]:
    """All that would run or change, each line with its colour."""
    asked = approval.request
    yield f"{approval.agent_name} {_WISHES.get(asked.kind, 'asks to use')}:", "yellow"
    if asked.questions:
        return
    subject = [] if asked.kind == "execute" and asked.detail else [asked.title]
    for line in "\n".join(filter(None, [*subject, asked.detail])).split("\n"):
        yield f"  {_legible(line)}", None
    for diff in asked.diffs:
        if diff.path != asked.title:
            yield f"  {_legible(diff.path)}", None
        for line in diff.patch.split("\n"):
            yield f"  {_legible(line)}", _DIFF_COLORS.get(line[:1])
    if asked.kind == "edit" and not asked.inside:
        yield "This is outside its folder, or a file that can run commands.", "yellow"
    if asked.scope:
        same = asked.kind == "execute"
        yield f"“Always” covers: {'this very command' if same else _legible(asked.scope)}", None


def question(asked: AgentQuestion) -> Iterator[str]:
    yield f"  {asked.text}"
    for number, choice in enumerate(asked.choices, 1):
        yield f"    {number}. " + ": ".join(filter(None, [choice.label, choice.description]))


def _counts(diffs: list[Diff]) -> str:
    signs = [line[:1] for diff in diffs for line in diff.patch.split("\n")]
    return f"+{signs.count('+')} -{signs.count('-')}"


def _legible(text: str) -> str:
    """Characters that would hide or reorder others are spelled out."""
    return _UNSEEN.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)
