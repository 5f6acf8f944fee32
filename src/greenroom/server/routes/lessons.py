"""Ordering a lesson: the saved preferences, and building what is still to be made."""

from fastapi import APIRouter

from greenroom.core.briefing import LearnerProfile
from greenroom.core.records import Artifact
from greenroom.server.context import Me, Owner, Services
from greenroom.studio.preferences import LESSONS, LessonSettings, profile_of

router = APIRouter(tags=["lessons"])


@router.post("/api/artifacts/{artifact_id}/build")
async def build_outline(artifact_id: str, me: Me, app: Services) -> Artifact:
    """Write every part that is planned, or has failed."""
    return await app.studio.retry(me, artifact_id)


@router.post("/api/artifacts/{artifact_id}/parts/{part_id}/media", status_code=204)
async def retry_media(artifact_id: str, part_id: str, me: Me, app: Services) -> None:
    """Try again, in the background, to make the picture or video that a scene still lacks."""
    await app.studio.embellish(me, artifact_id, part_id)


@router.get("/api/lesson-settings")
async def get_lesson_settings(_: Me, app: Services) -> LessonSettings:
    """What an order gets where it says nothing."""
    return await app.db.run(LESSONS.load)


@router.put("/api/lesson-settings")
async def save_lesson_settings(body: LessonSettings, _: Owner, app: Services) -> LessonSettings:
    await app.db.run(LESSONS.save, body)
    return body


@router.get("/api/me/learner-profile")
async def get_learner_profile(me: Me, app: Services) -> LearnerProfile:
    return await app.db.run(profile_of(me.id).load)


@router.put("/api/me/learner-profile")
async def save_learner_profile(body: LearnerProfile, me: Me, app: Services) -> LearnerProfile:
    """It shapes the lessons that this person orders, and the answers that they get."""
    await app.db.run(profile_of(me.id).save, body)
    return body
