"""Pictures, video and sound. A document names each as `asset:<file>`, so snapshots stay small."""

import base64
import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from greenroom.core import limits
from greenroom.core.errors import Invalid, ModelFailed, NotFound
from greenroom.store.files import FILE_NAME

PREFIX = "asset:"
REFERENCE = re.compile(f"{PREFIX}({FILE_NAME.pattern})")

# What browsers and PowerPoint both show. SVG is left out because it can carry script.
MEDIA_TYPES = {"png": "image/png", "jpeg": "image/jpeg", "gif": "image/gif"}
CLIP_TYPES = {
    "mp4": "video/mp4",
    "webm": "video/webm",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "wav": "audio/wav",
    "ogg": "audio/ogg",
}
_SIGNATURES = {
    "m4a": rb"....ftypM4A ",
    "mp4": rb"....ftyp(?!avi[fs]|hei[cx]|m[is]f1)",  # Those brands are pictures.
    "webm": rb"\x1a\x45\xdf\xa3",
    "mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "wav": rb"RIFF....WAVE",
    "ogg": rb"OggS",
}


def clip_extension(data: bytes) -> str | None:
    """None unless the file begins as a video or a recording does."""
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.S)), None)


def prepare(data: bytes) -> tuple[bytes, str]:
    """An upload as it is to be stored, and its extension."""
    if extension := clip_extension(data):
        limits.VIDEO_BYTES.check(len(data))
        return data, extension
    return prepare_picture(data)


def prepare_picture(data: bytes) -> tuple[bytes, str]:
    """A picture that every export can hold, upright, and its extension."""
    from PIL import ExifTags, Image, ImageOps

    limits.PICTURE_BYTES.check(len(data))
    try:
        picture = Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF"]
        )
        limits.PICTURE_PIXELS.check(picture.width * picture.height)
        picture.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Invalid(
            "not_a_picture",
            "This file cannot be read as a picture, a video or a recording.",
            "Use a PNG, JPEG, GIF, WebP, AVIF, BMP, MP4, WebM, MP3, M4A, WAV or Ogg file.",
        ) from None
    extension = str(picture.format).lower()
    if extension in MEDIA_TYPES and picture.getexif().get(ExifTags.Base.Orientation, 1) == 1:
        return data, extension
    extension, mode = ("png", "RGBA") if picture.has_transparency_data else ("jpeg", "RGB")
    converted = io.BytesIO()
    ImageOps.exif_transpose(picture).convert(mode).save(converted, extension, quality=92)
    return converted.getvalue(), extension


def prepare_made(data: bytes, kind: str) -> tuple[bytes, str]:
    """As `prepare`, for the `image` or the `video` that a provider sent."""
    with suppress(Invalid):
        data, extension = prepare(data)
        if media_type(extension).startswith(kind):
            return data, extension
    message = f"What the provider sent cannot be read as the {kind} that was ordered."
    raise ModelFailed("bad_reply", message, "Check its address and its model in Settings.")


def media_type(name: str) -> str:
    """An artifact's other files have none, and so are never served as they are."""
    if found := (MEDIA_TYPES | CLIP_TYPES).get(name.rpartition(".")[2]):
        return found
    raise NotFound("no_such_file", "This artifact has no such picture, video or recording.")


def data_url(data: bytes, name: str) -> str:
    """`name` is the file's, or only its extension."""
    return f"data:{media_type(name)};base64,{base64.b64encode(data).decode()}"


def inlined(value: Any, read: Callable[[str], bytes]) -> Any:
    """`value` with each file as a `data:` URL. One that is missing keeps its name."""
    match value:
        case dict():
            return {key: inlined(item, read) for key, item in value.items()}
        case list():
            return [inlined(item, read) for item in value]
        case str() if found := REFERENCE.fullmatch(value):
            with suppress(NotFound):
                return data_url(read(found[1]), found[1])
    return value
