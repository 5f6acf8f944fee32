"""What the `widget_*` actions can point at. The browser gives the parts the same names."""

from greenroom.core import limits
from greenroom.verticals.lesson.widgets.kinds import Widget, WidgetKind
from greenroom.verticals.lesson.widgets.pages import element_ids

OPERATING: dict[WidgetKind, str] = {
    "html": "A target is an element's id. A state gives inputs new values, by their ids.",
    "plot": "A target is `curve`, `formula` or a slider's name. "
    'A state moves sliders, as in {"a": 2}.',
    "ordering": "The targets are item-1, item-2… in the right order; revealing one puts it in its "
    'place. The state {"solved": true} shows the whole answer.',
    "matching": "The targets are pair-1, pair-2…; revealing one matches it. "
    'The state {"solved": true} shows the whole answer.',
    "cards": "The targets are card-1, card-2…; revealing one turns it over. "
    'A state is like {"card": 2, "flipped": false}.',
}
"""For a model that is to operate a widget of each kind."""


def targets(widget: Widget) -> list[str]:
    match widget.kind:
        case "html":
            fitting = [it for it in element_ids(widget.html) if len(it) <= limits.NAME_CHARS.most]
            return fitting[: limits.LIST_ITEMS.most]
        case "plot":
            return ["curve", "formula", *(widget.formula.parameters if widget.formula else ())]
        case "ordering":
            return _numbered("item", len(widget.items))
        case "matching":
            return _numbered("pair", len(widget.pairs))
        case "cards":
            return _numbered("card", len(widget.pairs))


def _numbered(part: str, count: int) -> list[str]:
    return [f"{part}-{number}" for number in range(1, count + 1)]
