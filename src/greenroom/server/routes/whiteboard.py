"""Whiteboard."""

from fastapi import APIRouter

router = APIRouter(tags=["whiteboard"])
