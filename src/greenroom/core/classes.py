"""A class, as those in it see it."""

from typing import Literal

from pydantic import Field

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.core.wire import Wire

Pacing = Literal["follow", "own"]


class Place(Wire):
    scene_id: Name | None
    """Without it, the closing page."""
    action: int = Field(default=0, ge=0, le=limits.SCENE_ACTIONS.most)
    """The index of the action under way in the scene's script."""


class LiveTalk(Wire):
    """An interruption, as the presenter's player has it."""

    round_id: Name
    """Its latest round."""
    state: Literal["going", "paused", "dismissed"]


class Lead(Place):
    """What the presenter's player is doing."""

    playing: bool = False
    speed: float = Field(default=1, ge=0.25, le=4)
    talk: LiveTalk | None = None
    """Absent once it has been heard out. One that was dismissed stays until the next."""


class Classmate(Wire):
    id: str
    """The person's."""
    name: str


class ClassState(Wire):
    id: str
    room_id: str
    artifact_id: str
    name: str
    pacing: Pacing
    """Its learners follow the presenter, or go at their own pace."""
    version: int = 0
    """Rises with every change. Of two states, keep the higher."""
    lead: Lead | None = None
    """Absent until it is first taught."""
    presenter_id: str | None = None
    presenter_page: str | None = None
    """The token of the one page of theirs that presents."""
    page_closed: bool = False
    """That page has gone, and another of the presenter's may carry on."""
    hands: list[Classmate] = []
    """In the order in which they went up."""
    floor: list[Classmate] = []
    """Who may speak."""
    remarks: int = 0
    """How often a teacher has changed marks. When it rises, learners read theirs again."""
    deleted: bool = False
