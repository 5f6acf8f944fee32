"""The preset markets."""

from fastapi import APIRouter

router = APIRouter(tags=["stage"])
