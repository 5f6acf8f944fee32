"""Why a field is not valid, told with the place and the repair."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, Protocol

from pydantic import ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from greenroom.studio.data.model import CHOICE_TYPES, SAFE_INTEGER, TEXT_TYPES, Option

STARS = 5
MOST_STARS = 10

_COUNTED = (*TEXT_TYPES, "multichoice")
_FORMS = {
    **dict.fromkeys(TEXT_TYPES, "text"),
    **dict.fromkeys(("integer", "rating"), "a whole number"),
    "number": "a number",
    "boolean": "true or false",
    "date": "a date such as 2030-01-31",
    "datetime": "a time with an offset, such as 2030-01-31T19:00:00Z",
    "ref": "a row's id",
}


class Typed(Protocol):
    """A form's question or an entity's field."""

    @property
    def type(self) -> str: ...

    default: Any
    min: float | str | None
    max: float | str | None
    options: list[Option]


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    hint: str
    path: tuple[str | int, ...]


def under(path: tuple[str | int, ...], faults: Iterable[Fault]) -> Iterator[Fault]:
    return (replace(fault, path=(*path, *fault.path)) for fault in faults)


def refuse(faults: Iterable[Fault]) -> None:
    """Within a validator, so that Pydantic reports each fault at its own place."""
    details = [
        InitErrorDetails(
            type=PydanticCustomError(
                each.code, "{text}", {"hint": each.hint, "text": each.message}
            ),
            loc=each.path,
            input=None,
        )
        for each in faults
    ]
    if details:
        raise ValidationError.from_exception_data("document", details)


def repeated(what: str, key: str, values: Sequence[str]) -> Iterator[Fault]:
    seen: Counter[str] = Counter()
    for index, value in enumerate(values):
        seen[value] += 1
        if seen[value] > 1:
            hint = f"Give the new {what} another {key}, and let the old one keep its own."
            message = f"Another {what} has the {key} “{value}”."
            yield Fault(f"duplicate_{key}", message, hint, (index, key))


def ordered(kind: str, value: object) -> Any:
    """`value` in a form that compares with others of its type, or `None` if it is not of it."""
    if kind in ("date", "datetime"):
        return _moment(kind, value) if isinstance(value, str) else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if isinstance(value, float) and not math.isfinite(value):
        return None
    whole = abs(value) <= SAFE_INTEGER and value == int(value)
    return value if whole or kind == "number" else None


def _moment(kind: str, text: str) -> date | None:
    try:
        moment = date.fromisoformat(text) if kind == "date" else datetime.fromisoformat(text)
    except ValueError:
        return None
    if isinstance(moment, datetime):
        return moment if moment.tzinfo else None
    return moment if moment.isoformat() == text else None


def is_value(field: Typed, value: object) -> bool:
    """Of the field's type, whatever its bounds. For a multichoice, one of its options."""
    if field.type in CHOICE_TYPES:
        return any(option.id == value for option in field.options)
    if field.type in TEXT_TYPES:
        return isinstance(value, str)
    if field.type == "boolean":
        return isinstance(value, bool)
    return ordered(field.type, value) is not None


def form_of(field: Typed) -> str:
    ids = ", ".join(option.id for option in field.options[:20])
    return _FORMS.get(field.type, f"an option's id ({ids})")


def bounds(field: Typed) -> tuple[float | str | None, float | str | None]:
    return (1, field.max or STARS) if field.type == "rating" else (field.min, field.max)


def limit_faults(field: Typed) -> Iterator[Fault]:
    """Bounds and a default that do not fit the type, or each other."""
    unfit = [fault for key in ("min", "max") for fault in _bound_faults(field, key)]
    yield from unfit
    if unfit:
        return
    low, high = (ordered(field.type, bound) for bound in bounds(field))
    if low is not None and high is not None and low > high:
        yield Fault("invalid_bound", "`min` is above `max`.", "Swap them.", ("min",))
    elif field.default is not None:
        yield from _default_faults(field, low, high)


def _bound_faults(field: Typed, key: str) -> Iterator[Fault]:
    if (bound := getattr(field, key)) is None:
        return
    value, hint = ordered(field.type, bound), None
    if field.type in ("boolean", "choice", "ref", "section"):
        hint = f"Remove it: a {field.type} has no bounds."
    elif field.type == "rating":
        if value not in ([1] if key == "min" else range(2, MOST_STARS + 1)):
            hint = f"A rating goes from 1 to a `max` between 2 and {MOST_STARS}."
    elif field.type in _COUNTED:
        if value is None or value < 0:
            hint = "It counts characters or choices: give a whole number from 0."
    elif value is None:
        hint = f"Give {form_of(field)}."
    if hint:
        yield Fault("invalid_bound", f"This `{key}` does not fit a {field.type}.", hint, (key,))


def _default_faults(field: Typed, low: Any, high: Any) -> Iterator[Fault]:
    default, several = field.default, field.type == "multichoice"
    values = default if isinstance(default, list) else [default]
    if isinstance(default, list) != several or not all(is_value(field, each) for each in values):
        hint = f"Give null, or {'a list, each item being ' * several}{form_of(field)}."
        yield Fault("invalid_default", f"This default is no {field.type}.", hint, ("default",))
        return
    size = len(default) if field.type in _COUNTED else ordered(field.type, default)
    if (low is not None and size < low) or (high is not None and size > high):
        message, hint = "The default is out of bounds.", "Change it, or `min` and `max`."
        yield Fault("invalid_default", message, hint, ("default",))
