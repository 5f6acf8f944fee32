"""What a new slide or element shows until someone writes it."""

from pydantic.alias_generators import to_snake

from greenroom.core.wire import Json
from greenroom.verticals.canvas.elements import ChartData, Series
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import Content, Item, LayoutName

_CHINESE = {
    "Title": "标题",
    "Subtitle": "副标题",
    "Point": "要点",
    "Heading": "小标题",
    "Text": "文本",
    "Series": "系列",
    "Column": "列",
}


def _word(english: str, language: str) -> str:
    return _CHINESE[english] if language.startswith("zh") else english


def _numbered(english: str, language: str, count: int = 3) -> list[str]:
    return [f"{_word(english, language)} {n + 1}" for n in range(count)]


def _everything(language: str) -> Content:
    series = Series(name=_word("Series", language), values=[3, 5, 4, 7])
    return Content(
        points=_numbered("Point", language),
        items=[
            Item(heading=heading, text=_word("Text", language))
            for heading in _numbered("Heading", language)
        ],
        emoji="✨",
        chart=ChartData(labels=list("ABCD"), series=[series]),
        table=[_numbered("Column", language), *([_word("Text", language)] * 3 for _ in range(3))],
        latex="a^2 + b^2 = c^2",
        code='def greet(name):\n    return f"Hello, {name}"',
        code_language="python",
    )


def placeholder_content(layout: LayoutName, language: str) -> Content:
    if layout == "blank":
        return Content()
    sample = _everything(language)
    fields = {name: getattr(sample, name) for name in map(to_snake, LAYOUTS[layout].fields)}
    content = Content(title=_word("Title", language), **fields)
    if layout in ("title", "statement"):
        content.subtitle = _word("Subtitle", language)
    elif layout == "columns":
        content.items = [
            Item(heading=i.heading, text="\n".join(sample.points)) for i in sample.items[:2]
        ]
    elif layout == "numbers":
        content.items = [Item(heading=f"{n}%", text=_word("Text", language)) for n in (25, 50, 75)]
    return content


def placeholder_element(kind: str, language: str) -> Json:
    """The fields of a new element, all but its position."""
    sample = _everything(language).json_value()
    kinds: dict[str, tuple[int, int, Json]] = {
        "text": (360, 80, {"paragraphs": [{"runs": [{"text": _word("Text", language)}]}]}),
        "image": (400, 300, {"emoji": "🖼️", "fit": "contain"}),
        "video": (560, 315, {}),
        "audio": (360, 54, {}),
        "shape": (200, 140, {"radius": 12}),
        "line": (240, 0, {"strokeWidth": 3}),
        "chart": (520, 320, sample["chart"]),
        "table": (560, 220, {"rows": sample["table"], "fontSize": 18}),
        "latex": (400, 110, {"latex": sample["latex"], "fontSize": 40}),
        "code": (520, 200, {"code": sample["code"], "language": "python", "fontSize": 18}),
    }
    width, height, fields = kinds[kind]
    return {"type": kind, "width": width, "height": height, **fields}
