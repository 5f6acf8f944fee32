"""Classes."""

from fastapi import APIRouter

router = APIRouter(tags=["classes"])
