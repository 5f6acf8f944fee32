"""Which pictures are worth showing, and keeping them beside the original."""

import hashlib
import io
import os
from collections import Counter
from pathlib import Path

from PIL import Image, ImageOps

from greenroom.sources.readers.paging import Paged

LEAST_PIXELS = 120
"""On the shorter side: smaller ones are bullets and icons."""
MOST_ASPECT = 5
"""Longer ones are rules and banners."""
LONGEST_PIXELS = 1600
_LOGO_PAGES = 3


def is_presentable(width: float, height: float, least: float = LEAST_PIXELS) -> bool:
    return min(width, height) >= max(least, max(width, height) / MOST_ASPECT)


def save(image: Image.Image, path: Path) -> None:
    """All at once, as another process may be reading or writing the same file."""
    draft = path.with_name(f"draft-{os.getpid()}")
    image.save(draft, path.suffix[1:], quality=85)
    draft.replace(path)


class Album:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: dict[str, str | None] = {}

    def keep(self, data: bytes) -> str | None:
        """The name of its file, or None for one that is too small or cannot be shown."""
        digest = hashlib.sha256(data).hexdigest()[:32]
        if digest not in self._names:
            try:
                self._names[digest] = self._convert(data, digest)
            except (OSError, ValueError, Image.DecompressionBombError):
                self._names[digest] = None
        return self._names[digest]

    def without_logos(self, paged: Paged) -> Paged:
        uses = Counter(name for page in paged["pages"] for name in page["pictures"])
        for page in paged["pages"]:
            page["pictures"] = [name for name in page["pictures"] if uses[name] < _LOGO_PAGES]
        return paged

    def _convert(self, data: bytes, digest: str) -> str | None:
        opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
        if not is_presentable(*opened.size):
            return None
        name = f"{digest}.{'jpeg' if opened.format == 'JPEG' else 'png'}"
        opened.thumbnail((LONGEST_PIXELS, LONGEST_PIXELS))
        # A diagram with no background of its own was drawn for white paper.
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
        paper = Image.new("RGB", upright.size, "white")
        paper.paste(upright, mask=upright)
        save(paper, self._folder / name)
        return name
