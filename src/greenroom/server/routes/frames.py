"""What an artifact's frame needs besides its page."""

from fastapi import APIRouter

router = APIRouter(tags=["stage"])
