"""The tools with which a layout places elements."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import Color
from greenroom.verticals.canvas.fitting import largest, text_height
from greenroom.verticals.canvas.markup import to_runs
from greenroom.verticals.canvas.theme import Fonts

Kind = TypeVar("Kind", bound=el.Element)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(
            self.x + left, self.y + top, self.width - left - right, self.height - top - bottom
        )

    def band(self, height: float) -> "Box":
        """At most `height` of it, a little above the middle, where the eye puts the centre."""
        spare = max(self.height - height, 0)
        return self.inset(top=spare * 0.45, bottom=spare * 0.55)

    def grid(self, count: int, columns: int, gap: float) -> list["Box"]:
        rows = math.ceil(count / columns)
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        cells = (divmod(index, columns) for index in range(count))
        return [
            Box(self.x + c * across, self.y + r * down, across - gap, down - gap) for r, c in cells
        ]

    def fields(self) -> dict[str, float]:
        """Whole pixels, rounding the edges so that neighbours stay apart."""
        x, y = round(self.x), round(self.y)
        width, height = max(round(self.right) - x, 0), max(round(self.bottom) - y, 0)
        return {"x": float(x), "y": float(y), "width": float(width), "height": float(height)}


def circle(x: float, y: float, radius: float) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius)


def block(
    slot: el.Slot, lines: Sequence[str], size: float, *, bullets: bool = False, **style: Any
) -> el.TextElement:
    """Text that has no place yet. Titles and headings are bold, in the heading font."""
    strong = slot in ("title", "heading")
    paragraphs = [
        el.Paragraph(runs=to_runs(line, bold=strong), bullet="dot" if bullets else "none")
        for line in lines
        if line.strip()
    ]
    look: dict[str, Any] = {"font": "heading", "line_height": 1.15} if strong else {}
    look |= Box(0, 0, 0, 0).fields() | style
    return el.TextElement(slot=slot, paragraphs=paragraphs, font_size=size, **look)


class Sheet:
    """A slide being laid out."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.background: Color = "background"
        self.elements: list[el.Element] = []
        self._counts: Counter[str | None] = Counter()

    def _id(self, slot: el.Slot | None) -> str:
        self._counts[slot] += 1
        return f"{slot}-{self._counts[slot]}"

    def add(self, kind: type[Kind], slot: el.Slot, box: Box, **fields: Any) -> None:
        element = kind.model_validate(
            {"id": self._id(slot), "slot": slot, **box.fields(), **fields}
        )
        self.elements.append(element)

    def shape(self, box: Box, fill: Color | None, **style: Any) -> None:
        self.add(el.ShapeElement, "decor", box, fill=fill, **style)

    def label(self, box: Box, text: str, size: float, **style: Any) -> None:
        """A numeral or a mark that decorates, and is no part of the content."""
        paragraphs = [el.Paragraph(runs=[el.Run(text=text, bold=True)])]
        look = {"font_size": size, "line_height": 1, "vertical_align": "middle"} | style
        self.add(el.TextElement, "decor", box, paragraphs=paragraphs, **look)

    def height(self, text: el.TextElement, width: float, scale: float = 1) -> float:
        """The whole pixels that a block needs, at the largest size that keeps its words whole."""

        def at(size: float) -> float:
            # One pixel is held back for the rounding of the box's edges.
            return text_height(text, self.fonts, width - 1, size)

        return math.ceil(at(largest(_scaled(text, scale), lambda size: at(size) < math.inf).size))

    def stack(self, box: Box, *blocks: el.TextElement, anchor: el.Anchor = "middle") -> None:
        """Place blocks one under another, shrunk together until they fit."""
        self.stacks([box], [[text for text in blocks if text.paragraphs]], anchor)

    def stacks(
        self,
        boxes: Sequence[Box],
        groups: Sequence[Sequence[el.TextElement]],
        anchor: el.Anchor = "top",
    ) -> None:
        """Place like groups in boxes of one size, with their blocks level and equally large."""
        scale = self._scale(boxes[0], groups)
        heights = self._heights(groups, boxes[0].width, scale)
        for box, group in zip(boxes, groups, strict=True):
            slices = _slices(box, heights, _gap(groups, scale), anchor)
            for text, (place, align) in zip(group, slices, strict=True):
                # An empty block takes its id too, which keeps `heading-2` beside `detail-2`.
                placed = {"id": self._id(text.slot), "font_size": _scaled(text, scale)}
                if text.paragraphs:
                    update = placed | place.fields() | {"vertical_align": align}
                    self.elements.append(text.model_copy(update=update))

    def need(
        self, groups: Sequence[Sequence[el.TextElement]], width: float, scale: float = 1
    ) -> float:
        """The height that `stacks` wants for these groups."""
        heights = [height for height in self._heights(groups, width, scale) if height]
        return sum(heights) + _gap(groups, scale) * max(len(heights) - 1, 0)

    def _heights(
        self, groups: Sequence[Sequence[el.TextElement]], width: float, scale: float
    ) -> list[float]:
        rows = zip(*groups, strict=True)
        return [max(self.height(text, width, scale) for text in row) for row in rows]

    def _scale(self, box: Box, groups: Sequence[Sequence[el.TextElement]]) -> float:
        steps = 40
        room = box.fields()["height"] - 1
        return (
            largest(steps, lambda n: self.need(groups, box.width, n / steps) <= room).size / steps
        )


def _scaled(text: el.TextElement, scale: float) -> float:
    return float(max(round(text.font_size * scale), 4))


def _gap(groups: Sequence[Sequence[el.TextElement]], scale: float) -> int:
    return round(0.6 * scale * min((text.font_size for text in groups[0]), default=0))


def _slices(
    box: Box, heights: list[float], gap: float, anchor: el.Anchor
) -> list[tuple[Box, el.Anchor]]:
    """The spare height goes to the outer slices, so that their text has room to grow by hand."""
    if len(heights) < 2:
        return [(box, anchor)] * len(heights)
    box = Box(**box.fields())
    steps = [height + gap if height else 0 for height in heights]
    total = max(sum(steps) - gap, 1)
    squeeze = min(box.height / total, 1)
    y = box.y + (round(max(box.height - total, 0) / 2) if anchor == "middle" else 0)
    slices: list[tuple[Box, el.Anchor]] = []
    for index, (height, step) in enumerate(zip(heights, steps, strict=True)):
        top = y if any(heights[:index]) else box.y
        bottom = y + height * squeeze if any(heights[index + 1 :]) else box.bottom
        align: el.Anchor = "top" if top == y else "middle" if bottom == box.bottom else "bottom"
        slices.append((Box(box.x, top, box.width, bottom - top), align))
        y += step * squeeze
    return slices
