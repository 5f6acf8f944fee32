"""Turns JSON into a vertical's document, or into diagnostics that say how to repair it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import jsonpatch
import jsonpointer
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from greenroom.core import limits
from greenroom.core.errors import Invalid
from greenroom.core.phrase import clip
from greenroom.core.wire import Json
from greenroom.studio.vertical import Diagnostic, Doc, Vertical

MOST_DIAGNOSTICS = 20

HINTS = {
    "missing": "Add this field.",
    "extra_forbidden": "Remove this key, or check its spelling against the document's schema.",
}
USUAL_HINT = "Correct this value; the document's schema shows its form."

_ABSENT = object()


class Rejected(Invalid):
    """An edit, or a request for data, that is not valid. Nothing was changed."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics = list(diagnostics[:MOST_DIAGNOSTICS])
        first = next(iter(diagnostics), Diagnostic(code="rejected", message="It was refused."))
        super().__init__(first.code, first.message, first.hint)


def parse(vertical: Vertical[Doc], value: Json) -> Doc:
    text = json.dumps(value)
    limits.DOCUMENT_BYTES.check(len(text))
    try:
        return vertical.document.model_validate_json(text)
    except ValidationError as error:
        raise Rejected(*(_diagnose(detail, value) for detail in error.errors())) from None


def patched(value: Json, patch: Sequence[Json]) -> Any:
    """Apply an RFC 6902 patch to `value`, which is spoilt if the patch is rejected."""
    limits.PATCH_OPERATIONS.check(len(patch))
    copied = 0
    for index, operation in enumerate(patch):
        try:
            if operation.get("op") == "copy":  # Each one can double the document.
                copied += len(json.dumps(jsonpointer.resolve_pointer(value, operation["from"])))
                limits.DOCUMENT_BYTES.check(copied)
            value = jsonpatch.apply_patch(value, [operation], in_place=True)
        except (
            jsonpatch.JsonPatchException,
            jsonpointer.JsonPointerException,
            AttributeError,
            LookupError,
            TypeError,
        ) as error:
            path = operation.get("path")
            raise Rejected(
                Diagnostic(
                    code="invalid_patch",
                    # The library's message may quote the whole document.
                    message=f"Operation {index + 1} cannot be applied: {clip(str(error), 160)}",
                    hint="Read the document again. Paths are JSON pointers; lists count from 0.",
                    path=path if isinstance(path, str) else None,
                )
            ) from None
    return value


def _diagnose(detail: ErrorDetails, value: Json) -> Diagnostic:
    path = jsonpointer.JsonPointer.from_parts(list(_path(detail, value))).path
    hint = detail.get("ctx", {}).get("hint") or HINTS.get(detail["type"], USUAL_HINT)
    return Diagnostic(code=detail["type"], message=clip(detail["msg"], 300), hint=hint, path=path)


def _path(detail: ErrorDetails, value: Any) -> Iterator[object]:
    """Pydantic's location, less the names of union members, which are not in the document."""
    *parents, last = detail["loc"] or [None]
    for key in parents:
        if isinstance(child := _child(value, key), dict | list):
            value = child
            yield key
    if detail["type"] == "missing" or _child(value, last) is not _ABSENT:
        yield last


def _child(value: Any, key: object) -> object:
    try:
        return value[key]
    except (LookupError, TypeError):
        return _ABSENT
