"""Which weights there are, and where they are kept."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from greenroom.core.errors import Invalid


@dataclass(frozen=True)
class Weights:
    source: str
    """A hub repository, or the path of a GGUF file."""
    size: int | None = None
    """Bytes to download, for showing before the hub has been asked."""
    tools: bool = False

    @property
    def is_file(self) -> bool:
        return self.source.lower().endswith(".gguf")

    @property
    def label(self) -> str:
        """Everyone signed in sees it, so a file's folder is left out."""
        return Path(self.source).name if self.is_file else self.source

    def path(self, folder: Path) -> Path:
        if self.is_file:
            return Path(self.source).expanduser()
        return folder / f"{self.source.replace('/', '--')}.gguf"


DEFAULTS = (
    Weights("Qwen/Qwen3-4B-GGUF", 2_500_000_000, tools=True),
    Weights("HuggingFaceTB/SmolLM2-1.7B-Instruct", 3_430_000_000),
)
"""`local` is the first of these that is on disk, or else the first that the hub serves."""


def candidates(name: str) -> tuple[Weights, ...] | None:
    """The weights that a model's name may mean, or None if it names a hosted model."""
    prefix, colon, source = name.partition(":")
    if prefix != "local":
        return None
    if not colon:
        return DEFAULTS
    weights = next((known for known in DEFAULTS if known.source == source), Weights(source))
    if weights.is_file or re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source, re.ASCII):
        return (weights,)
    raise Invalid(
        "unknown_model",
        f"“{source}” is neither a hub repository nor a GGUF file.",
        "Write local:owner/repository or local:/path/to/model.gguf.",
    )


def stored(choices: Sequence[Weights], folder: Path) -> Weights | None:
    return next((weights for weights in choices if weights.path(folder).is_file()), None)


def models_folder(home: Path) -> Path:
    return Path(os.environ.get("GREENROOM_MODELS_DIR") or home / "models").expanduser()
