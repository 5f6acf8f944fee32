"""Getting weights onto the disk as one GGUF file, which appears whole or not at all."""

import errno
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import httpx2
from filelock import FileLock
from huggingface_hub import constants

from greenroom.core.errors import ModelFailed
from greenroom.models.embedded import hub
from greenroom.models.embedded.convert import convert, convertible
from greenroom.models.embedded.status import EmbeddedStatus, State
from greenroom.models.embedded.weights import Weights

Tell = Callable[[EmbeddedStatus], None]
Progress = Callable[[State, int], None]

RETRY_HINT = (
    "Check the network and try again; the download resumes. A mirror can be set in Settings."
)


def obtain(candidates: Sequence[Weights], folder: Path, tell: Tell) -> Weights:
    """Download the first candidate that the hub serves."""
    try:
        for weights in candidates:
            if (files := hub.offered(weights.source)) is not None:
                _store(weights, files, folder, tell)
                return weights
    except (httpx2.HTTPError, OSError, ValueError) as error:
        raise _explain(error, folder) from error
    raise ModelFailed(
        "download_failed",
        f"{constants.ENDPOINT} does not serve {' or '.join(w.source for w in candidates)}.",
        "Check the name, or set another mirror in Settings.",
    )


def _store(weights: Weights, files: list[hub.RemoteFile], folder: Path, tell: Tell) -> None:
    size, target = sum(file.size for file in files), weights.path(folder)
    staging = target.with_suffix(".download")

    def progress(state: State, done: int) -> None:
        tell(EmbeddedStatus(state=state, weights=weights.label, size=size, done=done, total=size))

    progress("downloading", 0)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):  # Several servers may share the folder.
        if target.exists():
            return
        staging.mkdir(exist_ok=True)
        if files and files[0].name.endswith(".gguf"):
            _download(files, staging, progress)
            finished = staging / files[0].name
        else:
            checkpoint = _checkpoint(weights, files, staging, progress)
            finished = staging / "converted.gguf"
            convert(checkpoint, finished, lambda done: progress("converting", done))
        finished.replace(target)
        shutil.rmtree(staging)


def _checkpoint(
    weights: Weights, files: list[hub.RemoteFile], staging: Path, progress: Progress
) -> Path:
    """The small files come first: they tell whether the large ones are of any use."""
    small = [file for file in files if not file.name.endswith(".safetensors")]
    if small != files and {"config.json", "tokenizer.json"} <= {file.name for file in small}:
        if not (folder := hub.cached(weights.source, files)):
            _download(small, staging, progress)
        if convertible(folder or staging):
            if not folder:
                _download(small + [f for f in files if f not in small], staging, progress)
            return folder or staging
    shutil.rmtree(staging)
    raise ModelFailed(
        "unsupported_weights",
        f"{weights.source} holds no GGUF file, and only SmolLM2 checkpoints can be converted.",
        "Name a repository of GGUF files; many end in -GGUF.",
    )


def _download(files: list[hub.RemoteFile], staging: Path, progress: Progress) -> None:
    before = 0

    def advance(done: int) -> None:
        progress("downloading", before + done)

    for file in files:
        hub.download(file, staging, advance)
        before += file.size


def _explain(error: Exception, folder: Path) -> ModelFailed:
    if isinstance(error, OSError) and error.errno:
        full = error.errno == errno.ENOSPC
        return ModelFailed(
            "download_failed",
            f"The model could not be saved in {folder}: {error.strerror}.",
            f"{'Free some space' if full else 'Check the folder'}, or set GREENROOM_MODELS_DIR.",
        )
    message = f"The model could not be downloaded from {constants.ENDPOINT}."
    return ModelFailed("download_failed", message, RETRY_HINT)
