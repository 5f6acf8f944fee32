"""The one place where the litter that models leave in their fields is swept up."""

import re
import textwrap
from collections.abc import Iterable

from greenroom.core.wire import storable
from greenroom.verticals.canvas.labels import unlabelled, unlabelled_groups
from greenroom.verticals.canvas.markup import MATHS, has_stray_mark, unbolded

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_BRACKETED = re.compile(r"\\\(\s*(.+?)\s*\\\)|\\\[\s*(.+?)\s*\\\]|\$\$\s*(.+?)\s*\$\$")
_FIELD_NAME = re.compile(
    r"^(?:[-*•] )?(?:#+ (?!of ))?(?:(?:slide|scene) ?\d+ ?(?:[:：]|[.–—-] )|(?:sub)?title ?:"
    r"|第 ?[\d一二三四五六七八九十]+ ?[页张] ?[:：、]|幻灯片 ?\d+ ?[:：]) ?|^#+ (?!of )",
    re.IGNORECASE,
)
_STRAY_PUNCTUATION = re.compile(r"^(?:[:,](?: |$|(?=[^\W\d]))|： ?)")
_FENCE = re.compile(r"\A\s*```[\w+#-]*\n|\n?```\s*\Z")


def _visible(text: str) -> str:
    return _CONTROL.sub("", storable(text))


def _is_bare_formula(text: str) -> bool:
    """LaTeX with no dollar signs and no prose around it."""
    commands = r"\\[a-z]{2,}"
    prose = re.search(r"[^\W\d_]{3}|[$:]", re.sub(commands, " ", text))
    return bool(re.search(commands, text)) and not prose


def clean_literal(text: str) -> str:
    """One line with all its punctuation, keeping paired `**` and `$`."""
    text = " ".join(_visible(text).split())
    text = _BRACKETED.sub(lambda found: f"${found[1] or found[2] or found[3]}$", text)
    text = re.sub(r"`([^`]+)`", r"\1", text)
    if text.strip("*") and (has_stray_mark(text) or re.fullmatch(r"\*\*[^*]*\*\*", text)):
        text = unbolded(text).strip()
    return f"${text}$" if _is_bare_formula(text) and MATHS.fullmatch(f"${text}$") else text


def clean_text(text: str) -> str:
    """The same, without the commas and quotes around it. Whatever it begins with is content."""
    text = _STRAY_PUNCTUATION.sub("", " ".join(_visible(text).split())).rstrip(",，;；、 ")
    text = clean_literal(text)
    return clean_literal(text[1:-1]) if re.fullmatch(r'"[^"]*"', text) else text


def clean_line(text: str) -> str:
    """One line of a slide, also without the name of its field, such as "Slide 1:"."""
    return clean_text(_FIELD_NAME.sub("", clean_text(text)))


def clean_heading(text: str) -> str:
    return clean_line(unbolded(text)).rstrip(":：")


def clean_titles(titles: Iterable[str]) -> list[str]:
    """Without a label that they all begin with, as in "Tides: the Moon", "Tides: the Sun"."""
    cleaned = list(map(clean_heading, unlabelled(titles)))
    halves = [re.split(r": |：| [-–—] ", title, maxsplit=1) for title in cleaned]
    shared = len(halves) > 2 and len({parts[0] for parts in halves}) == 1
    return [parts[-1] for parts in halves] if shared else cleaned


def clean_points(points: Iterable[str]) -> list[str]:
    """Without blanks and repeats; several lines crammed into one point become several points."""
    groups = unlabelled_groups([_visible(point).split("\n") for point in points])
    return _distinct(clean_line(line) for group in groups for line in group)


def clean_notes(text: str) -> str:
    return "\n".join(_distinct(map(clean_text, unbolded(_visible(text)).split("\n"))))


def _distinct(lines: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(line for line in lines if any(map(str.isalnum, line))))


def clean_latex(latex: str) -> str:
    latex = " ".join(_visible(latex).split()).strip("$ ")
    if "\\begin" not in latex:
        latex = re.sub(r"\\\\(?=[a-zA-Z()\[\]])", r"\\", latex)
    return re.sub(r"^\\[(\[]\s*|\s*\\[)\]]$", "", latex)


def clean_code(code: str) -> str:
    return textwrap.dedent(_FENCE.sub("", _visible(code))).strip("\n")


def echoes(text: str, title: str) -> bool:
    return re.sub(r"\W", "", text).casefold() == re.sub(r"\W", "", title).casefold()
