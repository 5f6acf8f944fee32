"""Opens or resumes a conversation, and sets its model and mode."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from acp import RequestError
from acp.schema import LoadSessionResponse, SessionConfigOptionSelect, SessionConfigSelectGroup
from pydantic import Field

from greenroom.agents.external.acp.link import AUTH_REQUIRED, UPDATE, Link
from greenroom.agents.external.acp.presets import Preset
from greenroom.agents.external.adapter import resume_failed
from greenroom.core.errors import AgentFailed
from greenroom.core.wire import Json, Wire

# A program that is signed in answers at once; one that is not waits for a browser.
SIGN_IN_SECONDS = 10


class _Model(Wire):
    model_id: str
    name: str = ""


class _Models(Wire):
    available_models: list[_Model] = []


class _Opened(LoadSessionResponse):
    session_id: str = Field(default="", alias="sessionId")
    models: _Models | None = None
    """From programs that predate config options."""


@dataclass(frozen=True)
class Setting:
    offered: dict[str, str]
    """Each value's name."""
    option_id: str | None = None


class Session:
    def __init__(self, link: Link, session_id: str, opened: _Opened) -> None:
        self._link, self.id = link, session_id
        modes = opened.modes.available_modes if opened.modes else []
        models = opened.models.available_models if opened.models else []
        self.mode = _option(opened, "mode") or Setting({m.id: m.name for m in modes})
        self.model = _option(opened, "model") or Setting({m.model_id: m.name for m in models})

    async def use_model(self, model: str) -> None:
        try:
            await self._set("model", self.model, model)
        except RequestError as error:
            message = f"It cannot use the model “{model}”. {self._link.complaint(error)}"
            hint = "Press Test on the Agents page, and pick one of its models."
            raise AgentFailed("agent_failed", message, hint) from None

    async def use_mode(self, wanted: Sequence[str], *, required: bool) -> None:
        """Whatever it says that its mode is: a resumed conversation may be in another."""
        if mode := next((each for each in wanted if each in self.mode.offered), None):
            await self._set("mode", self.mode, mode)
        elif wanted and required:
            message = f"It has no “{wanted[0]}” mode, so it might act without asking."
            raise AgentFailed("agent_failed", message, UPDATE)

    async def _set(self, what: str, setting: Setting, value: str) -> None:
        method, params = f"session/set_{what}", {f"{what}Id": value}
        if setting.option_id:
            method = "session/set_config_option"
            params = {"configId": setting.option_id, "value": value}
        await self._link.call(method, {"sessionId": self.id} | params, Wire)


def resuming(link: Link) -> str | None:
    """The method that takes up a conversation. Loading one replays it, which is slower."""
    if link.sessions_can.resume is not None:
        return "session/resume"
    return "session/load" if link.can.load_session else None


async def open_session(
    link: Link,
    preset: Preset,
    folder: str,
    resume_id: str | None,
    key: str | None = None,
    servers: Sequence[Json] = (),
) -> Session:
    params: Json = {"cwd": folder, "mcpServers": list(servers)}
    if meta := preset.meta | ({"sessionKey": resume_id or key} if key else {}):
        params["_meta"] = meta
    if resume_id is None:
        opened = await _signed_in(link, preset, "session/new", params)
        if not opened.session_id:
            raise AgentFailed("agent_garbled", "It gave its conversation no id.", UPDATE)
        return Session(link, opened.session_id, opened)
    if (method := resuming(link)) is None:
        raise resume_failed("Its program cannot resume conversations.")
    try:
        opened = await _signed_in(link, preset, method, params | {"sessionId": resume_id})
    except RequestError as error:
        if error.code == AUTH_REQUIRED:
            raise
        raise resume_failed(link.complaint(error)) from None
    return Session(link, resume_id, opened)


async def _signed_in(link: Link, preset: Preset, method: str, params: Json) -> _Opened:
    try:
        return await link.call(method, params, _Opened)
    except RequestError as error:
        if error.code != AUTH_REQUIRED or not preset.auth_method:
            raise
    with suppress(TimeoutError, RequestError):
        async with asyncio.timeout(SIGN_IN_SECONDS):
            await link.call("authenticate", {"methodId": preset.auth_method}, Wire)
    return await link.call(method, params, _Opened)


def _option(opened: _Opened, category: str) -> Setting | None:
    selects = [o for o in opened.config_options or () if isinstance(o, SessionConfigOptionSelect)]
    for option in sorted(selects, key=lambda each: each.id != category):
        if category in (option.id, option.category):
            offered = {
                choice.value: choice.name
                for each in option.options
                for choice in (
                    each.options if isinstance(each, SessionConfigSelectGroup) else [each]
                )
            }
            return Setting(offered, option.id)
    return None
