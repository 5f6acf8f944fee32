"""PowerPoint presentations. A slide is a page."""

from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.oxml import parse_xml

from greenroom.sources.readers.equations import tag
from greenroom.sources.readers.office import (
    RELATIONSHIP,
    Element,
    grid_text,
    pictures_in,
    shown,
    table_text,
    text_of,
)
from greenroom.sources.readers.paging import Paged, Pager
from greenroom.sources.readers.pictures import Album

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "dt", "ftr", "hdr", "sldImg")


def read(path: Path, most: int) -> Paged:
    deck, album = Presentation(str(path)), Album(path.parent)
    sections, title = _sections(deck.element), ""
    with Pager(most, flowing=False) as pager:
        for slide in deck.slides:
            if section := sections.get(str(slide.slide_id)):
                pager.mark(section, 1)
            # python-pptx's own list of shapes skips those that hold equations.
            shapes = list(shown(slide.element, "sp", "graphicFrame"))
            heading = " ".join(_words(each) for each in shapes if _role(each) in _TITLES)
            title = title or heading
            pager.heading(heading, 2 if sections else 1)
            for shape in shapes:
                if _role(shape) not in (*_TITLES, *_FURNITURE):
                    pager.paragraph(_shape_text(shape, slide.part))
            pager.paragraph(_notes(slide))
            for shape in shown(slide.element, "pic"):
                for picture in pictures_in(shape, slide.part, album):
                    pager.picture(picture)
            pager.new_page()
    return album.without_logos(pager.paged(title or deck.core_properties.title))


def _sections(presentation: Element) -> dict[str, str]:
    """Their names, by the id of their first slide."""
    return {
        first.get("id"): section.get("name", "")
        for section in presentation.iter("{*}section")
        if (first := section.find(".//{*}sldId")) is not None
    }


def _role(shape: Element) -> str:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else str(placeholder.get("type", ""))


def _words(element: Element) -> str:
    return "\n".join(filter(str.strip, map(text_of, shown(element, "p"))))


def _shape_text(shape: Element, part: Any) -> str:
    for inner in shown(shape, "tbl", "chart", "relIds"):
        match tag(inner):
            case "tbl":
                return table_text(inner)
            case "chart":
                return _chart_text(_linked(part, inner, "id"))
            case _:  # SmartArt
                return _words(_linked(part, inner, "dm"))
    return _words(shape)


def _linked(part: Any, element: Element, attribute: str) -> Element:
    return parse_xml(part.related_part(element.get(RELATIONSHIP + attribute)).blob)


def _chart_text(chart: Element) -> str:
    """Its titles, then a row of labels and a row for each series."""

    def values(series: Element, *names: str) -> list[str]:
        return [value.text or "" for each in shown(series, *names) for value in shown(each, "v")]

    series = list(shown(chart, "ser"))
    rows = [["", *values(each, "cat", "xVal")] for each in series[:1]]
    rows += [["".join(values(each, "tx")), *values(each, "val", "yVal")] for each in series]
    return f"{_words(chart)}\n{grid_text(rows)}"


def _notes(slide: Any) -> str:
    shapes = shown(slide.notes_slide.element, "sp") if slide.has_notes_slide else ()
    notes = "\n".join(_words(each) for each in shapes if _role(each) not in _FURNITURE).strip()
    return notes and f"Notes: {notes}"
