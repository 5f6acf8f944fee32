"""What differs between two JSON values, or two pages, in terms that a person can follow."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from itertools import islice
from typing import Any, Literal

from greenroom.core.phrase import clip
from greenroom.core.wire import Json
from greenroom.studio.data.model import Strict

NAMING_KEYS = ("title", "label", "name", "question", "text")
NAME_CHARS, VALUE_CHARS, LINE_CHARS = 60, 2000, 400
# Matching takes quadratic time at worst; longer lists are compared place by place.
MOST_MATCHED = 3000


class Crumb(Strict):
    """One step from the top of a document towards what changed."""

    text: str
    item: bool = False
    """It names an item of a list, rather than a key."""


class Difference(Strict):
    kind: Literal["added", "removed", "changed", "moved"]
    path: list[Crumb]
    before: str | None = None
    """For what moved, its place from 1."""
    after: str | None = None


def between(old: Any, new: Any, path: Sequence[Crumb] = ()) -> Iterator[Difference]:
    if old == new or (_empty(old) and _empty(new)):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in dict.fromkeys([*new, *old]):
            yield from between(old.get(key), new.get(key), [*path, Crumb(text=key)])
    elif isinstance(old, list) and isinstance(new, list):
        compare = _by_id if _identified(old) and _identified(new) else _by_content
        yield from compare(old, new, path)
    elif _empty(old):
        yield Difference(kind="added", path=list(path), after=_shown(new))
    elif _empty(new):
        yield Difference(kind="removed", path=list(path), before=_shown(old))
    else:
        yield Difference(kind="changed", path=list(path), before=_shown(old), after=_shown(new))


def lines_between(old: str, new: str) -> Iterator[str]:
    """A unified diff without its two header lines."""
    before, after = old.splitlines(), new.splitlines()
    if min(len(before), len(after)) > MOST_MATCHED:
        start = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
        before, after = (lines[start : start + MOST_MATCHED] for lines in (before, after))
    for line in islice(unified_diff(before, after, lineterm="", n=2), 2, None):
        yield line if len(line) <= LINE_CHARS else line[:LINE_CHARS] + "…"


def _by_id(old: list[Json], new: list[Json], path: Sequence[Crumb]) -> Iterator[Difference]:
    was, now = ({item["id"]: place for place, item in enumerate(items)} for items in (old, new))
    kept = [key for key in was if key in now], [key for key in now if key in was]
    still = {key for tag, a, b, *_ in _edits(*kept) if tag == "equal" for key in kept[0][a:b]}
    for key, place in now.items():
        here = [*path, _crumb(new[place], place)]
        if key not in was:
            yield Difference(kind="added", path=here)
            continue
        if key not in still:
            yield Difference(
                kind="moved", path=here, before=f"{was[key] + 1}", after=f"{place + 1}"
            )
        yield from between(old[was[key]], new[place], here)
    for key, place in was.items():
        if key not in now:
            yield Difference(kind="removed", path=[*path, _crumb(old[place], place)])


def _by_content(old: list[Any], new: list[Any], path: Sequence[Crumb]) -> Iterator[Difference]:
    texts = ([json.dumps(item, sort_keys=True) for item in items] for items in (old, new))
    for tag, a, a_end, b, b_end in _edits(*texts):
        for step in range(0 if tag == "equal" else max(a_end - a, b_end - b)):
            before = old[a + step] if a + step < a_end else None
            after = new[b + step] if b + step < b_end else None
            number = (a if after is None else b) + step + 1
            yield from between(before, after, [*path, Crumb(text=f"#{number}", item=True)])


def _edits(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    if old == new or min(len(old), len(new)) > MOST_MATCHED:
        return [("equal" if old == new else "replace", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, old, new).get_opcodes()


def _identified(items: list[Any]) -> bool:
    ids = [item.get("id") if isinstance(item, dict) else None for item in items]
    return all(isinstance(each, str) for each in ids) and len(set(ids)) == len(ids)


def _crumb(item: Json, place: int) -> Crumb:
    return Crumb(text=clip(next(_names(item), f"#{place + 1}"), NAME_CHARS), item=True)


def _names(value: object) -> Iterator[str]:
    """Its own, and then those of what is inside it, as a slide has its title in an element."""
    if isinstance(value, dict):
        own = (value.get(key) for key in NAMING_KEYS)
        yield from (name for name in own if isinstance(name, str) and name.strip())
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _names(inner)


def _empty(value: object) -> bool:
    return value is None or value in ("", [], {})


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else " · ".join(_names(value))
    text = text or json.dumps(value, ensure_ascii=False)
    return text if len(text) <= VALUE_CHARS else text[:VALUE_CHARS] + "…"
