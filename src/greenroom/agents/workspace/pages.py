"""Hands a model a long result a page at a time, so that nothing has to be run again."""

import math

from pydantic import BaseModel, Field

from greenroom.agents.workspace.act import Act, WorkTool, work_tool
from greenroom.core import limits
from greenroom.core.errors import Invalid

RESULTS_KEPT = 10


class More(BaseModel):
    """Read another page of a long result."""

    result: str = Field(description="The id that its first page gave.")
    page: int = Field(ge=1)


class Pages:
    def __init__(self, page_chars: int) -> None:
        self._size = page_chars
        self._kept: dict[str, str] = {}
        self.tool: WorkTool = work_tool(More, "read", self._more)

    def first(self, result_id: str, text: str) -> str:
        if len(text) <= self._size:
            return text
        if len(text) > (most := limits.OUTPUT_CHARS.most):
            gap = f"\n[The middle is left out. {limits.OUTPUT_CHARS}]\n"
            text = text[: most // 2] + gap + text[-most // 2 :]
        self._kept = dict([*self._kept.items(), (result_id, text)][-RESULTS_KEPT:])
        return self._page(result_id, 1)

    async def _more(self, act: Act, params: More) -> str:
        act.show(title=f"Page {params.page}")
        if params.result not in self._kept:
            hint = f"These are: {', '.join(self._kept) or 'none'}."
            raise Invalid("no_such_result", "That result is not kept.", hint)
        return self._page(params.result, params.page)

    def _page(self, result_id: str, page: int) -> str:
        text = self._kept[result_id]
        pages = math.ceil(len(text) / self._size)
        if page > pages:
            raise Invalid("no_such_page", f"It has only {pages} pages.")
        heading = f'[Page {page} of {pages}. For another, call More with result "{result_id}".]'
        return f"{heading}\n{text[(page - 1) * self._size : page * self._size]}"
