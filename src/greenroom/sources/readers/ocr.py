"""Reading a scanned page with RapidOCR, whose package holds its models."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_PIXELS = 1800

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


@cache
def installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def read(path: Path, number: int) -> str:
    from greenroom.sources.readers import pdf

    with pdf.opened(path) as document:
        image = pdf.rendered(document[number - 1], _PIXELS)
    found = _engine()(image)
    if not getattr(found, "txts", None):
        return ""
    boxes = [(*corners.min(axis=0), *corners.max(axis=0)) for corners in found.boxes]
    return "\n".join(_in_reading_order(list(zip(boxes, found.txts, strict=True)), image.width / 2))


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and read on import.
    import onnxruntime
    import rapidocr

    onnxruntime.disable_telemetry_events()  # For the builds that ignore the variable.
    return rapidocr.RapidOCR(params={"Global.log_level": "error"})


def _in_reading_order(lines: list[tuple[Box, str]], middle: float) -> list[str]:
    """They come from top to bottom, which would interleave two columns."""
    wide = [text for (left, _, right, _), text in lines if right - left > middle / 2]
    crossing = [text for (left, _, right, _), text in lines if left < middle < right]
    if len(wide) < 8 or len(crossing) * 2 > len(wide):
        return [text for _, text in lines]
    ordered: list[str] = []
    second_column: list[str] = []
    for (left, _, right, _), text in lines:
        if left < middle < right:
            ordered += [*second_column, text]
            second_column = []
        else:
            (second_column if left >= middle else ordered).append(text)
    return ordered + second_column
