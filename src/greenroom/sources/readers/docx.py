"""Word documents."""

import re
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from greenroom.sources.readers.equations import tag
from greenroom.sources.readers.office import Element, pictures_in, shown, table_text, text_of
from greenroom.sources.readers.paging import Paged, Pager
from greenroom.sources.readers.pictures import Album

_BODY_LEVEL = 9
_HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
_WORD_BREAK = ".//" + qn("w:lastRenderedPageBreak")
_PAGE_BREAK = f".//{qn('w:br')}[@{qn('w:type')}='page']"


def read(path: Path, most: int) -> Paged:
    """Word notes where its pages broke when it saved the file. Other programs do not."""
    document, album = docx.Document(str(path)), Album(path.parent)
    body, title = document.element.body, ""
    styles, notes = _styles(document), _notes(document)
    with Pager(most, flowing=body.find(_WORD_BREAK) is None) as pager:
        for block in _blocks(body):
            style, level = styles.get(_setting(block, "pStyle"), ("", None))
            title = title or (text_of(block) if style == "title" else "")
            _write(pager, block, _level(block, level), listed=style.startswith("list"))
            for mark in shown(block, "footnoteReference", "endnoteReference"):
                pager.paragraph(notes.get((tag(mark), mark.get(qn("w:id"))), ""))
            for picture in pictures_in(block, document.part, album):
                pager.picture(picture)
            if block.find(_PAGE_BREAK) is not None:
                pager.turn()
    return album.without_logos(pager.paged(title or document.core_properties.title))


def _blocks(body: Element) -> Iterator[Element]:
    """Paragraphs and tables; or the rows of a table that runs over several pages."""
    for block in shown(body, "p", "tbl"):
        yield from shown(block, "tr") if tag(block) == "tbl" and _turns(block) else [block]


def _turns(element: Element) -> bool:
    return element.find(_WORD_BREAK) is not None


def _write(pager: Pager, block: Element, level: int | None, *, listed: bool) -> None:
    if tag(block) == "p" and not level:
        _write_prose(pager, block, listed or block.find("{*}pPr/{*}numPr") is not None)
        return
    if _turns(block):
        pager.turn()
    if level:
        pager.heading(text_of(block), level)
    else:
        pager.paragraph(table_text(block))


def _write_prose(pager: Pager, paragraph: Element, listed: bool) -> None:
    pieces = [""]
    for run in paragraph.iterchildren("*"):
        pieces += [""] * _turns(run)
        pieces[-1] += text_of(run)
    for index, piece in enumerate(pieces):
        if index:
            pager.turn()
        if piece.strip():
            pager.paragraph("- " * listed + piece)
            listed = False


def _setting(element: Element, name: str) -> str:
    found = element.find(f"{{*}}pPr/{{*}}{name}")
    return "" if found is None else str(found.get(qn("w:val"), ""))


def _level(element: Element, inherited: int | None) -> int | None:
    if not (outline := _setting(element, "outlineLvl")):
        return inherited
    return None if int(outline) >= _BODY_LEVEL else int(outline) + 1


def _styles(document: Document) -> dict[str, tuple[str, int | None]]:
    """By id: the name, which is English in every edition of Word, and a heading's level."""
    styles: dict[str, tuple[str, int | None]] = {}
    for style in document.styles.element.iterchildren(qn("w:style")):
        name = (style.name_val or "").lower()
        named = _HEADING.fullmatch(name)
        level = int(named[1]) if named else styles.get(style.basedOn_val, ("", None))[1]
        styles[style.styleId] = name, _level(style, level)
    return styles


def _notes(document: Document) -> dict[tuple[str, str], str]:
    """Footnotes and endnotes, by the name and id of the marks that refer to them."""
    return {
        (f"{tag(note)}Reference", note.get(qn("w:id"))): " ".join(map(text_of, note)).strip()
        for link in document.part.rels.values()
        if link.reltype.endswith(("/footnotes", "/endnotes"))
        for note in shown(parse_xml(link.target_part.blob), "footnote", "endnote")
    }
