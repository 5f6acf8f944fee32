"""How a request for data is refused: with diagnostics that point into the request."""

from collections.abc import Iterable

from greenroom.core.errors import NotFound
from greenroom.core.phrase import clip
from greenroom.core.wire import storable
from greenroom.studio.data.values import BadValue
from greenroom.studio.documents import Rejected
from greenroom.studio.vertical import Diagnostic

NAMES_HINTED = 30


class Clash(Rejected):
    """The request is sound, but the rows that are there forbid it."""

    status = 409


def pointer(*keys: str) -> str:
    return "".join("/" + storable(key).replace("~", "~0").replace("/", "~1") for key in keys)


def quoted(name: str) -> str:
    return f"“{clip(storable(name), 80)}”"


def of_value(name: str, bad: BadValue, path: str) -> Diagnostic:
    message = f"{quoted(name)} {bad.complaint}."
    return Diagnostic(code=bad.code, message=message, hint=bad.hint, path=path)


def unknown(what: str, name: str, known: Iterable[str], path: str) -> Diagnostic:
    message = f"There is no {what} {quoted(name)}."
    return Diagnostic(code=f"unknown_{what}", message=message, hint=one_of(known), path=path)


def one_of(known: Iterable[str]) -> str | None:
    names = [clip(each, 80) for each in known]
    return f"Use one of: {', '.join(names[:NAMES_HINTED])}." if names else None


def refuse(code: str, message: str, hint: str | None, path: str) -> Rejected:
    return Rejected(Diagnostic(code=code, message=message, hint=hint, path=path))


def no_such_row() -> NotFound:
    return NotFound("no_such_row", "This row does not exist, or you may not see it.")
