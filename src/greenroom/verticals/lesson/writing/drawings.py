"""What a model puts on the whiteboard. Whatever it writes can be drawn as something."""

import re
from typing import Literal

from pydantic import BaseModel

from greenroom.core import actions, limits
from greenroom.verticals.canvas import maths
from greenroom.verticals.canvas.cleaning import clean_code, clean_latex
from greenroom.verticals.canvas.content import as_chart
from greenroom.verticals.canvas.markup import to_plain, unbolded
from greenroom.verticals.lesson.writing.wording import line

ASKS = (
    "Its content is a few words for text, LaTeX for a formula, or a few lines of code. For a table "
    "or a chart it is up to 6 rows, one a line, the header first, with | between cells; a chart's "
    "rows are a label and plain numbers."
)
_CHARTS: dict[str, Literal["column", "line", "pie"]] = {
    "column_chart": "column",
    "line_chart": "line",
    "pie_chart": "pie",
}
_MOST_ROWS, _MOST_COLUMNS = 24, 8
_HEADING = {"font_size": 40, "color": "#1d4ed8"}


class Stroke(BaseModel):
    kind: Literal["text", "formula", "table", "column_chart", "line_chart", "pie_chart", "code"]
    content: str
    teacher_says: str


def written(text: str) -> list[actions.AnyAction]:
    content = line(unbolded(text))
    return [actions.DrawText(content=content)] if content else []


def headed(text: str) -> list[actions.AnyAction]:
    return [drawing.model_copy(update=_HEADING) for drawing in written(text)]


def drawn(stroke: Stroke) -> list[actions.AnyAction]:
    """A chart without numbers is a table, and a table without columns is text."""
    content = stroke.content[: limits.ELEMENT_CHARS.most]
    if stroke.kind == "code" and (code := clean_code(content)):
        return [actions.DrawCode(code=code)]
    if stroke.kind == "formula" and (latex := clean_latex(content)):
        whole = maths.parse(latex) is not None
        return [actions.DrawLatex(latex=latex)] if whole else written(maths.readable(latex))
    rows = _rows(content) if stroke.kind != "text" else []
    if len(rows) < 2 or len(rows[0]) < 2:
        return written(content)
    if stroke.kind in _CHARTS and (chart := as_chart(rows)):
        data = actions.ChartValues(
            labels=chart.labels,
            legends=[series.name for series in chart.series],
            series=[series.values for series in chart.series],
        )
        return [actions.DrawChart(chart_type=_CHARTS[stroke.kind], data=data)]
    return [actions.DrawTable(data=rows)]


def _rows(content: str) -> list[list[str]]:
    """Markdown's outer bars and its rule under the header are left out."""
    rows = [
        [to_plain(line(cell)) for cell in text.strip().strip("|").split("|")][:_MOST_COLUMNS]
        for text in content.splitlines()
        if not re.fullmatch(r"[\s|:-]*", text)
    ][:_MOST_ROWS]
    width = max(map(len, rows), default=0)
    return [[*row, *[""] * (width - len(row))] for row in rows]
