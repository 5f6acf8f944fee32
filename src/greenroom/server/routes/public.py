"""Publishing an artifact, and what its public link serves."""

from fastapi import APIRouter

router = APIRouter(tags=["data"])
