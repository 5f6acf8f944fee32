"""Turns what the owner asks for into a setup, or refuses it and says why."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar
from urllib.parse import urlsplit

from pydantic import Field, ValidationError

from greenroom.agents.workers.registry import SET_HERE
from greenroom.core.errors import Invalid, first_complaint
from greenroom.core.ids import new_id
from greenroom.core.records import Name
from greenroom.core.setups import REMOTE_TYPES, AgentSetup, McpServer, Permission
from greenroom.core.wire import Text, Wire
from greenroom.rooms import roster_folders, roster_kinds

Shape = TypeVar("Shape", bound=Wire)
Secrets = dict[Name, Text | None]
"""Values are shown as `null`, and a `null` that is sent back keeps the saved value."""

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[ -~]*")
_NEEDS = {"url": "an address", "agent": "the name of an agent"}


class McpEntry(Wire):
    """Either a command or a URL."""

    name: Text
    command: list[Text] = []
    env: Secrets = Field(default={}, repr=False)
    url: Text = ""
    headers: Secrets = Field(default={}, repr=False)


class SetupChanges(Wire):
    """The fields of a setup. One that is absent stays as it is."""

    name: Name | None = None
    type: Name | None = None
    folder: Text = ""
    model: Text | None = None
    permission: Permission = "ask"
    enabled: bool = True
    open_to: Literal["granted", "members", "everyone"] = "granted"
    granted: list[Name] = []
    command: list[Text] = []
    env: Secrets = Field(default={}, repr=False)
    url: Text = ""
    headers: Secrets = Field(default={}, repr=False)
    agent: Text = ""
    mcp_servers: list[McpEntry] = []
    timeout: float | None = None
    worker: Name | None = None


class NewSetup(SetupChanges):
    type: Name


def created(new: NewSetup) -> AgentSetup:
    """Without a name, it takes its type's."""
    if new.worker:
        hint = "Add it on that computer, and it appears here."
        raise Invalid("workers_own", "A worker brings its own agents.", hint)
    blank = AgentSetup(id=new_id(), name=roster_kinds.get(new.type).title, type=new.type)
    return changed(blank, new)


def changed(saved: AgentSetup, changes: SetupChanges) -> AgentSetup:
    """Only what changes is looked at, so an agent whose folder is gone can still be stopped."""
    given = {name: getattr(changes, name) for name in changes.model_fields_set}
    for name in ("type", "worker"):
        if given.pop(name, getattr(saved, name)) != getattr(saved, name):
            hint = "Add another agent instead."
            raise Invalid("fixed_field", f"An agent's {name} cannot be changed.", hint)
    if saved.worker and given.keys() - SET_HERE:
        message = "Only the name, model, permission, grants and timeout of a worker's agent are"
        raise Invalid("workers_own", f"{message} set here.", "Change the rest on the worker.")

    given["name"] = changes.name or saved.name
    if "model" in given:
        given["model"] = (changes.model or "").strip() or None
    if changes.folder and changes.folder != saved.folder:
        given["folder"] = roster_folders.checked(changes.folder)
    if changes.url:
        given["url"] = _address(changes.url, sockets=saved.type not in REMOTE_TYPES)
    if changes.command:
        given["command"] = _command(changes.command)
    if changes.env:
        given["env"] = _variables(changes.env, saved.env)
    if changes.headers:
        given["headers"] = _headers(changes.headers, saved.headers)
    if changes.mcp_servers:
        given["mcp_servers"] = _servers(changes.mcp_servers, saved.mcp_servers)

    setup = _valid(AgentSetup, dict(saved) | given)
    if not saved.worker and (kind := roster_kinds.find(saved.type)):
        for name in kind.required:
            if not getattr(setup, name):
                message = f"{kind.title} needs {_NEEDS.get(name, f'a {name}')}."
                raise Invalid("field_needed", message, f"Fill in “{name}”.")
    return setup


def _valid(shape: type[Shape], values: Mapping[str, object]) -> Shape:
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        raise Invalid("invalid_request", first_complaint(error.errors())) from None


def _address(url: str, *, sockets: bool = False) -> str:
    url, schemes = url.strip(), ("http", "https", "ws", "wss") if sockets else ("http", "https")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in url or not url.isprintable():
        hint = "Write it in full, such as https://example.com/agent."
        raise Invalid("bad_address", "That is not a web address.", hint)
    if parts.username is not None:
        hint = "Put it in a header or a variable, which stay secret."
        raise Invalid("bad_address", "An address cannot hold a password.", hint)
    return url


def _command(command: Sequence[str]) -> list[str]:
    if not command[0].strip():
        raise Invalid("bad_command", "A command begins with the program to run.")
    return [roster_folders.at_home(command[0]), *command[1:]]


def _filled(given: Secrets, saved: Mapping[str, str]) -> dict[str, str]:
    for name, value in given.items():
        if value is None and name not in saved:
            raise Invalid("value_needed", f"“{name}” has no saved value.", "Give it one.")
    return {name: saved[name] if value is None else value for name, value in given.items()}


def _variables(given: Secrets, saved: Mapping[str, str]) -> dict[str, str]:
    if any("=" in name or " " in name for name in given):
        raise Invalid("bad_variable", "A variable's name cannot hold a space or “=”.")
    return _filled(given, saved)


def _headers(given: Secrets, saved: Mapping[str, str]) -> dict[str, str]:
    if not all(map(_HEADER_NAME.fullmatch, given)):
        hint = "Use letters, digits and hyphens, as in X-Api-Key."
        raise Invalid("bad_header", "A header's name is not valid.", hint)
    headers = {name: value.strip() for name, value in _filled(given, saved).items()}
    for name, value in headers.items():
        if not _HEADER_VALUE.fullmatch(value):
            message = f"The value of {name} must be one line of ASCII."
            raise Invalid("bad_header", message, "Paste it again.")
    return headers


def _servers(given: Sequence[McpEntry], saved: Sequence[McpServer]) -> list[McpServer]:
    if len({entry.name for entry in given}) < len(given):
        raise Invalid("bad_mcp_server", "Two MCP servers have the same name.", "Rename one.")
    known = {server.name: server for server in saved}
    return [_server(entry, known.get(entry.name)) for entry in given]


def _server(entry: McpEntry, saved: McpServer | None) -> McpServer:
    try:
        saved = saved or McpServer(name=entry.name)
    except ValidationError:
        message = "An MCP server's name takes up to 32 letters, digits, “_” and “-”."
        raise Invalid("bad_mcp_server", message) from None
    if bool(entry.command) == bool(entry.url):
        message = f"The MCP server {entry.name} needs either a command or an address."
        raise Invalid("bad_mcp_server", message)
    return McpServer(
        name=entry.name,
        command=entry.command and _command(entry.command),
        url=entry.url and _address(entry.url),
        env=_variables(entry.env, saved.env),
        headers=_headers(entry.headers, saved.headers),
    )
