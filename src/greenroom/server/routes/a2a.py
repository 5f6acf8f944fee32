"""A room's agents, published over A2A."""

from fastapi import APIRouter

router = APIRouter(prefix="", tags=["agents"])
