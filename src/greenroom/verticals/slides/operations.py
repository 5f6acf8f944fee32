"""What the editor and agents can ask of a deck, beyond a JSON patch."""

from pydantic import Field, TypeAdapter, ValidationError

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.wire import Json
from greenroom.studio.vertical import Operation
from greenroom.verticals.canvas.base import HEIGHT, WIDTH, Id, Strict, short_id
from greenroom.verticals.canvas.compose import lay_out, rewrite, settle_slide
from greenroom.verticals.canvas.content import as_chart, as_table, read_content
from greenroom.verticals.canvas.elements import Element, ElementType, Words
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.placeholders import placeholder_content, placeholder_element
from greenroom.verticals.canvas.slide import Content, LayoutName, Slide
from greenroom.verticals.canvas.themes import MOODS, THEMES, ThemeName
from greenroom.verticals.slides.deck import Deck

_ELEMENT: TypeAdapter[Element] = TypeAdapter(Element)


class NoParams(Strict):
    pass


class OneSlide(Strict):
    slide_id: Id


class AddSlide(Strict):
    layout: LayoutName = "bullets"
    position: int | None = Field(default=None, ge=0)
    """Its index from 0. Without one it goes last."""
    content: Content | None = None
    """Without it the slide shows placeholders."""
    notes: Words = ""
    id: Id = Field(default_factory=short_id)


class SetLayout(OneSlide):
    layout: LayoutName


class SetContent(OneSlide):
    content: Content
    """Only the keys that are given change."""
    layout: LayoutName | None = None


class SetTheme(Strict):
    name: ThemeName


class ListLayouts(Strict):
    language: str | None = None
    """Of the samples; the deck's if absent."""


class AddElement(OneSlide):
    type: ElementType
    id: Id = Field(default_factory=short_id)
    properties: Json = Field(default_factory=dict)
    """Any fields of the element, in place of the defaults."""


def _require_free(name: str, taken: list[str]) -> None:
    if name in taken:
        raise Invalid(
            "duplicate_id", f"The id {name!r} is taken.", "Leave it out to get a new one."
        )


def add_slide(deck: Deck, params: AddSlide) -> Deck:
    limits.DECK_SLIDES.check(len(deck.slides) + 1)
    _require_free(params.id, [slide.id for slide in deck.slides])
    content = params.content or placeholder_content(params.layout, deck.language)
    slide = lay_out(
        Slide(id=params.id, notes=params.notes), params.layout, content, deck.theme.fonts
    )
    slides = list(deck.slides)
    slides.insert(
        len(slides) if params.position is None else min(params.position, len(slides)), slide
    )
    return deck.model_copy(update={"slides": slides})


def _content_of(slide: Slide, changes: dict[str, object]) -> Content:
    """Hand edits can spread more text over a slide than one layout may take."""
    try:
        return Content.model_validate(dict(read_content(slide)) | changes)
    except ValidationError as error:
        raise _refusal("slide", error, "Split the slide in two first.") from None


def _refusal(what: str, error: ValidationError, hint: str) -> Invalid:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"])) or what
    return Invalid(
        f"invalid_{what}", f"{place}: {first['msg'].removeprefix('Value error, ')}.", hint
    )


def _with_figure(content: Content, layout: LayoutName, language: str) -> Content:
    """Give a layout the figure it is built around: converted if possible, else a placeholder."""
    sample = placeholder_content(layout, language)
    figures = {
        "chart": content.chart or (content.table and as_chart(content.table)) or sample.chart,
        "table": content.table or (content.chart and as_table(content.chart)) or sample.table,
        "latex": content.latex or sample.latex,
        "code": content.code or sample.code,
        "code_language": content.code_language if content.code else sample.code_language,
    }
    return content.model_copy(update=figures)


def set_layout(deck: Deck, params: SetLayout) -> Deck:
    slide = deck.slide(params.slide_id)
    content = _with_figure(_content_of(slide, {}), params.layout, deck.language)
    return deck.with_slide(lay_out(slide, params.layout, content, deck.theme.fonts))


def set_content(deck: Deck, params: SetContent) -> Deck:
    slide = deck.slide(params.slide_id)
    changes = {name: getattr(params.content, name) for name in params.content.model_fields_set}
    if changes.keys() & {"points", "items"}:
        # They are two forms of the slide's body, so either replaces both.
        changes = {"points": [], "items": []} | changes
    content = _content_of(slide, changes)
    slide = rewrite(slide, params.layout or slide.layout, content, deck.theme.fonts)
    return deck.with_slide(slide.model_copy(update={"status": "ready", "plan": ""}))


def get_content(deck: Deck, params: OneSlide) -> Json:
    slide = deck.slide(params.slide_id)
    content = read_content(slide).model_dump(mode="json", exclude_defaults=True)
    return {"layout": slide.layout, "content": content, "notes": slide.notes}


def list_slides(deck: Deck, _: NoParams) -> Json:
    return {
        "slides": [{"id": s.id, **get_content(deck, OneSlide(slide_id=s.id))} for s in deck.slides]
    }


def add_element(deck: Deck, params: AddElement) -> Deck:
    slide = deck.slide(params.slide_id)
    limits.SLIDE_ELEMENTS.check(len(slide.elements) + 1)
    _require_free(params.id, [element.id for element in slide.elements])
    fields = placeholder_element(params.type, deck.language)
    # Each new element lands a little off the last, so that it does not hide it.
    nudge = 16 * (sum(element.slot is None for element in slide.elements) % 6)
    fields["x"] = (WIDTH - fields["width"]) // 2 + nudge
    fields["y"] = (HEIGHT - fields["height"]) // 2 + nudge
    if slide.background == "cover" and params.type in ("text", "latex", "line"):
        fields["color"] = "onCover"
    try:
        element = _ELEMENT.validate_python(
            fields | params.properties | {"id": params.id, "type": params.type}
        )
    except ValidationError as error:
        raise _refusal("element", error, "Correct it in `properties`.") from None
    slide = slide.model_copy(update={"elements": [*slide.elements, element]})
    return deck.with_slide(settle_slide(slide, deck.theme.fonts))


def set_theme(deck: Deck, params: SetTheme) -> Deck:
    return deck.model_copy(update={"theme": THEMES[params.name]}).settled()


def list_themes(_deck: Deck, _: NoParams) -> Json:
    themes = [
        {"name": name, "description": MOODS[name], "theme": theme.json_value()}
        for name, theme in THEMES.items()
    ]
    return {"themes": themes}


def list_layouts(deck: Deck, params: ListLayouts) -> Json:
    def sample(name: LayoutName) -> Json:
        content = placeholder_content(name, params.language or deck.language)
        return lay_out(Slide(id=name), name, content, deck.theme.fonts).json_value()

    layouts = [
        {
            "name": name,
            "description": it.description,
            "fields": list(it.fields),
            "sample": sample(name),
        }
        for name, it in LAYOUTS.items()
    ]
    return {"layouts": layouts}


OPERATIONS: dict[str, Operation[Deck]] = {
    "slideCount": Operation("Count the slides.", NoParams, lambda deck, _: len(deck.slides)),
    "listSlides": Operation(
        "Read every slide's id, layout, content and notes.", NoParams, list_slides
    ),
    "getContent": Operation("Read one slide's layout, content and notes.", OneSlide, get_content),
    "setContent": Operation("Change what a slide says, and lay it out.", SetContent, set_content),
    "addSlide": Operation("Add a slide from a layout and its content.", AddSlide, add_slide),
    "setLayout": Operation("Arrange a slide's content in a layout.", SetLayout, set_layout),
    "addElement": Operation("Put one more element on top of a slide.", AddElement, add_element),
    "setTheme": Operation("Restyle the deck with a built-in theme.", SetTheme, set_theme),
    "listThemes": Operation("List the built-in themes.", NoParams, list_themes),
    "listLayouts": Operation("List the layouts, each with a sample.", ListLayouts, list_layouts),
}
