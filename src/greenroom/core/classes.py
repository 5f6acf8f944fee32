"""A class, as those in it see it."""

from greenroom.core.wire import Wire


class ClassState(Wire):
    id: str
    artifact_id: str
