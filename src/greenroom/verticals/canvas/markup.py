"""Between runs and the two marks that content may hold: `**bold**` and `$maths$`."""

import re

from greenroom.verticals.canvas.elements import Paragraph, Run
from greenroom.verticals.canvas.maths import readable

# The dollar signs of a formula hug it, and no digit follows the second: "$5 or $6" is prose.
_PRICE = r"[\d.,]+ [^\W\d]{2,} "
MATHS = re.compile(rf"(?<![\\$])\$(?!{_PRICE})([^\s$](?:[^$\n]*[^\s$\\])?)\$(?![\d$])")
_BOLD = re.compile(r"\*\*(?=\S)(.+?)(?<=\S)\*\*")


def to_runs(markup: str, *, bold: bool = False) -> list[Run]:
    return [
        Run(text=text, bold=bold or bool(strong % 2), math=bool(formula % 2))
        for strong, span in enumerate(_BOLD.split(markup))
        for formula, text in enumerate(MATHS.split(span))
        if text
    ]


def to_markup(paragraph: Paragraph) -> str:
    """Bold is marked only where it sets words apart: all of a heading is bold anyway."""
    plain = all(run.bold for run in paragraph.runs)
    pieces = []
    for run in paragraph.runs:
        text = f"${run.text.strip()}$" if run.math else run.text
        core = text.strip()
        pieces.append(
            text.replace(core, f"**{core}**") if run.bold and core and not plain else text
        )
    return "".join(pieces).replace("****", "")


def to_plain(markup: str) -> str:
    return "".join(readable(run.text) if run.math else run.text for run in to_runs(markup))
