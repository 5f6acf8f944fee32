"""A lesson as a file."""

from collections.abc import Callable

from greenroom.studio.vertical import Exported
from greenroom.verticals.lesson.document import Lesson

EXPORTS: dict[str, Callable[[Lesson], Exported]] = {}
