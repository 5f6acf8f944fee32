"""Workers: admitting them, and their connections."""

from fastapi import APIRouter

router = APIRouter(prefix="/api", tags=["agents"])
