"""Between runs and the two marks that content may hold: `**bold**` and `$maths$`."""

import re

from greenroom.verticals.canvas.elements import Paragraph, Run
from greenroom.verticals.canvas.maths import readable

# The dollar signs of a formula hug it, and no digit follows the second: "$5 or $6" is prose.
_PRICE = r"[\d.,]+ [^\W\d]{2,} "
MATHS = re.compile(rf"(?<![\\$])\$(?!{_PRICE})([^\s$](?:[^$\n]*[^\s$\\])?)\$(?![\d$])")
_LEFT, _RIGHT = r"[A-Za-z\d)\]]", r"-?[A-Za-z\d(]"
# Between operands `**` is a power, unless it sets part of a word in bold: `CO**2**`.
_POWER = (
    rf"(?<={_LEFT})\*\*(?={_RIGHT})(?![A-Za-z]{{3,}}\*\*|[A-Za-z\d]+\*\*(?!{_RIGHT}))"
    rf"|(?<={_LEFT} )\*\*(?= {_RIGHT})"
)
_BOLD = re.compile(rf"(?!{_POWER})\*\*(?=\S)(.+?)(?<=\S)(?!(?<={_LEFT})\*\*\d)\*\*")
_MARK = re.compile(rf"(?!{_POWER})\*\*")


def unbolded(markup: str) -> str:
    """Without the marks of bold, paired or not. A power such as `2**3` stays."""
    return _MARK.sub("", _BOLD.sub(r"\1", markup))


def has_stray_mark(markup: str) -> bool:
    return bool(_MARK.search(_BOLD.sub(r"\1", markup)))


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
