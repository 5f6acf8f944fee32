"""The edits that an agent or the editor makes to a lesson."""

from greenroom.studio.vertical import Operation
from greenroom.verticals.lesson.document import Lesson

OPERATIONS: dict[str, Operation[Lesson]] = {}
