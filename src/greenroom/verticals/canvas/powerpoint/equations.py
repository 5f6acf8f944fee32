"""LaTeX as Office's own equations."""

from typing import Any
from xml.etree import ElementTree

import mathml_to_omml
from lxml import etree

from greenroom.verticals.canvas import maths
from greenroom.verticals.canvas.powerpoint.page import printable

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
DRAWING_2010 = "http://schemas.microsoft.com/office/drawing/2010/main"
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_M = f"{{{MATH}}}"
# Marks that the converter sets above a letter as limits, and the accents that Office wants.
_ACCENTS = {
    "^": "\u0302",
    "~": "\u0303",
    "˙": "\u0307",
    "¨": "\u0308",
    "→": "\u20d7",
    "¯": "\u0305",
}


def equation(latex: str, *, display: bool) -> Any | None:
    """An `a14:m` to put in a paragraph, or None if the formula is malformed."""
    tree = maths.parse(printable(latex))
    if tree is None:
        return None
    omml = mathml_to_omml.convert(ElementTree.tostring(tree, encoding="unicode"))
    if display:
        omml = f"<m:oMathPara>{omml}</m:oMathPara>"
    root = etree.fromstring(f'<a14:m xmlns:a14="{DRAWING_2010}" xmlns:m="{MATH}">{omml}</a14:m>')
    _complete_roots(root)
    _mend_accents(root)
    return root


def _complete_roots(root: Any) -> None:
    """A square root needs a degree that is empty and hidden."""
    for radical in root.iter(_M + "rad"):
        if radical.find(_M + "deg") is None:
            properties = etree.Element(_M + "radPr")
            etree.SubElement(properties, _M + "degHide", {_M + "val": "1"})
            radical[:] = [properties, etree.Element(_M + "deg"), radical.find(_M + "e")]


def _mend_accents(root: Any) -> None:
    for node in list(root.iter(_M + "limUpp", _M + "groupChr")):
        sign = node.find(f"{_M}groupChrPr/{_M}chr")
        mark = node.findtext(f"{_M}lim//{_M}t") if sign is None else sign.get(_M + "val")
        if mark in _ACCENTS:
            properties = etree.Element(_M + "accPr")
            etree.SubElement(properties, _M + "chr", {_M + "val": _ACCENTS[mark]})
            node.tag, node[:] = _M + "acc", [properties, node.find(_M + "e")]


def offer_both(typeset: Any, fallback: Any, *, office_only: bool) -> None:
    """Put two versions of a shape in the place of the first, for programs to choose from.

    LibreOffice takes any choice that requires the prefix `a14`, and then drops inline equations
    and draws the others in black. Under another prefix for the same namespace it falls back.
    """
    prefix = "eq" if office_only else "a14"
    both = etree.Element(f"{{{_COMPATIBILITY}}}AlternateContent", nsmap={"mc": _COMPATIBILITY})
    typeset.addprevious(both)
    choice = etree.SubElement(
        both, f"{{{_COMPATIBILITY}}}Choice", Requires=prefix, nsmap={prefix: DRAWING_2010}
    )
    choice.append(typeset)
    etree.SubElement(both, f"{{{_COMPATIBILITY}}}Fallback").append(fallback)
