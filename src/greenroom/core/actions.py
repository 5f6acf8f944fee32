"""What an agent does besides writing, in a lesson's script and in live talk alike.

Lengths are pixels of the 1000×562 whiteboard.
"""

import secrets
from typing import Annotated, Literal, get_args

from pydantic import ConfigDict, Field, JsonValue

from greenroom.core import limits
from greenroom.core.wire import Text, Wire

Key = Annotated[Text, Field(min_length=1, max_length=limits.NAME_CHARS.most)]
Words = Annotated[Text, Field(max_length=limits.ELEMENT_CHARS.most)]
Ink = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Position = Annotated[float, Field(ge=-10_000, le=10_000)]
Length = Annotated[float, Field(gt=0, le=10_000)]


class _Params(Wire):
    model_config = ConfigDict(
        allow_inf_nan=False, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )


class _Action(_Params):
    id: Key = Field(default_factory=lambda: secrets.token_hex(4))


class Speech(_Action):
    type: Literal["speech"] = "speech"
    text: Words
    agent_id: Key | None = None
    """Who says it; without it, the teacher."""
    voice: Key | None = None
    speed: float = Field(default=1, ge=0.25, le=4)
    audio_id: Key | None = None
    audio_url: Text | None = None
    """A recording of the line, as `asset:<name>`, played in place of a synthetic voice."""


class _Aimed(_Action):
    element_id: Key
    paragraph: int | None = Field(default=None, ge=1)
    """Narrows it to one paragraph or bullet of a text, counting from 1."""


class Spotlight(_Aimed):
    type: Literal["spotlight"] = "spotlight"
    dim_opacity: float = Field(default=0.5, ge=0, le=1)


class Laser(_Aimed):
    type: Literal["laser"] = "laser"
    color: Ink = "#ff0000"


class PlayVideo(_Action):
    type: Literal["play_video"] = "play_video"
    element_id: Key


class Discussion(_Action):
    """Invites the class to talk. A scene has at most one, as its last action."""

    type: Literal["discussion"] = "discussion"
    topic: Words
    prompt: Words | None = None
    agent_id: Key | None = None
    """Who speaks first."""


class OpenBoard(_Action):
    type: Literal["wb_open"] = "wb_open"


class CloseBoard(_Action):
    type: Literal["wb_close"] = "wb_close"


class Drawing(_Action):
    element_id: Key | None = None
    """Names what is drawn, for later actions; without it, the action's id does."""


class Boxed(Drawing):
    """The server finds free room for one that has no position, and sizes one that has no size."""

    x: Position | None = None
    y: Position | None = None
    width: Length | None = None
    height: Length | None = None


class DrawText(Boxed):
    type: Literal["wb_draw_text"] = "wb_draw_text"
    content: Words
    font_size: float = Field(default=18, ge=1, le=400)
    color: Ink = "#333333"


class DrawShape(Boxed):
    type: Literal["wb_draw_shape"] = "wb_draw_shape"
    shape: Literal["rectangle", "circle", "triangle"]
    fill_color: Ink = "#5b9bd5"


class ChartValues(_Params):
    labels: list[Words]
    legends: list[Words] = []
    series: list[list[float]]
    """For each legend, a value for each label."""


class DrawChart(Boxed):
    type: Literal["wb_draw_chart"] = "wb_draw_chart"
    chart_type: Literal["bar", "column", "line", "pie", "ring", "area", "radar", "scatter"]
    data: ChartValues
    theme_colors: list[Ink] | None = None


class DrawLatex(Boxed):
    type: Literal["wb_draw_latex"] = "wb_draw_latex"
    latex: Words
    color: Ink = "#000000"


class TableOutline(_Params):
    width: float = Field(default=1, ge=0, le=20)
    style: Literal["solid", "dashed"] = "solid"
    color: Ink = "#cccccc"


class TableTheme(_Params):
    color: Ink
    """Of the header row."""


class DrawTable(Boxed):
    type: Literal["wb_draw_table"] = "wb_draw_table"
    data: list[list[Words]] = Field(min_length=1)
    """Rows, the header first."""
    outline: TableOutline | None = None
    theme: TableTheme | None = None


class DrawLine(Drawing):
    type: Literal["wb_draw_line"] = "wb_draw_line"
    start_x: Position
    start_y: Position
    end_x: Position
    end_y: Position
    color: Ink = "#333333"
    width: float = Field(default=2, gt=0, le=100)
    style: Literal["solid", "dashed"] = "solid"
    points: list[Literal["", "arrow"]] = Field(default=["", ""], min_length=2, max_length=2)
    """What the start and the end have."""


class DrawCode(Boxed):
    """Its lines have the ids L1, L2 and so on; lines added later continue the count."""

    type: Literal["wb_draw_code"] = "wb_draw_code"
    language: Words = ""
    code: Words
    file_name: Words | None = None


class EditCode(_Action):
    type: Literal["wb_edit_code"] = "wb_edit_code"
    element_id: Key
    operation: Literal["insert_after", "insert_before", "delete_lines", "replace_lines"]
    line_id: Key | None = None
    line_ids: list[Key] | None = None
    content: Words | None = None


class DeleteDrawing(_Action):
    type: Literal["wb_delete"] = "wb_delete"
    element_id: Key


class ClearBoard(_Action):
    type: Literal["wb_clear"] = "wb_clear"


class _Pointing(_Action):
    target: Key
    """A part of a built-in widget; in a generated one, an element's id or a CSS selector."""
    content: Words | None = None


class HighlightWidget(_Pointing):
    type: Literal["widget_highlight"] = "widget_highlight"


class AnnotateWidget(_Pointing):
    type: Literal["widget_annotation"] = "widget_annotation"


class RevealWidget(_Pointing):
    type: Literal["widget_reveal"] = "widget_reveal"


class SetWidgetState(_Action):
    type: Literal["widget_setState"] = "widget_setState"
    state: dict[Key, JsonValue]
    content: Words | None = None


AnyAction = (
    Speech
    | Spotlight
    | Laser
    | PlayVideo
    | Discussion
    | OpenBoard
    | CloseBoard
    | DrawText
    | DrawShape
    | DrawChart
    | DrawLatex
    | DrawTable
    | DrawLine
    | DrawCode
    | EditCode
    | DeleteDrawing
    | ClearBoard
    | HighlightWidget
    | AnnotateWidget
    | RevealWidget
    | SetWidgetState
)
Action = Annotated[AnyAction, Field(discriminator="type")]

ACTION_TYPES: dict[str, type[AnyAction]] = {
    kind.model_fields["type"].default: kind for kind in get_args(AnyAction)
}
