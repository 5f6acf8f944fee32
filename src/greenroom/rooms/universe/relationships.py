"""Reads one of a file's `relationships`."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from greenroom.core import limits
from greenroom.core.phrase import clip
from greenroom.rooms.relations import rules
from greenroom.rooms.universe.fields import Fields, Reader, entries
from greenroom.rooms.universe.records import PERSON_IDS, Relationship
from greenroom.rooms.yaml_nodes import Value, invalid

RELATIONSHIP_KEYS = "from to type weight mutable dimensions metadata"
DIMENSION_KEYS = "type value confidence"


def read_relationship(read: Reader, value: Value, ids: Collection[str]) -> Relationship | None:
    """`ids` are the cast's, in lower case."""
    fields = read.fields(value, RELATIONSHIP_KEYS)
    for end in ("from", "to"):
        agent_id = read.text(fields, end)
        if agent_id.lower() not in ids and agent_id.lower() not in PERSON_IDS:
            message = f"the relationship's `{end}` is “{clip(agent_id, 50)}”, no agent's id."
            raise invalid(fields.get(end, value).line, message, _advice(agent_id, ids))
    source, target = read.text(fields, "from").lower(), read.text(fields, "to").lower()
    if source == target:
        read.ignore(value, f"this relates “{source}” to itself")
        return None
    kind, dimensions = _name(read, fields.get("type")), _dimensions(read, fields)
    weight = read.number(fields.get("weight"), "`weight`")
    if weight is not None and (dimensions or rules.type_of(kind) in rules.STARTING):
        rival = "`dimensions`" if dimensions else f"the type `{kind}`, which has its own values"
        read.ignore(fields["weight"], f"`weight` has no effect beside {rival}")
    mutable = read.flag(fields, "mutable", default=True)
    return Relationship(source, target, kind, weight, mutable, dimensions)


def _advice(written: str, ids: Collection[str]) -> str:
    if like := get_close_matches(clip(written, limits.NAME_CHARS.most).lower(), ids, n=1):
        return f"Did you mean “{like[0]}”?"
    return f"The ids are: {clip(', '.join(sorted(ids)), 200)}"


def _dimensions(read: Reader, fields: Fields) -> dict[str, tuple[float, float | None]]:
    dimensions: dict[str, tuple[float, float | None]] = {}
    for given in _given(read, fields):
        if len(dimensions) == limits.EDGE_DIMENSIONS.most:
            read.warn(given["value"], f"{limits.EDGE_DIMENSIONS} The rest were ignored.")
            break
        name, value = _name(read, given["type"]), read.number(given["value"], "a dimension", -1)
        if name and value is not None:
            dimensions[name] = value, read.number(given.get("confidence"), "`confidence`")
    return dimensions


def _given(read: Reader, fields: Fields) -> Iterator[Fields]:
    """Each dimension in its long form, in which `trust: 0.5` is `{type: trust, value: 0.5}`."""
    for entry in entries(fields, "dimensions"):
        keys = {(key.text or "").lower() for key, _ in entry.pairs()}
        if entry.is_mapping and "type" not in keys:
            yield from ({"type": name, "value": value} for name, value in entry.pairs())
        elif keys and (given := read.fields(entry, DIMENSION_KEYS)).keys() >= {"type", "value"}:
            yield given
        else:
            read.ignore(entry, "a dimension should be written like `trust: 0.5`")


def _name(read: Reader, value: Value | None) -> str:
    if value is None:
        return ""
    if value.text is None:
        read.ignore(value, "`type` should be text")
    elif len(value.text) > limits.NAME_CHARS.most:
        read.warn(value, f"{limits.NAME_CHARS} This one was cut short.")
    return clip(value.text or "", limits.NAME_CHARS.most)
