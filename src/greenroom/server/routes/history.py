"""An artifact's past: what changed between versions, and upgrading."""

from fastapi import APIRouter

router = APIRouter(tags=["stage"])
