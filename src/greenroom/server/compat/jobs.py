"""Compat."""

from fastapi import APIRouter

router = APIRouter(tags=["compat"])
