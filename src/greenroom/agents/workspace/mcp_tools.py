"""The tools of MCP servers, as a model is offered them. Importing it loads the SDK."""

import base64
import hashlib
import json
import mimetypes
import re
from collections.abc import Container, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from mcp import types
from pydantic import RootModel

from greenroom.agents import requests
from greenroom.agents.tools import parse_arguments
from greenroom.agents.workspace.act import Act, WorkTool
from greenroom.agents.workspace.mcp_link import Link
from greenroom.core.errors import GreenroomError
from greenroom.core.wire import Json, storable
from greenroom.models.llm import ToolSpec

# What every provider takes as a tool's name.
NAME_CHARS, UNFIT = 64, re.compile(r"[^A-Za-z0-9_-]")


class Arguments(RootModel[Json]):
    """The server checks them against its schema."""


def tools_of(links: Sequence[Link]) -> Iterator[WorkTool]:
    """A tool that calls itself read-only gets a kind that plan mode asks about, and still asks."""
    names: set[str] = set()
    for link in links:
        for tool in link.tools:
            names.add(name := _name(link.name, tool.name, names))
            schema = {"properties": {}, **tool.input_schema, "type": "object"}
            spec = ToolSpec(name, storable(tool.description or tool.title or tool.name), schema)
            looks = tool.annotations and tool.annotations.read_only_hint
            yield WorkTool(spec, "fetch" if looks else "other", partial(_call, link, tool.name))


def _name(server: str, tool: str, taken: Container[str]) -> str:
    exact = f"mcp__{server}__{tool}"
    name = UNFIT.sub("_", exact)
    while name in taken or len(name) > NAME_CHARS:
        mark = hashlib.sha256(ascii(exact + name).encode()).hexdigest()[:8]
        name = f"{name[: NAME_CHARS - len(mark) - 1]}_{mark}"
    return name


async def _call(link: Link, tool: str, act: Act, text: str) -> str:
    arguments = parse_arguments(Arguments, text).root
    detail = json.dumps(arguments, ensure_ascii=False, indent=2) if arguments else ""
    request = requests.to_use(act.step.kind, f"{link.name}:", tool, detail, act.step.id)
    act.show(title=request.title, arguments=detail)
    await act.approved(request)
    result = await link.call(tool, arguments)
    parts = [await _told(act, tool, block) for block in result.content]
    in_words = any(isinstance(block, types.TextContent) for block in result.content)
    if result.structured_content is not None and not in_words:
        parts.append(json.dumps(result.structured_content, ensure_ascii=False))
    said = "\n".join(parts) or "[No output.]"
    return act.fail(f"[The tool reports an error.]\n{said}") if result.is_error else said


async def _told(act: Act, tool: str, block: types.ContentBlock) -> str:
    match block:
        case types.TextContent():
            return block.text
        case types.ResourceLink():
            return f"[A link to {block.name}: {block.uri}]"
        case types.ImageContent() | types.AudioContent():
            name = UNFIT.sub("_", tool) + (mimetypes.guess_extension(block.mime_type) or "")
            return await _attached(act, name, block.mime_type, block.data)
    if isinstance(resource := block.resource, types.TextResourceContents):
        return f"[{resource.uri}]\n{resource.text}"
    name = PurePosixPath(unquote(resource.uri)).name
    return await _attached(act, name, resource.mime_type or "", resource.blob)


async def _attached(act: Act, name: str, media_type: str, encoded: str) -> str:
    """The call has happened, so a file that is of no use must not hide the rest of its result."""
    try:
        await act.attach(name, media_type, base64.b64decode(encoded))
    except ValueError:
        return f"[The file {name} is left out: it is not valid Base64.]"
    except GreenroomError as error:
        return f"[The file {name} is left out. {error}]"
    return f"[The file {name} is attached to your reply. You cannot see what it holds.]"
