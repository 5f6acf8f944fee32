"""Reading a slide's content back from its elements, and recasting it for another layout."""

import re
from collections import defaultdict

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.markup import to_markup, unbolded
from greenroom.verticals.canvas.slide import Content, Item, Slide

_HEADED = re.compile(r"\*\*(.+?)[:：]?\*\*(?:[:：]\s*|$)(.*)|([^:：$*]{1,40})(?:: |：)(.+)", re.S)


def _lines(element: el.TextElement) -> list[str]:
    return [line for line in map(to_markup, element.paragraphs) if line.strip()]


def read_title(slide: Slide) -> str:
    titles = (e for e in slide.elements if isinstance(e, el.TextElement) and e.slot == "title")
    return " ".join(line for title in titles for line in _lines(title))


def read_content(slide: Slide) -> Content:
    """What the elements that have a slot show now, hand edits included."""
    content = Content()
    items: dict[str, Item] = defaultdict(Item)
    for element in slide.elements:
        if element.slot == "figure":
            _read_figure(element, content)
        elif isinstance(element, el.TextElement):
            lines = _lines(element)
            # The two halves of an item share the end of their ids, whatever their order.
            key = element.id.rpartition("-")[2]
            match element.slot:
                case "subtitle":
                    content.subtitle = "\n".join([content.subtitle, *lines]).strip()
                case "points":
                    content.points += lines
                case "heading":
                    items[key].heading = " ".join(lines)
                case "detail":
                    items[key].text = "\n".join(lines)
    content.title = read_title(slide)
    content.items = [items[key] for key in sorted(items, key=lambda key: (len(key), key))]
    return content


def _read_figure(element: el.Element, content: Content) -> None:
    match element:
        case el.ImageElement():
            content.picture, content.emoji = element.src, element.emoji
        case el.VideoElement():
            content.picture = element.src
        case el.ChartElement():
            content.chart = el.ChartData(
                chart_type=element.chart_type, labels=element.labels, series=element.series
            )
        case el.TableElement():
            content.table = element.rows
        case el.LatexElement():
            content.latex = element.latex
        case el.CodeElement():
            content.code, content.code_language = element.code, element.language


def as_points(content: Content) -> list[str]:
    points = list(content.points)
    for item in content.items:
        heading = unbolded(item.heading).strip()
        text = "; ".join(item.text.splitlines())
        points.append(": ".join(filter(None, [heading and f"**{heading}**", text])))
    return [point for point in points if point.strip()]


def as_items(content: Content) -> list[Item]:
    items = list(content.items)
    for point in content.points:
        if headed := _HEADED.fullmatch(point):
            items.append(Item(heading=headed[1] or headed[3], text=headed[2] or headed[4] or ""))
        else:
            items.append(Item(text=point))
    return [item for item in items if (item.heading + item.text).strip()]


def as_table(chart: el.ChartData) -> list[list[str]]:
    columns = [[series.name, *(f"{n:.15g}" for n in series.values)] for series in chart.series]
    return [list(row) for row in zip(["", *chart.labels], *columns, strict=True)]


def as_chart(rows: list[list[str]]) -> el.ChartData | None:
    """None unless the table is a column of labels followed by columns of numbers."""
    labels, *columns = zip(*rows, strict=True)
    try:
        series = [el.Series(name=name, values=list(map(float, cells))) for name, *cells in columns]
        return el.ChartData(labels=list(labels[1:]), series=series)
    except ValueError:
        return None
