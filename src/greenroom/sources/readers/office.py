"""What Word and PowerPoint share: runs of text, tables and pictures in XML."""

from collections.abc import Iterable, Iterator
from typing import Any

from greenroom.sources.readers.equations import latex, tag
from greenroom.sources.readers.pictures import Album

Element = Any

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# A second copy for older programs, tracked deletions, and guides to pronunciation.
UNSHOWN = {"Fallback", "del", "moveFrom", "rt", "pPr", "rPr"}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PLAIN = "0123456789+-−=()"
_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "_": "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"}


def shown(element: Element, *names: str) -> Iterator[Element]:
    """The outermost elements within it that have one of these names."""
    for child in element.iterchildren("*"):
        if tag(child) in names:
            yield child
        elif tag(child) not in UNSHOWN:
            yield from shown(child, *names)


def text_of(element: Element) -> str:
    """Equations become `$LaTeX$`."""
    match tag(element):
        case "t":
            return element.text or ""
        case "oMath":
            return f"${latex(element)}$"
        case name if name in _SIGNS:
            return _SIGNS[name]
        case name if name in UNSHOWN:
            return ""
        case "txbxContent":
            return "".join(f"\n{text_of(child)}" for child in element.iterchildren("*")) + "\n"
    text = "".join(map(text_of, element.iterchildren("*")))
    return _scripted(text, _script(element)) if tag(element) == "r" else text


def table_text(table: Element) -> str:
    """Of a whole table, or one row."""
    rows = [table] if tag(table) == "tr" else shown(table, "tr")
    return grid_text([_cell_text(cell) for cell in shown(row, "tc")] for row in rows)


def grid_text(rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows if any(cells))


def pictures_in(element: Element, part: Any, album: Album) -> Iterator[str | None]:
    for image in shown(element, "blip", "imagedata"):
        link = part.rels.get(image.get(f"{RELATIONSHIP}embed") or image.get(f"{RELATIONSHIP}id"))
        if link is not None and not link.is_external:
            yield album.keep(link.target_part.blob)


def _cell_text(cell: Element) -> str:
    return " ".join(" ".join(map(text_of, shown(cell, "p"))).split())


def _script(run: Element) -> str:
    if (style := run.find("{*}rPr")) is None:
        return ""
    if (align := style.find("{*}vertAlign")) is not None:
        return {"superscript": "^", "subscript": "_"}.get(align.values()[0], "")
    baseline = style.get("baseline", "0").rstrip("%")
    return "" if not float(baseline) else "_" if baseline.startswith("-") else "^"


def _scripted(text: str, script: str) -> str:
    """Or ten cubed would read as 103."""
    if not script or text.strip() in ("", "st", "nd", "rd", "th"):
        return text
    if set(text) <= set(_PLAIN):
        return text.translate(str.maketrans(_PLAIN, _SCRIPTS[script]))
    return f"{script}{{{text}}}"
