"""Video and sound, embedded in the file."""

import base64
import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw, ImageOps
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from greenroom.studio.pictures import CLIP_TYPES, clip_extension
from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.powerpoint.graphics import decoded
from greenroom.verticals.canvas.powerpoint.page import Page, frame_of, printable

_LONGER_SIDE = 1280


def draw_video(page: Page, video: el.VideoElement) -> None:
    if video.src:
        still = Image.open(decoded(video.poster)[0]) if video.poster else None
        _embed(page, video, video.src, _face(page, video, still))


def draw_audio(page: Page, audio: el.AudioElement) -> None:
    """python-pptx embeds only video, from which sound differs in three names."""
    if not audio.src:
        return
    shape = _embed(page, audio, audio.src, _face(page, audio, None))
    (link,) = shape.element.xpath(".//a:videoFile")
    part = page.slide.part
    file = part.rels.pop(link.get(qn("r:link"))).target_part
    link.tag = qn("a:audioFile")
    link.set(qn("r:link"), part.relate_to(file, RELATIONSHIP_TYPE.AUDIO))
    page.slide.element.xpath("p:timing//p:video")[-1].tag = qn("p:audio")


def _embed(page: Page, clip: el.Clip, source: str, face: io.BytesIO) -> Any:
    data = base64.b64decode(source.partition(",")[2])
    if not (extension := clip_extension(data)):
        raise ValueError("its file cannot be read")
    # The embedded file takes its extension from a path, and Office goes by that.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"clip.{extension}")
        path.write_bytes(data)
        shape = page.shapes.add_movie(str(path), *frame_of(clip), face, CLIP_TYPES[extension])
    shape.name = clip.id
    shape.element.nvPicPr.cNvPr.set("descr", printable(clip.alt))
    return shape


def _face(page: Page, clip: el.Clip, still: Image.Image | None) -> io.BytesIO:
    """What shows until it plays: its poster, or else a play sign."""
    scale = _LONGER_SIDE / max(clip.width, clip.height, 1)
    width, height = max(round(clip.width * scale), 1), max(round(clip.height * scale), 1)
    if still:
        face = ImageOps.pad(still.convert("RGB"), (width, height), color="black")
    else:
        face = Image.new("RGB", (width, height), page.theme.hex("cover"))
        sign = (width / 2, height / 2, max(min(width, height) / 5, 1))
        ImageDraw.Draw(face).regular_polygon(sign, 3, rotation=30, fill=page.theme.hex("onCover"))
    file = io.BytesIO()
    face.save(file, "JPEG", quality=90)
    return file
