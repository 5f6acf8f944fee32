"""What a person may choose about something that a model is to build."""

from typing import Annotated, Literal

from pydantic import Field

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.core.wire import Text, Wire

Short = Annotated[Text, Field(max_length=limits.NAME_CHARS.most)]
CastMode = Literal["preset", "auto"]


class Excerpt(Wire):
    """A stored source, or some of it."""

    source_id: Name
    pages: Text = ""
    """Such as `1-12, 30`. Without them, all."""


class LearnerProfile(Wire):
    nickname: Short = ""
    bio: Text = Field(default="", max_length=limits.NOTE_CHARS.most)


class BuildOptions(Wire):
    """Each vertical heeds those that apply to it. What is left out comes from the settings."""

    sources: list[Excerpt] = Field(default=[], max_length=limits.BRIEF_SOURCES.most)
    audience: Short = ""
    """The year group, or whoever else it is for."""
    profile: LearnerProfile | None = None
    review: bool = False
    """Stop at the outline, so that it can be edited first."""
    agent_mode: CastMode | None = None
    """`preset` teaches with agents of the room's cast; `auto` generates a cast for the subject."""
    agent_ids: list[Name] | None = None
    """The preset cast."""
    agent_count: int | None = Field(default=None, ge=1, le=limits.LESSON_AGENTS.most)
    """The size of a generated cast."""
    web_search: bool | None = None
    pictures: bool | None = None
    video: bool | None = None
