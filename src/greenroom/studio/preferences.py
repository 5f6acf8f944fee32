"""The saved choices that fill in what an order for a lesson leaves out."""

from pydantic import Field

from greenroom.core import limits
from greenroom.core.briefing import CastMode, LearnerProfile
from greenroom.core.records import Name
from greenroom.core.wire import Wire
from greenroom.store.database import Transaction
from greenroom.store.settings import Setting
from greenroom.studio.vertical import Brief


class LessonSettings(Wire):
    agent_mode: CastMode = "auto"
    selected_agent_ids: list[Name] = Field(
        default=["default-1", "default-2", "default-3"], max_length=limits.LESSON_AGENTS.most
    )
    auto_agent_count: int = Field(default=3, ge=1, le=limits.LESSON_AGENTS.most)
    max_turns: int = Field(default=10, ge=1, le=limits.ROUND_TURNS.most)
    """In a lesson's live talk."""


LESSONS = Setting("lessons", LessonSettings)


def profile_of(person_id: str) -> Setting[LearnerProfile]:
    return Setting(f"profile:{person_id}", LearnerProfile)


def completed(tx: Transaction, person_id: str, brief: Brief) -> Brief:
    """The brief with its gaps filled. Naming agents, or their number, says which cast is meant."""
    saved, profile = LESSONS.load(tx), profile_of(person_id).load(tx)
    implied = "preset" if brief.agent_ids else "auto" if brief.agent_count else saved.agent_mode
    usual = {
        "agent_mode": implied,
        "agent_ids": saved.selected_agent_ids,
        "agent_count": saved.auto_agent_count,
        "profile": profile if profile.nickname or profile.bio else None,
    }
    gaps = {name: value for name, value in usual.items() if getattr(brief, name) is None}
    return brief.model_copy(update=gaps)
