"""Native tables."""

from typing import Any

from pptx.enum.text import MSO_ANCHOR
from pptx.oxml.ns import qn

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import Color
from greenroom.verticals.canvas.powerpoint.page import Page, child, emu, frame_of
from greenroom.verticals.canvas.powerpoint.paragraphs import write
from greenroom.verticals.canvas.powerpoint.text import text_in

_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def draw_table(page: Page, element: el.TableElement) -> None:
    shape = page.shapes.add_table(len(element.rows), len(element.rows[0]), *frame_of(element))
    shape.name = element.id
    shape.element.find(".//" + qn("a:tableStyleId")).text = _NO_STYLE
    table = shape.table
    table.first_row = element.header
    for column, width in zip(table.columns, element.column_widths, strict=True):
        column.width = emu(width)
    for index, (row, texts) in enumerate(zip(table.rows, element.rows, strict=True)):
        row.height = emu(element.row_heights[index])
        for cell, words in zip(row.cells, texts, strict=True):
            _draw_cell(page, element, cell, words, index)


def _draw_cell(page: Page, table: el.TableElement, cell: Any, words: str, row: int) -> None:
    heading, size = table.header and not row, table.fitted_size
    lines = [el.Paragraph(runs=[el.Run(text=words, bold=heading)])]
    look = {"color": "onAccent" if heading else "text", "line_height": el.TABLE_LINE_HEIGHT}
    write(page, cell._tc.get_or_add_txBody(), text_in(table, lines, size, **look))
    cell.vertical_anchor = MSO_ANCHOR.MIDDLE
    cell.margin_left = cell.margin_right = emu(el.CELL_PADDING_X * size)
    cell.margin_top = cell.margin_bottom = emu(el.CELL_PADDING_Y * size)
    fill: Color | None = "accent" if heading else None if row % 2 else "surface"
    page.fill(cell.fill, fill)
    rule = child(cell._tc.tcPr, "a:lnB", w=emu(1))
    page.color_into(child(rule, "a:solidFill"), "border")
    cell._tc.tcPr.insert(0, rule)
