"""Layouts around one figure: a chart, a table, a formula or code. Without it they are bullets."""

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.content import as_points
from greenroom.verticals.canvas.fitting import code_extent
from greenroom.verticals.canvas.layouts import frame, prose
from greenroom.verticals.canvas.layouts.frame import RADIUS
from greenroom.verticals.canvas.sheet import Box, Sheet
from greenroom.verticals.canvas.slide import Content


def _points_beside(sheet: Sheet, area: Box, content: Content) -> Box:
    """Place any points on the right, and return the room that is left for the figure."""
    if not as_points(content):
        return area
    panel = area.inset(left=area.width * 0.68)
    sheet.shape(panel, "surface", radius=RADIUS)
    sheet.stack(panel.inset(24, 22, 22, 22), frame.points_block(content, 22))
    return area.inset(right=panel.width + 24)


def _points_below(sheet: Sheet, area: Box, content: Content, height: float, share: float) -> Box:
    """Place any points under a figure that would like `height`; they get `share` at most."""
    points = frame.points_block(content, 22, 0.45)
    if not points.paragraphs:
        return area.band(height)
    below = min(sheet.need([[points]], area.width) + 6, area.height * share)
    area = area.band(height + 24 + below)
    sheet.stack(area.inset(top=area.height - below), points, anchor="top")
    return area.inset(bottom=below + 24)


def chart(sheet: Sheet, content: Content) -> None:
    if not content.chart:
        return prose.bullets(sheet, content)
    box = _points_beside(sheet, frame.body(sheet, content), content)
    return sheet.add(el.ChartElement, "figure", box, **dict(content.chart), font_size=17)


def table(sheet: Sheet, content: Content) -> None:
    if not content.table:
        return prose.bullets(sheet, content)
    box = _points_below(sheet, frame.body(sheet, content), content, 76 * len(content.table), 0.3)
    return sheet.add(el.TableElement, "figure", box, rows=content.table, font_size=22)


def formula(sheet: Sheet, content: Content) -> None:
    if not content.latex:
        return prose.bullets(sheet, content)
    panel = _points_below(sheet, frame.body(sheet, content), content, 230, 0.48)
    sheet.shape(panel, "surface", radius=RADIUS)
    box = panel.inset(32, 16, 32, 16)
    return sheet.add(el.LatexElement, "figure", box, latex=content.latex, font_size=52)


def code(sheet: Sheet, content: Content) -> None:
    """Points go beside tall code and under wide code, whichever leaves it larger."""
    if not content.code:
        return prose.bullets(sheet, content)
    area, size = frame.body(sheet, content), 22
    across, down = code_extent(content.code, sheet.fonts.code.family)
    beside = min(area.width * 0.65 / across, area.height / down, size)
    under = min(area.width / across, area.height * 0.62 / down, size)
    if as_points(content) and beside > under:
        box = _points_beside(sheet, area, content)
    else:
        box = _points_below(sheet, area, content, down * size + 2, 0.34)
    fields = {"code": content.code, "language": content.code_language, "font_size": size}
    return sheet.add(el.CodeElement, "figure", box, **fields)
