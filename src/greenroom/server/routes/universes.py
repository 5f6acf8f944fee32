"""Ways to come by a cast, and to take one away as a file."""

from fastapi import APIRouter

router = APIRouter(prefix="/api", tags=["universes"])
