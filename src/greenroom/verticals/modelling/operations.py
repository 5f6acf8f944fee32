"""The operation that forms and apps share."""

from typing import Any

from pydantic import Field

from greenroom.core.records import COLOR
from greenroom.core.wire import Text
from greenroom.studio.data.model import Strict
from greenroom.studio.vertical import Doc, Operation
from greenroom.verticals.looks import Look, Style


class SetLook(Strict):
    style: Style
    accent: str = Field(default="", pattern=f"^({COLOR})?$", description="#rrggbb, or its own.")
    emoji: Text | None = Field(default=None, max_length=16, description="Without it, unchanged.")


def _set_look(document: Doc, params: SetLook) -> Doc:
    emoji = dict(document)["look"].emoji if params.emoji is None else params.emoji
    look = Look(style=params.style, accent=params.accent, emoji=emoji)
    return document.model_copy(update={"look": look})


SET_LOOK: Operation[Any] = Operation("Give it a built-in look.", SetLook, _set_look)
