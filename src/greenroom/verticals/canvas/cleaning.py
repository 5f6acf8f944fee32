"""The one place where the litter that models leave in their fields is swept up."""

import re
import textwrap
from collections.abc import Iterable

from greenroom.core.wire import storable
from greenroom.verticals.canvas.markup import MATHS

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_BRACKETED = re.compile(r"\\\(\s*(.+?)\s*\\\)|\\\[\s*(.+?)\s*\\\]|\$\$\s*(.+?)\s*\$\$")
_MARKER = re.compile(
    r"^(?:[-*•·–]\s+|[•·]|#+\s+|\d{1,2}[.)]\s+|\d{1,2}、|[:：,]\s*"
    r"|(?:slide|scene|step|point|bullet|card)\s*\d+\s*(?:[:：]|[.–—-]\s)\s*|(?:sub)?title\s*:\s*"
    r"|第\s*[\d一二三四五六七八九十]+\s*[页张步]\s*[:：、]\s*|幻灯片\s*\d+\s*[:：]\s*)+",
    re.IGNORECASE,
)
_FENCE = re.compile(r"\A\s*```[\w+#-]*\n|\n?```\s*\Z")


def _visible(text: str) -> str:
    return _CONTROL.sub("", storable(text))


def _is_bare_formula(text: str) -> bool:
    """LaTeX with no dollar signs and no prose around it."""
    commands = r"\\[a-z]{2,}"
    prose = re.search(r"[^\W\d_]{3}|[$:]", re.sub(commands, " ", text))
    return bool(re.search(commands, text)) and not prose


def clean_line(text: str) -> str:
    """One line of content, keeping paired `**` and `$`."""
    text = " ".join(_visible(text).split())
    text = _BRACKETED.sub(lambda found: f"${found[1] or found[2] or found[3]}$", text)
    text = re.sub(r"`([^`]+)`", r"\1", _MARKER.sub("", text)).rstrip(",，;；、 ")
    if text.count("**") % 2 or re.fullmatch(r"\*\*[^*]*\*\*", text):
        text = _MARKER.sub("", text.replace("**", ""))
    if re.fullmatch(r'"[^"]*"', text):
        text = text[1:-1]
    return f"${text}$" if _is_bare_formula(text) and MATHS.fullmatch(f"${text}$") else text


def clean_heading(text: str) -> str:
    return clean_line(text.replace("**", "")).rstrip(":：")


def clean_titles(titles: Iterable[str]) -> list[str]:
    """Without a label that they all begin with, as in "Tides: the Moon", "Tides: the Sun"."""
    cleaned = list(map(clean_heading, titles))
    halves = [re.split(r": |：| [-–—] ", title, maxsplit=1) for title in cleaned]
    shared = len(halves) > 2 and len({parts[0] for parts in halves}) == 1
    return [parts[-1] for parts in halves] if shared else cleaned


def clean_points(points: Iterable[str]) -> list[str]:
    """Without blanks and repeats; several lines crammed into one point become several points."""
    lines = (clean_line(line) for point in points for line in _visible(point).split("\n"))
    return list(dict.fromkeys(line for line in lines if any(map(str.isalnum, line))))


def clean_notes(text: str) -> str:
    return "\n".join(clean_points([text.replace("**", "")]))


def clean_latex(latex: str) -> str:
    latex = " ".join(_visible(latex).split()).strip("$ ")
    if "\\begin" not in latex:
        latex = re.sub(r"\\\\(?=[a-zA-Z()\[\]])", r"\\", latex)
    return re.sub(r"^\\[(\[]\s*|\s*\\[)\]]$", "", latex)


def clean_code(code: str) -> str:
    return textwrap.dedent(_FENCE.sub("", _visible(code))).strip("\n")


def echoes(text: str, title: str) -> bool:
    return re.sub(r"\W", "", text).casefold() == re.sub(r"\W", "", title).casefold()
