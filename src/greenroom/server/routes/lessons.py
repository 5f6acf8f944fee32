"""Lessons."""

from fastapi import APIRouter

router = APIRouter(tags=["lessons"])
