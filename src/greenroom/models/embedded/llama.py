"""llama.cpp's server, set up for conversation on an ordinary processor."""

import os
import sys
from pathlib import Path

import xllamacpp  # type: ignore[import-untyped]

from greenroom.core.errors import ModelFailed

CONTEXT_TOKENS = 8192
# Ends a reply that would otherwise loop until the context is full.
REPLY_TOKENS = 2048
# Keeps a room's prefix while a deck is built, and the deck's while the room talks.
PROMPT_CACHE_MIB = 1024
SILENT, INFORMATIVE = -1, 3


def serve(path: Path, api_key: str, *, debug: bool) -> xllamacpp.Server:
    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.api_keys = [api_key]  # Other users of this machine can reach the port.
    params.ui = params.endpoint_slots = False
    params.verbosity = INFORMATIVE if debug else SILENT
    params.n_ctx, params.n_predict, params.n_parallel = CONTEXT_TOKENS, REPLY_TOKENS, 1
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.enable_reasoning = 0
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
    # A cancelled request is noticed only between batches.
    params.n_batch = params.n_ubatch = 64
    # Mapped, the file would stay in memory beside the copy that is rearranged for the processor.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    try:
        return xllamacpp.Server(params)
    except RuntimeError:
        raise ModelFailed(
            "load_failed",
            f"{path.name} could not be loaded: it is damaged, or memory is short.",
            "Close other programs, or delete the file and try again. --debug shows the cause.",
        ) from None


def _threads() -> int:
    """Beyond four, half are usually hyperthreads or slow cores, which hold the others up."""
    if sys.platform == "linux":
        processors = len(os.sched_getaffinity(0))
    else:
        processors = os.cpu_count() or 1
    return min(processors, max(4, processors // 2), 16)
