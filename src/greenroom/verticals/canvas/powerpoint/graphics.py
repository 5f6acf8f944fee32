"""Pictures, shapes and lines."""

import base64
import io
from typing import Any

from PIL import Image, ImageOps
from pptx.enum.dml import MSO_LINE
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.oxml.ns import qn

from greenroom.verticals.canvas import elements as el
from greenroom.verticals.canvas.powerpoint.page import (
    Page,
    child,
    emu,
    frame_of,
    printable,
    round_corners,
)
from greenroom.verticals.canvas.powerpoint.text import add_box, text_in

_SHAPES = {
    "rectangle": MSO_SHAPE.RECTANGLE,
    "ellipse": MSO_SHAPE.OVAL,
    "triangle": MSO_SHAPE.ISOSCELES_TRIANGLE,
    "diamond": MSO_SHAPE.DIAMOND,
}
_ORIENTATION = 0x0112


def decoded(source: str) -> tuple[io.BytesIO, int, int]:
    """The file and its size. Older Office shows no WebP, and may lay a photo on its side."""
    try:
        file = io.BytesIO(base64.b64decode(source.partition(",")[2]))
        image = Image.open(file, formats=["PNG", "JPEG", "GIF", "WEBP"])
        image.load()
    except (OSError, ValueError):
        raise ValueError("its picture cannot be read") from None
    if image.format in ("PNG", "JPEG", "GIF") and image.getexif().get(_ORIENTATION, 1) == 1:
        return file, *image.size
    file, upright = io.BytesIO(), ImageOps.exif_transpose(image)
    upright.save(file, "PNG" if upright.has_transparency_data else "JPEG", quality=92)
    return file, *upright.size


def draw_image(page: Page, image: el.ImageElement) -> None:
    if image.src is None:
        if image.emoji:
            size = el.EMOJI_SHARE * min(image.width, image.height)
            lines = [el.Paragraph(runs=[el.Run(text=image.emoji)])]
            add_box(
                page,
                text_in(
                    image, lines, size, align="center", vertical_align="middle", line_height=1.15
                ),
            )
        return
    file, width, height = decoded(image.src)
    scale = (max if image.fit == "cover" else min)(image.width / width, image.height / height)
    spare_x, spare_y = (image.width - width * scale) / 2, (image.height - height * scale) / 2
    picture = page.shapes.add_picture(file, *frame_of(image))
    if image.fit == "contain":
        picture.left, picture.width = emu(image.x + spare_x), emu(width * scale)
        picture.top, picture.height = emu(image.y + spare_y), emu(height * scale)
    elif scale:
        picture.crop_left = picture.crop_right = -spare_x / (width * scale)
        picture.crop_top = picture.crop_bottom = -spare_y / (height * scale)
    picture.name = image.id
    picture.element.nvPicPr.cNvPr.set("descr", printable(image.alt))
    round_corners(picture, image, image.radius)


def _unstyled(shape: Any, element: el.Placed) -> None:
    """Drop the template's gradient and shadow."""
    shape.name = element.id
    shape.element.remove(shape.element.find(qn("p:style")))


def draw_shape(page: Page, element: el.ShapeElement) -> None:
    shape = page.shapes.add_shape(_SHAPES[element.shape], *frame_of(element))
    _unstyled(shape, element)
    if element.shape == "rectangle":
        round_corners(shape, element, element.radius)
    page.fill(shape.fill, element.fill)
    page.fill(shape.line.fill, element.stroke if element.stroke_width else None)
    shape.line.width = emu(element.stroke_width)
    if element.opacity < 1:
        for color in shape.element.xpath("p:spPr//a:solidFill/*"):
            child(color, "a:alpha", val=round(element.opacity * 100_000))


def draw_line(page: Page, line: el.LineElement) -> None:
    left, top, width, height = frame_of(line)
    xs = (left + width, left) if line.flip_x else (left, left + width)
    ys = (top + height, top) if line.flip_y else (top, top + height)
    connector = page.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, xs[0], ys[0], xs[1], ys[1])
    _unstyled(connector, line)
    page.fill(connector.line.fill, line.color)
    connector.line.width = emu(line.stroke_width)
    if line.dashed:
        connector.line.dash_style = MSO_LINE.DASH
    for end in {"none": (), "end": ("a:tailEnd",), "both": ("a:headEnd", "a:tailEnd")}[line.arrow]:
        child(connector.element.spPr.ln, end, type="triangle")
