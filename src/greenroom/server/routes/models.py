"""Models: their state, and the owner's settings for them."""

from fastapi import APIRouter

from greenroom.models.service import ModelStatus
from greenroom.server.context import Me, Services

router = APIRouter(prefix="/api", tags=["models"])


@router.get("/models/status")
async def get_model_status(_: Me, app: Services) -> ModelStatus:
    return app.models.status()
