"""How far the embedded model has come."""

from typing import Literal

from greenroom.core.errors import Problem
from greenroom.core.wire import Wire

State = Literal["absent", "downloading", "converting", "stored", "loading", "ready", "failed"]


class EmbeddedStatus(Wire):
    state: State
    """`stored` means on disk, to be loaded when first needed."""
    weights: str
    """A hub repository, or the name of a GGUF file."""
    size: int | None = None
    """Bytes to download, where known."""
    done: int = 0
    total: int = 0
    """Bytes of the download or the conversion under way."""
    problem: Problem | None = None

    @property
    def busy(self) -> bool:
        return self.state in ("downloading", "converting", "loading")
