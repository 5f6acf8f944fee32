"""A lesson as a file. The Studio adds the offline page and the ZIP."""

from collections.abc import Callable

from greenroom.studio.vertical import Exported
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.exports.deck import export_deck
from greenroom.verticals.lesson.exports.gift import export_gift
from greenroom.verticals.lesson.exports.scorm import export_scorm

EXPORTS: dict[str, Callable[[Lesson], Exported]] = {
    "pptx": export_deck,
    "scorm": export_scorm,
    "gift": export_gift,
}
