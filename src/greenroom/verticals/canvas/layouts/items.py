"""Layouts that set items side by side: columns, cards, steps and big numbers."""

import math
from collections.abc import Callable
from typing import Any

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import ACCENTS, Color
from greenroom.verticals.canvas.content import as_items
from greenroom.verticals.canvas.layouts import frame, prose
from greenroom.verticals.canvas.layouts.frame import RADIUS
from greenroom.verticals.canvas.sheet import Box, Sheet, block, circle
from greenroom.verticals.canvas.slide import Content, Item

_GAP = 24

Arrange = Callable[[Sheet, Box, list[Item]], None]


def of_items(arrange: Arrange, most: int) -> Callable[[Sheet, Content], None]:
    """A layout that arranges up to `most` items, and lists any more than that."""

    def layout(sheet: Sheet, content: Content) -> None:
        items = as_items(content)
        if arrange is columns and len(items) > 1 and not content.items:
            items = _halves(items, content.points)
        if 0 < len(items) <= most:
            arrange(sheet, frame.body(sheet, content), items)
        else:
            prose.plain(sheet, content)

    return layout


def _halves(items: list[Item], points: list[str]) -> list[Item]:
    if len(items) <= 3 and all(item.heading for item in items):
        return items
    half = math.ceil(len(points) / 2)
    return [Item(text="\n".join(points[:half])), Item(text="\n".join(points[half:]))]


def _accent(index: int) -> Color:
    return ACCENTS[index % 4]


def _blocks(
    items: list[Item], sizes: tuple[int, int], *, bullets: bool = False, **style: Any
) -> list[list[el.TextElement]]:
    groups = []
    for index, item in enumerate(items):
        lines = item.text.split("\n")
        listed = bullets and len(lines) > 1
        heading = block("heading", [item.heading], sizes[0], color=_accent(index), **style)
        groups.append([heading, block("detail", lines, sizes[1], bullets=listed, **style)])
    return groups


def columns(sheet: Sheet, area: Box, items: list[Item]) -> None:
    count = len(items)
    groups = _blocks(items, (30, 24), bullets=True)
    width = area.grid(count, count, _GAP)[0].width - 60
    panels = area.band(max(sheet.need(groups, width) + 76, 300)).grid(count, count, _GAP)
    for index, panel in enumerate(panels):
        sheet.shape(panel, "surface", radius=RADIUS)
        sheet.shape(Box(panel.x + 30, panel.y, 64, 6), _accent(index))
    sheet.stacks([panel.inset(30, 36, 30, 22) for panel in panels], groups)


def cards(sheet: Sheet, area: Box, items: list[Item]) -> None:
    count = len(items)
    if count > 3:
        panels = area.grid(count, math.ceil(count / 2), 20)
        for index, panel in enumerate(panels):
            sheet.shape(panel, "surface", radius=RADIUS)
            sheet.shape(Box(panel.x, panel.y + 24, 6, panel.height - 48), _accent(index))
        boxes = [panel.inset(28, 14, 20, 14) for panel in panels]
        sheet.stacks(boxes, _blocks(items, (26, 21)), "middle")
        return
    groups = _blocks(items, (28, 22))
    width = area.grid(count, count, _GAP)[0].width - 52
    panels = area.band(max(sheet.need(groups, width) + 126, 300)).grid(count, count, _GAP)
    for index, panel in enumerate(panels):
        sheet.shape(panel, "surface", radius=RADIUS)
        _badge(sheet, Box(panel.x + 26, panel.y + 26, 46, 46), index, radius=12)
    sheet.stacks([panel.inset(26, 92, 26, 20) for panel in panels], groups)


def _badge(sheet: Sheet, box: Box, index: int, radius: float) -> None:
    look = {"color": "onAccent", "fill": _accent(index), "align": "center", "radius": radius}
    sheet.label(box, str(index + 1), round(box.height * 0.45), **look)


def steps(sheet: Sheet, area: Box, items: list[Item]) -> None:
    """A timeline runs across, or down if its steps are too many or too wordy for that."""
    count = len(items)
    groups = _blocks(items, (26, 22) if count < 5 else (23, 19), align="center")
    width = area.grid(count, count, _GAP)[0].width
    if count > 5 or sheet.need(groups, width, 0.85) > area.height - 96:
        _steps_down(sheet, area, items)
        return
    cells = area.band(sheet.need(groups, width) + 120).grid(count, count, _GAP)
    for index, cell in enumerate(cells):
        x, y = cell.x + width / 2, cell.y + 36
        if index < count - 1:
            arrow = Box(x + 50, y, max(width + _GAP - 100, 0), 0)
            sheet.add(el.LineElement, "decor", arrow, color="border", stroke_width=3, arrow="end")
        sheet.shape(circle(x, y, 38), _accent(index), shape="ellipse", opacity=0.16)
        _badge(sheet, circle(x, y, 28), index, radius=28)
    sheet.stacks([cell.inset(top=94) for cell in cells], groups)


def _steps_down(sheet: Sheet, area: Box, items: list[Item]) -> None:
    rows = area.grid(len(items), 1, 6)
    radius = min(rows[0].height / 2 - 2, 22)
    top, bottom = (row.y + row.height / 2 for row in (rows[0], rows[-1]))
    spine = Box(area.x + radius, top, 0, bottom - top)
    sheet.add(el.LineElement, "decor", spine, color="border", stroke_width=3)
    for index, row in enumerate(rows):
        sheet.shape(row.inset(left=56), "surface", radius=10)
        _badge(sheet, circle(spine.x, row.y + row.height / 2, radius), index, radius)
    headings, details = zip(*_blocks(items, (24, 21)), strict=True)
    split = area.width * 0.34 if any(item.heading for item in items) else 60
    left = [row._replace(width=split).inset(left=min(76, split)) for row in rows]
    sheet.stacks(left, [[text] for text in headings], "middle")
    right = [row.inset(left=split + 16, right=14) for row in rows]
    sheet.stacks(right, [[text] for text in details], "middle")


def numbers(sheet: Sheet, area: Box, items: list[Item]) -> None:
    count = len(items)
    figures, captions = zip(*_blocks(items, (76, 23), align="center"), strict=True)
    width = area.grid(count, count, _GAP)[0].width - 36
    below = sheet.need([[text] for text in captions], width)
    panels = area.band(max(below + 176, 280)).grid(count, count, _GAP)
    for panel in panels:
        sheet.shape(panel, "surface", radius=RADIUS)
    tops = [panel._replace(height=126).inset(18, 36, 18) for panel in panels]
    sheet.stacks(tops, [[text] for text in figures], "middle")
    sheet.stacks([panel.inset(18, 138, 18, 16) for panel in panels], [[t] for t in captions])
