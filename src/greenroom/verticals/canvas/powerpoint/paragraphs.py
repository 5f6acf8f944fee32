"""Rich text as DrawingML paragraphs."""

from typing import Any

from pptx.oxml.ns import qn

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.fitting import indent
from greenroom.verticals.canvas.maths import readable
from greenroom.verticals.canvas.powerpoint.equations import MATH, equation
from greenroom.verticals.canvas.powerpoint.page import Page, centipoints, child, emu, printable

_ALIGN = {"left": "l", "center": "ctr", "right": "r"}


def write(page: Page, body: Any, text: el.TextElement, *, typeset: bool = False) -> None:
    """Replace the paragraphs of a text body. Unless `typeset`, formulas are spelt in Unicode."""
    for old in body.findall(qn("a:p")):
        body.remove(old)
    for index, paragraph in enumerate(text.paragraphs or [el.Paragraph()]):
        node = child(body, "a:p")
        _format(page, node, text, paragraph, first=not index)
        for run in paragraph.runs:
            if not (typeset and run.math and _add_equation(page, node, text, run)):
                _add_run(page, node, text, run)
        _style(page, child(node, "a:endParaRPr"), text, el.Run(text=""))


def _format(page: Page, node: Any, text: el.TextElement, line: el.Paragraph, first: bool) -> None:
    size = text.fitted_size
    hanging = 0 if line.bullet == "none" else -emu(el.LIST_INDENT * size)
    margins = {"marL": emu(indent(line) * size), "indent": hanging, "lvl": line.level}
    properties = child(node, "a:pPr", algn=_ALIGN[text.align], **margins)
    spacing = child(properties, "a:lnSpc")
    if any(run.math for run in line.runs):
        # An exact spacing would clip a fraction. Single spacing is 1.2 em.
        child(spacing, "a:spcPct", val=round(text.line_height / 1.2 * 100) * 1000)
    else:
        child(spacing, "a:spcPts", val=centipoints(size * text.line_height))
    gap = 0 if first else int(text.paragraph_gap * centipoints(size))
    child(child(properties, "a:spcBef"), "a:spcPts", val=gap)
    if line.bullet == "none":
        child(properties, "a:buNone")
        return
    page.color_into(child(properties, "a:buClr"), "accent")
    child(properties, "a:buFont", typeface="Arial")
    if line.bullet == "dot":
        child(properties, "a:buChar", char="•")
    else:
        child(properties, "a:buAutoNum", type="arabicPeriod")


def _add_run(page: Page, node: Any, text: el.TextElement, run: el.Run) -> None:
    words = readable(run.text) if run.math else run.text
    for index, line in enumerate(printable(words).split("\n")):
        if index:
            _style(page, child(child(node, "a:br"), "a:rPr"), text, run)
        piece = child(node, "a:r")
        _style(page, child(piece, "a:rPr"), text, run)
        child(piece, "a:t").text = line


def _add_equation(page: Page, node: Any, text: el.TextElement, run: el.Run) -> bool:
    alone = text.align == "center" and [line.runs for line in text.paragraphs] == [[run]]
    math = equation(run.text, display=alone)
    if math is None:
        return False
    for letters in math.iter(f"{{{MATH}}}t"):
        properties = child(letters.getparent(), "a:rPr", sz=centipoints(text.fitted_size))
        page.color_into(child(properties, "a:solidFill"), run.color or text.color)
        child(properties, "a:latin", typeface="Cambria Math")
        letters.addprevious(properties)
    node.append(math)
    return True


def _style(page: Page, properties: Any, text: el.TextElement, run: el.Run) -> None:
    properties.attrib.update(
        {
            "lang": page.locale,
            "sz": str(centipoints(text.fitted_size)),
            "b": str(int(run.bold)),
            "i": str(int(run.italic or run.math)),
            "u": "sng" if run.underline else "none",
        }
    )
    page.color_into(child(properties, "a:solidFill"), run.color or text.color)
    font = getattr(page.theme.fonts, text.font)
    themed = {"heading": "+mj-lt", "body": "+mn-lt"}
    child(properties, "a:latin", typeface=themed.get(text.font, font.family))
    child(properties, "a:ea", typeface=font.east_asian)
