"""The figures on a PDF's page, cut out as they look there, with any labels on top of them."""

import ctypes
import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from greenroom.sources.readers import pdf, pictures
from greenroom.sources.readers.boxes import Box, around, clustered

_LEAST_POINTS = 72
_BACKDROP_SHARE = 0.75
_BACKDROP_CHARS = 400
_NEARBY_PAGES = (-2, -1, 1, 2)
_NEAR_POINTS, _CAPTION_POINTS = 14, 45
_LEAST_STROKES, _MOST_STROKES = 5, 20_000
_LABEL_BYTES = 34
_LEADING, _LINE_POINTS = 6, 40
_BARCODE_POINTS = 130
_CAPTION = re.compile(r"^\s*(fig(ure|\.)|abb(ildung|\.)|diagram|图|圖)\s*\d", re.I | re.M)
_MOST = 4


class Line(NamedTuple):
    text: str
    box: Box

    @property
    def is_prose(self) -> bool:
        """Or a caption; not a label. Bytes measure Chinese and English about alike."""
        return len(self.text.encode()) > _LABEL_BYTES or bool(_CAPTION.match(self.text))


def cut_out(path: Path, number: int) -> list[str]:
    """Gives the names of their files, the largest first."""
    with pdf.opened(path) as document:
        page = document[number - 1]
        lines = _lines(page)
        whole = _BACKDROP_SHARE * Box(*page.get_bbox()).area
        pieces = [*_photographs(document, number), *_drawings(page, lines)]
        boxes = [
            box
            for box in clustered([piece for piece in pieces if piece.area < whole], 1)
            if pictures.is_presentable(*box.size, _LEAST_POINTS)
            and box.area < whole
            and sum(len(line.text) for line in lines if box.meets(line.box)) < _BACKDROP_CHARS
        ]
        names: list[str] = []
        for box in sorted(boxes, key=lambda box: -box.area)[:_MOST]:
            image = _rendered(page, box, lines)
            if max(box.size) > _BARCODE_POINTS or not _is_barcode(image):
                names.append(f"figure-{number}-{len(names)}.jpeg")
                pictures.save(image, path.with_name(names[-1]))
        return names


def _lines(page: pdfium.PdfPage) -> list[Line]:
    words, lines = page.get_textpage(), []
    for found in re.finditer("[^\r\n\ufffe]+", words.get_text_range()):
        start = raw.FPDFText_GetCharIndexFromTextIndex(words, found.start())
        rects = [words.get_rect(at) for at in range(words.count_rects(start, len(found[0])))]
        if rects and found[0].strip():
            lines.append(Line(found[0], around([Box(*rect) for rect in rects])))
    return lines


def _photographs(document: pdfium.PdfDocument, number: int) -> list[Box]:
    """Without logos, which the pages nearby have too."""
    found = _images(document[number - 1])
    for index in (number - 1 + step for step in _NEARBY_PAGES):
        if found and 0 <= index < len(document):
            repeated = {mark for mark, _ in _images(document[index])}
            found = [(mark, box) for mark, box in found if mark not in repeated]
    return [box for _, box in found]


def _images(page: pdfium.PdfPage) -> list[tuple[object, Box]]:
    return [
        ((image.get_px_size(), raw.FPDFImageObj_GetImageDataRaw(image, None, 0)), _on_page(image))
        for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    ]


def _drawings(page: pdfium.PdfPage, lines: list[Line]) -> list[Box]:
    """Groups of strokes, with their labels. Only a caption tells one from a table or a border."""
    captions = [line.box.grown(_CAPTION_POINTS) for line in lines if _CAPTION.match(line.text)]
    paths = list(page.get_objects([raw.FPDF_PAGEOBJ_PATH])) if captions else []
    if len(paths) > _MOST_STROKES:
        return []
    sheet = Box(*page.get_bbox())
    strokes = [box for box in map(_on_page, paths) if box.area < _BACKDROP_SHARE * sheet.area]
    prose = [line.box for line in lines if line.is_prose]
    # The last line of a paragraph may be as short as a label.
    labels = [line.box for line in lines if not any(map(line.box.grown(_LEADING).meets, prose))]
    return [
        around([group, *filter(group.grown(_NEAR_POINTS).meets, labels)]).grown(4)
        for group in clustered(strokes, _NEAR_POINTS)
        if sum(map(group.meets, strokes)) >= _LEAST_STROKES and any(map(group.meets, captions))
    ]


def _on_page(item: pdfium.PdfObject) -> Box:
    """The bounds of what is inside a form are in the form's own space."""
    bounds = item.get_bounds()
    while item := item.container:
        bounds = item.get_matrix().on_rect(*bounds)
    return Box(*bounds)


def _rendered(page: pdfium.PdfPage, box: Box, lines: list[Line]) -> Image.Image:
    """Without the ends of lines that only stray into the box."""
    strays = [line.box for line in lines if box.meets(line.box) and not box.holds(line.box)]
    strays = [stray for stray in strays if stray.size[1] < _LINE_POINTS]
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        bounds = _on_page(text)
        raw.FPDFPageObj_SetIsActive(text, not any(stray.holds(bounds) for stray in strays))
    scale = min(pictures.LONGEST_PIXELS / max(box.size), 3)
    image: Image.Image = page.render(scale=scale, crop=_margins(page, box)).to_pil()
    return image.convert("RGB")


def _margins(page: pdfium.PdfPage, box: Box) -> tuple[int, int, int, int]:
    """The page may be rotated, so PDFium says where the corners are when it is shown."""
    width, height = map(round, page.get_size())
    xs, ys = [], []
    for corner in (box[:2], box[2:]):
        x, y = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, *corner, x, y)
        xs.append(min(max(x.value, 0), width))
        ys.append(min(max(y.value, 0), height))
    return min(xs) + 1, height - max(ys) + 1, width - max(xs) + 1, min(ys) + 1


def _is_barcode(image: Image.Image) -> bool:
    """Textbooks print QR codes, in which black and white alternate all over."""
    dark = [shade < 128 for shade in image.convert("L").resize((64, 64)).tobytes()]
    changes = sum(one != other for one, other in pairwise(dark))
    return 0.25 < sum(dark) / len(dark) < 0.65 and changes > len(dark) / 8
