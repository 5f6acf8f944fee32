"""An artifact's tables: previewing a migration, and allowing wider access."""

from fastapi import APIRouter

router = APIRouter(tags=["data"])
