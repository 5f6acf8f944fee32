"""The query API of an artifact that collects data."""

from fastapi import APIRouter

router = APIRouter(tags=["data"])
