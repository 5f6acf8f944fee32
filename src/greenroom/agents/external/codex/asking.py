"""Puts what Codex asks to the room. Codex is only ever told to allow something once."""

from collections.abc import Awaitable, Callable, Mapping

from greenroom.agents import requests
from greenroom.agents.external.codex import steps
from greenroom.agents.external.codex.protocol import Aside, Item, Wish
from greenroom.agents.external.forms import Form
from greenroom.core.approvals import AgentQuestion, Choice, Request, Ruling
from greenroom.core.phrase import clip
from greenroom.core.wire import Json

Ask = Callable[[Request], Awaitable[Ruling]]


async def answer(
    method: str, wish: Wish, ask: Ask, folder: str, running: Mapping[str, Item]
) -> Json | None:
    """None for a request of an unknown kind, which Codex takes as a refusal."""
    match method:
        case "item/commandExecution/requestApproval":
            return _decision(await ask(_to_run(wish, folder)))
        case "item/fileChange/requestApproval":
            return _decision(await ask(_to_edit(wish, folder, running)))
        case "item/permissions/requestApproval":
            detail = _explained(steps.as_json(wish.permissions), wish)
            request = requests.to_use("other", "request_permissions", "", detail, wish.item_id)
            granted = wish.permissions if (await ask(_only_once(request))).allowed else {}
            return {"permissions": granted, "scope": "turn"}
        case "item/tool/requestUserInput":
            return {"answers": await _answers(wish, ask)}
        case "mcpServer/elicitation/request":
            content = await _elicited(wish, ask, running)
            return {"action": "decline" if content is None else "accept", "content": content}
    return None


async def answer_aside(item_id: str, asides: list[Aside], ask: Ask) -> str:
    """The message that answers them, if anyone does."""
    questions = [
        AgentQuestion(text=each.title, choices=[Choice(label=name) for name in each.options or []])
        for each in asides
    ]
    ruling = await ask(_to_know(questions, item_id))
    pairs = zip(asides, ruling.answers, strict=False)
    return "\n\n".join(f"> {each.title}\n{', '.join(said)}" for each, said in pairs if said)


def _to_run(wish: Wish, folder: str) -> Request:
    command = steps.command_line(wish.command or "", wish.cwd, folder)
    if network := wish.network_approval_context:
        host = str(network.get("host", ""))
        return requests.to_use("execute", "network", host, _explained(command, wish), wish.item_id)
    request = requests.to_run(command, wish.item_id)
    more = steps.as_json(wish.additional_permissions)
    if wish.reason or more:
        request.detail = _explained(f"{command}\n\n{more}".rstrip(), wish)
    return request if wish.kind == "command" and not more else _only_once(request)


def _to_edit(wish: Wish, folder: str, running: Mapping[str, Item]) -> Request:
    """The request itself names no file: they came with its item."""
    item = running.get(wish.item_id or "")
    paths, diffs = (steps.paths_of(item), steps.diffs_of(item, folder)) if item else ([], [])
    paths += filter(None, [wish.grant_root])
    return requests.to_edit(folder, paths, diffs, wish.item_id)


def _to_know(questions: list[AgentQuestion], step_id: str | None, title: str = "") -> Request:
    title = clip(title or questions[0].text, requests.TITLE_CHARS)
    return Request(kind="question", title=title, questions=questions, step_id=step_id)


async def _answers(wish: Wish, ask: Ask) -> Json:
    """A secret is not asked for, as its answer would stay in the room and the log."""
    asked = [each for each in wish.questions if not each.is_secret]
    questions = [
        AgentQuestion(text=each.question, choices=[Choice(**dict(o)) for o in each.options or []])
        for each in asked
    ]
    answers = (await ask(_to_know(questions, wish.item_id))).answers if questions else []
    return {each.id: {"answers": said} for each, said in zip(asked, answers, strict=False)}


async def _elicited(wish: Wish, ask: Ask, running: Mapping[str, Item]) -> Json | None:
    """Codex asks in this way before an MCP call too, with a form that has no fields."""
    if wish.mode != "form":
        return None
    form, meta = Form.model_validate({"requestedSchema": wish.requested_schema}), wish.meta or {}
    said = f"{wish.server_name}: {wish.message}"
    if questions := form.questions():
        ruling = await ask(_to_know(questions, None, said))
        return form.content(ruling.answers) if ruling.allowed else None
    if meta.get("codex_approval_kind") == "mcp_tool_call" and (tool := meta.get("tool_name")):
        arguments = meta.get("tool_params") or None
        call = wish.server_name, tool, arguments
        ids = (i.id for i in running.values() if (i.server, i.tool, i.arguments or None) == call)
        name = f"{wish.server_name}.{tool}"
        request = requests.to_use("other", name, "", steps.as_json(arguments), next(ids, None))
    else:
        request = _only_once(requests.to_use("other", wish.server_name, "", wish.message, None))
    return {} if (await ask(request)).allowed else None


def _decision(ruling: Ruling) -> Json:
    return {"decision": "accept" if ruling.allowed else "decline"}


def _explained(detail: str, wish: Wish) -> str:
    return f"{detail}\n\n# {' '.join(wish.reason.split())}" if wish.reason else detail


def _only_once(request: Request) -> Request:
    return request.model_copy(update={"scope": None})
