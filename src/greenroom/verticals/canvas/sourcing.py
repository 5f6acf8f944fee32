"""Where an element's picture, video or sound may come from: an upload, or the document itself."""

from typing import Annotated

from pydantic import AfterValidator

from greenroom.core import limits
from greenroom.core.wire import Text
from greenroom.studio.pictures import CLIP_TYPES, PREFIX
from greenroom.verticals.canvas.base import require_within

_RASTER_HEADS = {f"data:image/{kind};base64" for kind in ("png", "jpeg", "gif", "webp")}
_CLIP_HEADS = tuple(f"data:{media_type};base64," for media_type in CLIP_TYPES.values())


def is_clip(source: str | None) -> bool:
    if source and source.startswith(PREFIX):
        return source.rpartition(".")[2] in CLIP_TYPES
    return bool(source and source.startswith(_CLIP_HEADS))


def _size(data: str) -> int:
    return len(data) * 3 // 4 - data.count("=", -2)


def _raster(source: str) -> str:
    head, _, data = source.partition(",")
    if is_clip(source) or not (source.startswith(PREFIX) or head in _RASTER_HEADS):
        raise ValueError(
            "A picture is an upload (asset:<name>) or a base64 data: URL of a PNG, JPEG, GIF or "
            "WebP. Web addresses and SVG are not loaded"
        )
    require_within(limits.PICTURE_BYTES, _size(data))
    return source


def _clip(source: str) -> str:
    if not is_clip(source):
        raise ValueError(
            "A video or a recording is an upload (asset:<name>) or a base64 data: URL of one of "
            f"{', '.join(CLIP_TYPES.values())}. Web addresses are not loaded"
        )
    require_within(limits.VIDEO_BYTES, _size(source.partition(",")[2]))
    return source


def _either(source: str) -> str:
    return _clip(source) if is_clip(source) else _raster(source)


Source = Annotated[Text, AfterValidator(_raster)]
ClipSource = Annotated[Text, AfterValidator(_clip)]
AnySource = Annotated[Text, AfterValidator(_either)]
