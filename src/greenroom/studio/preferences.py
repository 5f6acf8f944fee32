"""The saved choices that fill in what an order for a lesson leaves out."""

from pydantic import Field

from greenroom.core import limits
from greenroom.core.briefing import CastMode, LearnerProfile
from greenroom.core.records import Name
from greenroom.core.wire import Wire
from greenroom.store.settings import Setting


class LessonSettings(Wire):
    agent_mode: CastMode = "auto"
    selected_agent_ids: list[Name] = ["default-1", "default-2", "default-3"]
    auto_agent_count: int = Field(default=3, ge=1, le=limits.LESSON_AGENTS.most)
    max_turns: int = Field(default=10, ge=1, le=limits.ROUND_TURNS.most)
    """In a lesson's live talk."""


LESSONS = Setting("lessons", LessonSettings)


def profile_of(person_id: str) -> Setting[LearnerProfile]:
    return Setting(f"profile:{person_id}", LearnerProfile)
