"""Ids and names that code supplies."""

import secrets
from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from greenroom.core import limits
from greenroom.core.ids import derived_id
from greenroom.core.phrase import clip
from greenroom.studio.data.model import is_reserved

_ID_CHARS = 8
_SUFFIX_CHARS = 8


def fresh_id(prefix: str) -> str:
    """Not the next number: that may be a removed field's id, and would bring back its column."""
    return prefix + secrets.token_hex(_ID_CHARS // 2)


def distinct(wanted: str, taken: Collection[str]) -> str:
    """A valid name: `wanted` if it is free, else as in "Name (2)". `wanted` is not blank."""
    name = clip(" ".join(wanted.split()), limits.NAME_CHARS.most)
    if name not in taken and not is_reserved(name):
        return name
    stem = clip(name, limits.NAME_CHARS.most - _SUFFIX_CHARS)
    return next(free for n in count(2) if (free := f"{stem} ({n})") not in taken)


def with_ids(items: Any, prefix: str, complete: Callable[[Any], Any] = lambda item: item) -> Any:
    """Unvalidated JSON, in which each object that lacks an id has one made from its words.

    So a document that is sent twice without ids keeps its columns.
    """
    if not isinstance(items, list):
        return items
    taken = {str(item.get("id")) for item in items if isinstance(item, dict)}

    def identified(item: Any) -> Any:
        if not isinstance(item, dict):
            return item
        if item.get("id") is None:
            words = item.get("name") or item.get("label"), item.get("type")
            ids = (prefix + derived_id(words, n)[:_ID_CHARS] for n in count())
            item = item | {"id": next(each for each in ids if each not in taken)}
            taken.add(item["id"])
        return complete(item)

    return [identified(item) for item in items]


def fields_with_ids(owner: Any) -> Any:
    """The same for the fields of a form or an entity. An option may be only its label."""

    def options(field: Any) -> Any:
        given = field.get("options")
        if not isinstance(given, list) or len(given) > limits.FIELD_OPTIONS.most:
            return field
        labelled = [{"label": each} if isinstance(each, str) else each for each in given]
        return field | {"options": with_ids(labelled, "o")}

    fields = owner.get("fields") if isinstance(owner, dict) else None
    if not isinstance(fields, list) or len(fields) > limits.ENTITY_FIELDS.most:
        return owner
    return owner | {"fields": with_ids(fields, "f", options)}
