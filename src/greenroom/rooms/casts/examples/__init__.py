"""The casts that come with Greenroom: the universe files in this folder."""

from functools import cache
from importlib.resources import files

from greenroom.core.errors import NotFound
from greenroom.rooms.casts.previews import CastExample, preview


@cache
def every() -> tuple[CastExample, ...]:
    found = {each.name: each for each in files(__name__).iterdir() if each.name.endswith(".yaml")}
    return tuple(
        CastExample(id=name.removesuffix(".yaml"), **dict(preview(file.read_text("utf-8"))))
        for name, file in sorted(found.items())
    )


def named(name: str) -> CastExample:
    for example in every():
        if name.lower() in (example.id, example.name.lower()):
            return example
    hint = f"There are: {', '.join(each.id for each in every())}."
    raise NotFound("no_such_example", f"There is no example called “{name}”.", hint)
