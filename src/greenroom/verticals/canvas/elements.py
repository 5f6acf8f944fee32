"""What can stand on a slide. Lengths and font sizes are pixels of the 1000×562 canvas."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from greenroom.core import limits
from greenroom.core.wire import Text
from greenroom.verticals.canvas.base import Color, Id, Strict, require_within, short_id
from greenroom.verticals.canvas.sourcing import ClipSource
from greenroom.verticals.canvas.sourcing import Source as Source

# The measures that the docstrings below promise to renderers, in ems.
LIST_INDENT = 1.4
TABLE_LINE_HEIGHT = 1.25
CELL_PADDING_X, CELL_PADDING_Y = 0.7, 0.4
CODE_LINE_HEIGHT, CODE_PADDING = 1.45, 1.2
EMOJI_SHARE = 0.36


def _short(text: str) -> str:
    require_within(limits.ELEMENT_CHARS, len(text))
    return text


def _rectangular(rows: list[list[str]]) -> list[list[str]]:
    require_within(limits.TABLE_CELLS, sum(map(len, rows)))
    require_within(limits.ELEMENT_CHARS, sum(len(cell) for row in rows for cell in row))
    if not rows or not rows[0] or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("A table needs at least one cell, and the same number in every row")
    return rows


Words = Annotated[Text, AfterValidator(_short)]
Rows = Annotated[list[list[Text]], AfterValidator(_rectangular)]
Position = Annotated[float, Field(ge=-10_000, le=10_000)]
Length = Annotated[float, Field(ge=0, le=10_000)]
FontSize = Annotated[float, Field(ge=1, le=400)]
Align = Literal["left", "center", "right"]
Anchor = Literal["top", "middle", "bottom"]
ChartType = Literal["column", "bar", "line", "area", "pie", "ring", "radar", "scatter"]
ElementType = Literal[
    "text", "image", "video", "audio", "shape", "line", "chart", "table", "latex", "code"
]
Slot = Literal["title", "subtitle", "points", "heading", "detail", "figure", "decor"]


class Placed(Strict):
    id: Id = Field(default_factory=short_id)
    """Unique within its slide."""
    slot: Slot | None = None
    """What it is to the slide's layout, which replaces it when the slide is laid out again.
    Null for an element that was added by hand, which stays as it is."""
    x: Position
    y: Position
    width: Length
    height: Length


class Lettered(Placed):
    font_size: FontSize = 22
    """The size that is wanted. Edit this one."""
    fitted_size: FontSize = 22
    """The size to draw, and the em of the element's other measures: `fontSize`, or less if the
    text would overflow. The server sets it after every edit."""


class Run(Strict):
    text: Text
    """A newline breaks the line. Spaces are kept."""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    color: Color | None = None
    """Null for the element's colour."""
    math: bool = False
    """`text` is LaTeX without dollar signs, typeset inline at 1.1 em."""


class Paragraph(Strict):
    runs: list[Run] = []
    """Without any, the paragraph is one empty line."""
    bullet: Literal["none", "dot", "number"] = "none"
    """The marker (`•`, or `1.` counting adjacent numbered paragraphs of one level) has the colour
    `accent`. It stands at the paragraph's indent, and the text hangs 1.4 em further in."""
    level: int = Field(default=0, ge=0, le=4)
    """Each level indents by 1.4 em."""


class TextElement(Lettered):
    """Wraps as CSS does with `white-space: pre-wrap; overflow-wrap: anywhere`."""

    type: Literal["text"] = "text"
    paragraphs: list[Paragraph]
    font: Literal["heading", "body", "code"] = "body"
    """A font of the theme."""
    color: Color = "text"
    align: Align = "left"
    vertical_align: Anchor = "top"
    line_height: float = Field(default=1.3, ge=0.8, le=3)
    """In ems."""
    paragraph_gap: float = Field(default=0.5, ge=0, le=3)
    """Ems between paragraphs; there is none before the first."""
    padding: Length = 0
    """Inside all four edges."""
    fill: Color | None = None
    radius: Length = 0
    """Of the fill's corners."""

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        # Empty runs and paragraphs count too, or there could be any number of them.
        sizes = (sum(len(run.text) or 1 for run in line.runs) or 1 for line in self.paragraphs)
        require_within(limits.ELEMENT_CHARS, sum(sizes))
        return self


class ImageElement(Placed):
    type: Literal["image"] = "image"
    src: Source | None = None
    """`asset:<name>` for an upload, or a base64 `data:` URL of a PNG, JPEG, GIF or WebP."""
    emoji: Words = ""
    """Shown while `src` is null: centred on no background, its font size 0.36 of the box's
    shorter side. Setting `src` is all it takes to swap in a picture."""
    alt: Words = ""
    fit: Literal["cover", "contain"] = "cover"
    """As CSS `object-fit`."""
    radius: Length = 0


class Clip(Placed):
    src: ClipSource | None = None
    """`asset:<name>` for an upload, or a base64 `data:` URL, of an MP4, WebM, MP3, M4A, WAV or
    Ogg file."""
    alt: Words = ""
    """What it shows or says."""


class VideoElement(Clip):
    """Whole and centred on black. It plays when someone starts it, or at a `play_video` action."""

    type: Literal["video"] = "video"
    poster: Source | None = None
    """Shown until it plays; without one, its first frame is."""


class AudioElement(Clip):
    """A recording, shown as the controls that play it."""

    type: Literal["audio"] = "audio"


class ShapeElement(Placed):
    type: Literal["shape"] = "shape"
    shape: Literal["rectangle", "ellipse", "triangle", "diamond"] = "rectangle"
    """It fills the box. A triangle points up."""
    fill: Color | None = "accent"
    stroke: Color | None = None
    stroke_width: float = Field(default=2, ge=0, le=100)
    """Centred on the outline."""
    radius: Length = 0
    """Of a rectangle's corners; at most half its shorter side is used."""
    opacity: float = Field(default=1, ge=0, le=1)


class LineElement(Placed):
    """Runs from the top left of its box to the bottom right; a level line has no height."""

    type: Literal["line"] = "line"
    flip_x: bool = False
    """It starts on the right."""
    flip_y: bool = False
    """It starts at the bottom."""
    color: Color = "muted"
    stroke_width: float = Field(default=2, ge=0, le=100)
    dashed: bool = False
    """Dashes of four stroke widths, gaps of three."""
    arrow: Literal["none", "end", "both"] = "none"
    """Heads are triangles, three stroke widths long and wide."""


class Series(Strict):
    name: Words = ""
    values: list[float]
    """One for each label."""


class ChartData(Strict):
    chart_type: ChartType = "column"
    """`bar` is horizontal, first label on top. `pie` and `ring` (hole 60%) show the first series.
    `scatter` reads each label as x, or if it is no number, its position from 1."""
    labels: list[Words] = Field(min_length=1)
    series: list[Series] = Field(min_length=1)

    @model_validator(mode="after")
    def _aligned(self) -> Self:
        require_within(limits.TABLE_CELLS, len(self.labels) * len(self.series))
        if any(len(series.values) != len(self.labels) for series in self.series):
            raise ValueError(f"Each series needs {len(self.labels)} values, one for each label")
        return self


class ChartElement(ChartData, Placed):
    """Series, or slices, take the theme's accents in turn. Text is `muted`, in the body font, and
    grid lines are `border`. Pies, rings and charts of several series have a legend below; other
    charts have their series' name as a heading. Slices show percentages in `onAccent`. Columns
    and bars show their values in place of a value axis, if there are at most 16."""

    type: Literal["chart"] = "chart"
    font_size: FontSize = 15


class TableElement(Lettered):
    """Plain text in the body font: left-aligned, vertically centred, line height 1.25, padded
    0.7 em at the sides and 0.4 em above and below. A header row is bold `onAccent` on `accent`.
    Other rows are `text`, on `surface` at even indexes from 0, each with a 1 px `border` rule
    below that takes no room."""

    type: Literal["table"] = "table"
    rows: Rows
    header: bool = True
    """The first row is a header."""
    column_widths: list[Length] = []
    """They add up to `width`. The server sets them after every edit."""
    row_heights: list[Length] = []
    """They add up to `height`. The server sets them after every edit."""


class LatexElement(Lettered):
    """A display formula, centred in its box. `fittedSize` is the size of its letters (KaTeX's own
    1.21 em is not added) and rests on an estimate: scale it down if it still overflows."""

    type: Literal["latex"] = "latex"
    latex: Words
    """Without dollar signs."""
    color: Color = "text"


class CodeElement(Lettered):
    """Unwrapped lines in the code font, from the top left of a `surface` panel with corners of
    12 px: padding 1.2 em, line height 1.45, tabs of four columns. Code is `text`, with keywords
    `accent`, strings `accent2`, numbers `accent3` and comments `muted`."""

    type: Literal["code"] = "code"
    code: Words
    language: Words = ""
    """Such as `python`."""


Element = Annotated[
    TextElement
    | ImageElement
    | VideoElement
    | AudioElement
    | ShapeElement
    | LineElement
    | ChartElement
    | TableElement
    | LatexElement
    | CodeElement,
    Field(discriminator="type"),
]
