"""Steps."""

from fastapi import APIRouter

router = APIRouter(tags=["steps"])
