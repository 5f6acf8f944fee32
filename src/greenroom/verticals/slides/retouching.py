"""Edits narrow enough for a small model.

Asked to rewrite a whole slide, such a model copies it, or changes what it should have left. So
the request's own words pick one thing for it to write, and code keeps the rest.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from greenroom.sources.index import terms
from greenroom.verticals.canvas.cleaning import clean_heading, clean_line, clean_notes, clean_points
from greenroom.verticals.canvas.content import as_points
from greenroom.verticals.canvas.drafts import Entry, one_of, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.canvas.markup import unbolded
from greenroom.verticals.canvas.motifs import motif_for
from greenroom.verticals.canvas.slide import Content, Item

_BODY = r"\b(points?|bullets?|cards?|steps?|items?)\b|要点|一点|一条|一步"
_FIGURE = r"chart|graph|series|table|\brows?\b|column|code|formula|equation|图表|表格|代码|公式"


@dataclass(frozen=True)
class Retouch:
    asks: str
    key: str
    """The one key to fill. Its name steers a small model more than the prompt does."""
    kind: Any
    changes: Callable[[Any, Content], dict[str, Any]]
    """From the model's answer and the newest content: new fields of the content, or `notes`."""
    shown: str = ""
    """What the model reads, if not the whole slide."""


def _item(entry: Entry) -> Item:
    return Item(heading=clean_heading(entry.heading), text=clean_line(entry.short_sentence))


def _line(field: str, clean: Callable[[str], str]) -> Retouch:
    return Retouch(
        f"Give the new {field}.", f"new_{field}", str, lambda text, _: {field: clean(text)}
    )


def _picture() -> Retouch:
    def changes(subject: str, now: Content) -> dict[str, Any]:
        return {"emoji": motif_for(subject) or now.emoji}

    return Retouch("Say in one word what the picture should show.", "one_word", str, changes)


def _addition(content: Content) -> Retouch:
    if content.items:
        asks = "Give one new entry: a 2-word heading and a short sentence."
        return Retouch(
            asks, "new_entry", Entry, lambda new, now: {"items": [*now.items, _item(new)]}
        )

    def changes(point: str, now: Content) -> dict[str, Any]:
        return {"points": list(dict.fromkeys([*now.points, *clean_points([point])]))}

    return Retouch("Give one new point of under 15 words.", "new_short_point", str, changes)


def _meant(points: list[str], instruction: str) -> list[str]:
    """The points that a request may mean: by their place, else by the words that it quotes."""
    places = {"first|第一": 0, "second|第二": 1, "third|第三": 2, "fourth|第四": 3, "last|最后": -1}
    for cue, place in places.items():
        if place < len(points) and re.search(cue, instruction, re.IGNORECASE):
            return [points[place]]
    said = terms(instruction) - terms("remove delete drop the point bullet card step about on")
    shared = [len(said & terms(point)) for point in points]
    return [point for point, count in zip(points, shared, strict=True) if count == max(shared)]


def _removal(content: Content, instruction: str) -> Retouch:
    def changes(point: str, now: Content) -> dict[str, Any]:
        return {
            "points": [old for old in now.points if old != point],
            "items": [old for old in now.items if as_points(Content(items=[old])) != [point]],
        }

    return Retouch(
        "Say which point to remove.",
        "remove",
        one_of(*_meant(as_points(content), instruction)),
        changes,
    )


def _rewording(content: Content, instruction: str, *, shorter: bool) -> Retouch:
    count = len(content.items or content.points)
    asks = "Say each in under 7 words." if shorter else "Write new wording, under 15 words each."
    wish = re.findall(r"[a-z]+", instruction.lower())[:8]
    key = "very_short_phrases" if shorter else "_".join(["points_rewritten", *wish])

    def changes(lines: list[str], now: Content) -> dict[str, Any]:
        if not content.items:
            return {"points": clean_points(lines)}
        pairs = zip(content.items, unlabelled(lines), strict=True)
        return {"items": [_reworded(item, line) for item, line in pairs]}

    shown = unbolded("\n".join(as_points(content)))
    return Retouch(asks, key, several(str, count, count), changes, shown)


def _reworded(item: Item, line: str) -> Item:
    text = clean_heading(line).removeprefix(f"{item.heading}: ")
    return Item(heading=item.heading, text=text.replace("; ", "\n") if "\n" in item.text else text)


def retouch_for(instruction: str, content: Content) -> Retouch | None:
    """None if the request needs the whole slide written again."""

    def says(cue: str) -> bool:
        return bool(re.search(cue, instruction, re.IGNORECASE))

    has_figure = content.chart or content.table or content.latex or content.code
    if says(r"subtitle|副标题"):
        return _line("subtitle", clean_line)
    if says(r"\b(title|headline|rename)\b|标题") and not says(_BODY):
        return _line("title", clean_heading)
    if says(r"\bnotes\b|speaker note|备注|讲稿"):
        return _line("notes", clean_notes)
    if says(r"picture|image|illustration|emoji|icon|图片|插图|图标") and content.emoji:
        return _picture()
    if not as_points(content) or (has_figure and (says(_FIGURE) or not says(_BODY))):
        return None
    if says(r"\badd (an?|one|another|something)\b|\b(mention|include)\b|添加|增加|补充|加一"):
        return _addition(content)
    if says(r"\b(remove|delete|drop)\b|删|去掉") and says(_BODY):
        return _removal(content, instruction)
    return _rewording(
        content, instruction, shorter=says(r"short|concise|brief|fewer words|less text|wordy|简|短")
    )
