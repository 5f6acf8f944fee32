"""Native charts, each with the workbook that makes its data editable."""

import io
import math
from typing import Any

from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.util import Centipoints
from xlsxwriter import Workbook

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.base import Color
from greenroom.verticals.canvas.powerpoint.page import Page, centipoints, emu, frame_of, printable
from greenroom.verticals.canvas.tinting import series_color

_TYPES = {
    "column": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "bar": XL_CHART_TYPE.BAR_CLUSTERED,
    "line": XL_CHART_TYPE.LINE_MARKERS,
    "area": XL_CHART_TYPE.AREA,
    "pie": XL_CHART_TYPE.PIE,
    "ring": XL_CHART_TYPE.DOUGHNUT,
    "radar": XL_CHART_TYPE.RADAR_MARKERS,
    "scatter": XL_CHART_TYPE.XY_SCATTER,
}
_LABELLED_BARS = 16


class _LiteralText:
    """python-pptx would store a label such as `=A1` in the workbook as a formula."""

    _workbook_writer: Any

    @property
    def xlsx_blob(self) -> bytes:
        file = io.BytesIO()
        with Workbook(file, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            sheet.add_write_handler(str, type(sheet).write_string)
            self._workbook_writer._populate_worksheet(book, sheet)
        return file.getvalue()


def _x(label: str, position: int) -> float:
    try:
        return float(label) if math.isfinite(float(label)) else position
    except ValueError:
        return position


def _data(element: el.ChartElement) -> Any:
    base = XyChartData if element.chart_type == "scatter" else CategoryChartData
    data = type("Data", (_LiteralText, base), {})()
    if element.chart_type == "scatter":
        for series in element.series:
            points = data.add_series(printable(series.name))
            for index, (label, y) in enumerate(zip(element.labels, series.values, strict=True), 1):
                points.add_data_point(_x(label, index), y)
        return data
    data.categories = map(printable, element.labels)
    for series in element.series[: 1 if element.chart_type in ("pie", "ring") else None]:
        data.add_series(printable(series.name), series.values)
    return data


def draw_chart(page: Page, element: el.ChartElement) -> None:
    shape = page.shapes.add_chart(_TYPES[element.chart_type], *frame_of(element), _data(element))
    shape.name = element.id
    chart, round_ = shape.chart, element.chart_type in ("pie", "ring")
    _letter(page, chart.font, element, "muted")
    chart.has_legend = round_ or len(element.series) > 1
    chart.has_title = not chart.has_legend and bool(element.series[0].name)
    if chart.has_legend:
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    if chart.has_title:
        run = chart.chart_title.text_frame.paragraphs[0].add_run()
        run.text = printable(element.series[0].name)
        _letter(page, run.font, element, "muted")
    if round_:
        _style_slices(page, chart, element)
    else:
        _style_series(page, chart, element)
        _style_axes(page, chart, element)


def _letter(page: Page, font: Any, element: el.ChartElement, color: Color) -> None:
    font.size, font.bold = Centipoints(centipoints(element.font_size)), False
    page.tint(font.color, color)


def _style_slices(page: Page, chart: Any, element: el.ChartElement) -> None:
    series = chart.plots[0].series[0]
    for index, point in enumerate(series.points):
        page.fill(point.format.fill, series_color(page.theme, index))
    labels = series.data_labels
    labels.show_percentage, labels.show_value = True, False
    _letter(page, labels.font, element, "onAccent")
    for hole in chart.element.xpath(".//c:holeSize"):
        hole.set("val", "60")


def _style_series(page: Page, chart: Any, element: el.ChartElement) -> None:
    for index, series in enumerate(chart.plots[0].series):
        color = series_color(page.theme, index)
        if element.chart_type in ("column", "bar", "area"):
            page.fill(series.format.fill, color)
            continue
        series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, 8
        page.fill(series.marker.format.fill, color)
        page.fill(series.marker.format.line.fill, color)
        if element.chart_type != "scatter":
            page.fill(series.format.line.fill, color)
            series.format.line.width = emu(3)


def _style_axes(page: Page, chart: Any, element: el.ChartElement) -> None:
    across, up, plot = chart.category_axis, chart.value_axis, chart.plots[0]
    across.major_tick_mark = up.major_tick_mark = XL_TICK_MARK.NONE
    across.reverse_order = element.chart_type == "bar"
    page.fill(across.format.line.fill, "border")
    page.fill(up.format.line.fill, None)
    page.fill(up.major_gridlines.format.line.fill, "border")
    if element.chart_type in ("column", "bar"):
        plot.gap_width, plot.vary_by_categories = 60, False
        labelled = len(element.labels) * len(element.series) <= _LABELLED_BARS
        up.visible = up.has_major_gridlines = not labelled
        for series in plot.series:
            series.invert_if_negative = False
            series.data_labels.show_value = labelled
            _letter(page, series.data_labels.font, element, "text")
