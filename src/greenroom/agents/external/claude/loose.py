"""Reads JSON whose shape nobody has checked: a model may give a tool anything."""

from greenroom.core.wire import Json


def text_of(value: Json, *keys: str) -> str:
    """The first of these that holds text."""
    return next((value[key] for key in keys if isinstance(value.get(key), str)), "")


def objects(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
