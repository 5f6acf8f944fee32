"""Reads one Markdown persona. Nothing in it grants a tool or chooses a model."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from greenroom.agents.skills import FRONT_MATTER
from greenroom.core.errors import GreenroomError
from greenroom.core.phrase import clip
from greenroom.rooms import yaml_nodes
from greenroom.rooms.casts.naming import COLORS, NAME_CHARS
from greenroom.rooms.yaml_text import NEEDS_ESCAPE

Warn = Callable[[str], None]

DESCRIPTION_CHARS, EMOJI_CHARS, MOST_ALIASES = 300, 16, 10
# Keys that decide, in other programs, what an agent runs on and may do.
POWERS = re.compile(r"(allowed|disallowed)?-?tools|model|permission.*|mcp.*|hooks|setup")
LIKE_COLORS = {
    "green": "emerald olive mint",
    "blue": "navy sky azure",
    "orange": "coral",
    "purple": "violet lavender",
    "pink": "magenta fuchsia rose",
    "cyan": "teal turquoise aqua",
    "yellow": "gold amber",
    "red": "crimson maroon",
    "gray": "grey slate silver black white",
}
_PAIR = re.compile(r"^[ \t]*([A-Za-z][\w-]*)[ \t]*[:：](.*)", re.MULTILINE)
_FENCED = re.compile(r"^(```|~~~).*?(?:^\1|\Z)", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+(.+)|^(.+)\n=+$", re.MULTILINE)


@dataclass(frozen=True)
class Sheet:
    """Whatever the file does not say is empty."""

    name: str
    heading: str
    title: str
    department: str
    description: str
    aliases: list[str]
    emoji: str
    color: str
    body: str


def read(text: str, warn: Warn) -> Sheet:
    text = text.replace("\xa0", " ")  # Pasted from a web page, it would hide a key or a heading.
    lines = (NEEDS_ESCAPE.sub("", line).rstrip() for line in text.splitlines())
    head, body = _split("\n".join(lines).strip(), warn)
    if powers := sorted(filter(POWERS.fullmatch, head)):
        listed = ", ".join(f"`{clip(key, 50)}`" for key in powers[:10])
        warn(f"{listed} ignored, as a persona grants no tool and chooses no model.")
    emoji, heading = _emoji_and_rest(_heading(body))
    aliases = (clip(each.strip("[]'\" "), NAME_CHARS) for each in _items(head.get("aliases", "")))
    # A subagent's description goes on with examples of when to call it.
    description = re.split(r"\\n|(?:Examples?: ?)?<example>", head.get("description", ""))[0]
    return Sheet(
        name=clip(head.get("name", ""), NAME_CHARS),
        heading=clip(heading, NAME_CHARS),
        title=clip(head.get("title") or head.get("role", ""), NAME_CHARS),
        department=clip(head.get("department", ""), NAME_CHARS),
        description=clip(description or head.get("vibe", ""), DESCRIPTION_CHARS),
        aliases=list(filter(None, aliases))[:MOST_ALIASES],
        emoji=_emoji_and_rest(head.get("emoji") or head.get("avatar", ""))[0] or emoji,
        color=_color(head.get("color") or head.get("colour", ""), warn),
        body=body,
    )


def _split(text: str, warn: Warn) -> tuple[dict[str, str], str]:
    """Front matter and body. What stands between two rules is front matter if it has a key."""
    text = text.removeprefix("---\n---")
    if (found := FRONT_MATTER.fullmatch(text)) and _PAIR.search(found[1]):
        return _front_matter(found[1], warn), found[2].strip()
    opening, _, rest = text.partition("\n\n")
    if opening.startswith("---\n") and _PAIR.match(opening, 4):
        warn("the front matter has no closing `---`, and was read as far as the first empty line.")
        return _front_matter(opening[4:], warn), rest.strip()
    return {}, text.strip()


def _front_matter(text: str, warn: Warn) -> dict[str, str]:
    """Its authors write `color: #fff` and colons in plain text, which YAML loses or refuses."""
    typed = {key.lower(): value.strip().strip("'\"") for key, value in _PAIR.findall(text)[::-1]}
    try:
        root = yaml_nodes.read(text)
    except GreenroomError:
        root = None
    if root is None or not root.is_mapping:
        warn("the front matter is not valid YAML, and was read line by line.")
        return {key: value for key, value in typed.items() if value.strip("|>+-")}
    values = {
        key: value.text or ", ".join(each.text or "" for each in value.items or ())
        for key, value in root.by_key().items()
    }
    return {key: typed[key] for key in ("color", "colour") if key in typed} | values


def _items(text: str) -> list[str]:
    return re.split("[,，、]", text)


def _heading(body: str) -> str:
    """The first, unless it is one of several sections of a text that has no title."""
    headings = _HEADING.findall(_FENCED.sub("", body))
    levels = [len(marks) or 1 for marks, _, _ in headings]
    if not levels or (levels[0] > 1 and min(levels[1:], default=7) <= levels[0]):
        return ""
    return re.sub("[*`]", "", "".join(headings[0][1:])).strip("#_ ")


def _emoji_and_rest(text: str) -> tuple[str, str]:
    parts = {"So", "Sk", "Mn", "Cf", "Cn"}  # Symbols, skin tones, selectors, joiners, new ones.
    others = (n for n, c in enumerate(text) if c.isascii() or unicodedata.category(c) not in parts)
    end = next(others, len(text))
    return text[:end] if end <= EMOJI_CHARS else "", text[end:].strip()


def _color(written: str, warn: Warn) -> str:
    if found := re.match(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b", written):
        digits = found[1] if len(found[1]) == 6 else "".join(2 * each for each in found[1])
        return f"#{digits}"
    # The last word of `metallic-blue` is its colour.
    word = re.split(r"[\s_-]", written.lower())[-1].removeprefix("dark").removeprefix("light")
    like = (name for name, others in LIKE_COLORS.items() if word in others.split())
    if not (color := COLORS.get(next(like, word), "")) and written:
        warn(f"the colour “{clip(written, 50)}” is not known, and another was chosen.")
    return color
