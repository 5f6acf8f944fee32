"""Widgets."""

from fastapi import APIRouter

router = APIRouter(tags=["widgets"])
