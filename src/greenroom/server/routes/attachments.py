"""The files of messages."""

from fastapi import APIRouter

router = APIRouter(prefix="/api", tags=["messages"])
