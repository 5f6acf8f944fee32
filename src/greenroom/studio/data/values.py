"""A field's values, as JSON and as its column stores them. Nothing is coerced: "7" is text."""

import math
import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any

from greenroom.core import limits
from greenroom.core.phrase import clip
from greenroom.core.wire import storable
from greenroom.studio.data.model import SAFE_INTEGER, TEXT_TYPES, DataField, FieldType

LAST_ID = 2**31 - 1
OPTIONS_HINTED = 20

FORMATS = {
    "email": (r"[^@\s]+@[^@\s.]+(?:\.[^@\s.]+)+", "an email address, like name@example.org"),
    "url": (r"(?i)https?://[^\s/?#]+(?:[/?#]\S*)?", "an address, like https://example.org"),
    "phone": (r"(?i)(?=(?:\D*\d){3})[+(\d][-+().\d\s/#*,ext]{2,39}", "a phone number"),
}


class BadValue(ValueError):
    """`complaint` completes "The field …"."""

    def __init__(self, complaint: str, hint: str | None = None, code: str = "invalid_value"):
        super().__init__(complaint)
        self.complaint, self.hint, self.code = complaint, hint, code


def accept(field: DataField, value: Any) -> Any:
    """The stored form of a value that meets all of its field's rules. Empty is null."""
    stored = None if value is None else parse(field.type, value)
    if field.required and is_blank(stored):
        raise BadValue("is required", "Give it a value.", "required")
    if stored in (None, "", []):
        return None
    if field.type in FORMATS and not re.fullmatch(FORMATS[field.type][0], stored.strip()):
        raise BadValue(f"must be {FORMATS[field.type][1]}")
    if field.options:
        known = {option.id: option.label for option in field.options}
        check_options(known, stored if isinstance(stored, list) else [stored])
    _check_bounds(field, stored)
    return stored


def parse(kind: FieldType, value: Any) -> Any:
    """The stored form of any value of this type."""
    return _PARSERS[kind](value)


def to_json(stored: Any) -> Any:
    if isinstance(stored, datetime):
        precision = (
            "auto" if stored.microsecond % 1000 or not stored.microsecond else "milliseconds"
        )
        return stored.isoformat(timespec=precision) + "Z"
    return stored.isoformat() if isinstance(stored, date) else stored


def is_blank(value: Any) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def check_options(labels: dict[str, str], chosen: list[str]) -> None:
    for each in chosen:
        if each not in labels:
            named = [f"{key} ({clip(label, 40)})" for key, label in labels.items()]
            hint = f"Use an option's id: {', '.join(named[:OPTIONS_HINTED])}."
            raise BadValue(f"has no option “{clip(each, 50)}”", hint, "unknown_option")


def bound(field: DataField, limit: float | str | None) -> Any:
    """A `min` or a `max`, ready to compare with. None where it does not suit the type."""
    if field.type in ("date", "datetime"):
        try:
            return parse(field.type, limit)
        except BadValue:
            return None
    if field.type in ("boolean", "choice", "ref") or not isinstance(limit, int | float):
        return None
    return int(limit) if limit == int(limit) else limit


def _check_bounds(field: DataField, stored: Any) -> None:
    unit = " characters" if field.type in TEXT_TYPES else " choices" * (field.type == "multichoice")
    size, verb = (len(stored), "have") if unit else (stored, "be")
    early, late = ("no earlier than", "no later than") if isinstance(stored, date) else ("", "")
    if (least := bound(field, field.min)) is not None and size < least:
        raise BadValue(
            f"must {verb} {early or 'at least'} {to_json(least)}{unit}", code="too_small"
        )
    if (most := bound(field, field.max)) is not None and size > most:
        raise BadValue(f"must {verb} {late or 'at most'} {to_json(most)}{unit}", code="too_large")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise BadValue("must be text", "Send a JSON string.")
    if len(value) > limits.VALUE_CHARS.most:
        raise BadValue("is too long", str(limits.VALUE_CHARS), "over_limit")
    return storable(value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadValue("must be a number", "Send a JSON number, without quotes.")
    if abs(value) > SAFE_INTEGER if isinstance(value, int) else not math.isfinite(value):
        raise BadValue("is out of range", f"Whole numbers go up to {SAFE_INTEGER:,}.")
    return float(value)


def _integer(value: Any) -> int:
    number = _number(value)
    if not number.is_integer():
        raise BadValue("must be a whole number")
    return int(_number(int(number)))


def _ref(value: Any) -> int:
    if type(value) is not int or not 1 <= value <= LAST_ID:
        raise BadValue("must be the id of a row", "Send the `id` that `list` gives, as a number.")
    return value


def _boolean(value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadValue("must be true or false")
    return value


def _date(value: Any) -> date:
    try:
        if (day := date.fromisoformat(value)).isoformat() == value:
            return day
    except (TypeError, ValueError):
        pass
    raise BadValue("must be a date", "Write it like 2026-03-01.")


def _datetime(value: Any) -> datetime:
    try:
        if (moment := datetime.fromisoformat(value)).tzinfo:
            return moment.astimezone(UTC).replace(tzinfo=None)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadValue("must be a time with its offset", "Write it like 2026-03-01T19:30:00+01:00.")


def _choices(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise BadValue("must be a list of option ids")
    if len(set(value)) < len(value):
        raise BadValue("has the same option twice")
    return [_text(each) for each in value]


_PARSERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys((*TEXT_TYPES, "choice"), _text),
    "integer": _integer,
    "number": _number,
    "boolean": _boolean,
    "date": _date,
    "datetime": _datetime,
    "multichoice": _choices,
    "ref": _ref,
}
