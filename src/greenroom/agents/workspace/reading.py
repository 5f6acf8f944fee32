"""Read: a page of a text file, with its lines numbered."""

import asyncio

from pydantic import BaseModel, Field

from greenroom.agents.workspace import text
from greenroom.agents.workspace.act import Act
from greenroom.agents.workspace.folder import Folder
from greenroom.core.errors import Invalid

FOOTNOTE_CHARS = 100


class OnFile(BaseModel):
    file_path: str = Field(min_length=1, description="Relative to your folder.")


class Read(OnFile):
    """Read a text file. Each line comes after its number and a tab, which are not in the file."""

    offset: int = Field(1, ge=0, description="The number of the first line to read.")
    limit: int = Field(2_000, ge=1, description="How many lines to read.")


async def read(folder: Folder, act: Act, params: Read) -> str:
    act.show(title=params.file_path)
    return await asyncio.to_thread(_page, folder, params, act.page_chars - FOOTNOTE_CHARS)


def _page(folder: Folder, params: Read, room: int) -> str:
    lines = text.read(folder.locate(params.file_path), params.file_path).lines
    if not lines:
        return "[The file is empty.]"
    if (first := max(params.offset, 1)) > len(lines):
        raise Invalid("past_the_end", f"{params.file_path} has only {len(lines)} lines.")
    shown: list[str] = []
    for number, line in enumerate(lines[first - 1 : first - 1 + params.limit], first):
        numbered = f"{number}\t{line}"
        room -= len(numbered) + 1
        if shown and room < 0:
            break
        shown.append(numbered)
    if (last := first + len(shown) - 1) < len(lines):
        shown.append(f"[Lines {first} to {last} of {len(lines)}. Read on with offset {last + 1}.]")
    return "\n".join(shown)
