"""Uploaded pictures. A document names one as `asset:<file>`, so that snapshots stay small."""

import base64
import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from greenroom.core import limits
from greenroom.core.errors import Invalid, NotFound
from greenroom.store.files import FILE_NAME

PREFIX = "asset:"
REFERENCE = re.compile(f"{PREFIX}({FILE_NAME.pattern})")

# What browsers and PowerPoint both show. SVG is left out because it can carry script.
MEDIA_TYPES = {"png": "image/png", "jpeg": "image/jpeg", "gif": "image/gif"}


def prepare(data: bytes) -> tuple[bytes, str]:
    """An upload as a picture that every export can hold, upright, and its extension."""
    from PIL import ExifTags, Image, ImageOps

    limits.PICTURE_BYTES.check(len(data))
    try:
        picture = Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF"]
        )
        limits.PICTURE_PIXELS.check(picture.width * picture.height)
        picture.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        hint = "Use a PNG, JPEG, GIF, WebP, AVIF or BMP file."
        raise Invalid("not_a_picture", "This file cannot be read as a picture.", hint) from None
    extension = str(picture.format).lower()
    if extension in MEDIA_TYPES and picture.getexif().get(ExifTags.Base.Orientation, 1) == 1:
        return data, extension
    extension, mode = ("png", "RGBA") if picture.has_transparency_data else ("jpeg", "RGB")
    converted = io.BytesIO()
    ImageOps.exif_transpose(picture).convert(mode).save(converted, extension, quality=92)
    return converted.getvalue(), extension


def media_type(name: str) -> str:
    """Only a picture has one: an artifact's other files are never served as they are."""
    extension = name.rpartition(".")[2]
    if extension not in MEDIA_TYPES:
        raise NotFound("no_such_file", "This artifact has no such picture.")
    return MEDIA_TYPES[extension]


def inlined(value: Any, read: Callable[[str], bytes]) -> Any:
    """`value` with each picture as a `data:` URL. One that is missing keeps its name."""
    match value:
        case dict():
            return {key: inlined(item, read) for key, item in value.items()}
        case list():
            return [inlined(item, read) for item in value]
        case str() if found := REFERENCE.fullmatch(value):
            with suppress(NotFound):
                kind = media_type(found[1])
                return f"data:{kind};base64,{base64.b64encode(read(found[1])).decode()}"
    return value
