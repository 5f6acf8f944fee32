"""Identifiers and timestamps."""

import hashlib
import secrets
import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    """An unguessable id that sorts by the millisecond it was made in."""
    return f"{now_ms():011x}{secrets.token_hex(6)}"


def derived_id(*origin: object) -> str:
    """The same id for the same origin, so that work repeated after a crash adds nothing."""
    return hashlib.sha256(repr(origin).encode()).hexdigest()[:23]
