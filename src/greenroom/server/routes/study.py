"""Study."""

from fastapi import APIRouter

router = APIRouter(tags=["study"])
