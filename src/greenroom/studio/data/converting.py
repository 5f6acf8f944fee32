"""Stored values from one field type to another, by way of the text that stands for them."""

import math
from datetime import UTC, date, datetime
from typing import Any

from greenroom.studio.data.model import CHOICE_TYPES, SAFE_INTEGER, DataField

SEPARATOR = "; "


def convert(value: Any, old: DataField, new: DataField) -> Any:
    """Raises `ValueError` unless the result reads exactly as `value` does."""
    if value is None or value in ("", []):
        return None
    if old.type in CHOICE_TYPES and new.type in CHOICE_TYPES:
        chosen = value if old.type == "multichoice" else [value]
        return chosen if new.type == "multichoice" else _only(chosen)
    if "ref" in (old.type, new.type):
        if old.to != new.to:
            raise ValueError("a reference means nothing elsewhere")
        return value
    text = as_text(value, old)
    result = _from_text(text, new)
    if as_text(result, new) != text:
        raise ValueError("it would change")
    return result


def as_text(value: Any, field: DataField | None = None) -> str:
    """With its field, a choice is its label."""
    match value:
        case bool():
            return "true" if value else "false"
        case float():
            return repr(value).removesuffix(".0")
        case datetime():
            return f"{value.isoformat()}Z"
        case list():
            return SEPARATOR.join(as_text(each, field) for each in value)
        case str() if field and field.type in CHOICE_TYPES:
            return next((option.label for option in field.options if option.id == value), value)
    return str(value)


def _from_text(text: str, field: DataField) -> Any:
    match field.type:
        case "integer" if abs(whole := int(text)) <= SAFE_INTEGER:
            return whole
        case "number" if math.isfinite(number := float(text)):
            return number
        case "integer" | "number":
            raise ValueError("it is out of range")
        case "boolean":
            return text == "true"
        case "date":
            return date.fromisoformat(text)
        case "datetime" if (moment := datetime.fromisoformat(text)).tzinfo == UTC:
            return moment.replace(tzinfo=None)
        case "datetime":
            raise ValueError("it is not in UTC")
        case "choice":
            return _option(text, field)
        case "multichoice":
            whole_label = any(option.label == text for option in field.options)
            labels = [text] if whole_label else dict.fromkeys(text.split(SEPARATOR))
            return [_option(label, field) for label in labels]
    return text


def _option(label: str, field: DataField) -> str:
    return _only([option.id for option in field.options if option.label == label])


def _only(ids: list[str]) -> str:
    if len(ids) != 1:
        raise ValueError("it is not exactly one option")
    return ids[0]
