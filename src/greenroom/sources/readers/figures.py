"""The figures on a PDF's page, cut out as they look there, with any labels on top of them."""

import ctypes
import re
from pathlib import Path
from typing import NamedTuple, Self

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from greenroom.sources.readers import pdf, pictures

_LEAST_POINTS = 72
_BACKDROP_SHARE = 0.75
_BACKDROP_CHARS = 400
_NEARBY_PAGES = (-2, -1, 1, 2)
_NEAR_POINTS, _CAPTION_POINTS = 14, 45
_LEAST_STROKES, _MOST_STROKES = 5, 3_000
_LABEL_SHARE = 0.3
_CAPTION = re.compile(r"^\s*(fig(ure|\.)|abb(ildung|\.)|diagram|图|圖)\s*\d", re.I | re.M)
_MOST = 4


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    @property
    def area(self) -> float:
        return self.size[0] * self.size[1]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def meets(self, other: Self) -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.bottom <= other.top and other.bottom <= self.top


def cut_out(path: Path, number: int) -> list[str]:
    """Gives the names of their files, the largest first."""
    with pdf.opened(path) as document:
        page = document[number - 1]
        words = page.get_textpage()
        photographs = _photographs(document, number)
        whole = _BACKDROP_SHARE * Box(*page.get_bbox()).area
        boxes = [
            box
            for box in _clusters([*photographs, *_drawings(page, words)], 1)
            if pictures.is_presentable(*box.size, _LEAST_POINTS)
            and box.area < whole
            and len(words.get_text_bounded(*box)) < _BACKDROP_CHARS
        ]
        names = []
        for box in sorted(boxes, key=lambda box: -box.area)[:_MOST]:
            names.append(f"figure-{number}-{len(names)}.jpeg")
            _save(page, box, path.with_name(names[-1]))
        return names


def _photographs(document: pdfium.PdfDocument, number: int) -> list[Box]:
    """Without logos, which the pages nearby have too."""
    found = _images(document[number - 1])
    for index in (number - 1 + step for step in _NEARBY_PAGES):
        if found and 0 <= index < len(document):
            repeated = {mark for mark, _ in _images(document[index])}
            found = [(mark, box) for mark, box in found if mark not in repeated]
    whole = _BACKDROP_SHARE * Box(*document[number - 1].get_bbox()).area
    return [box for _, box in found if box.area < whole]


def _images(page: pdfium.PdfPage) -> list[tuple[object, Box]]:
    return [
        ((image.get_px_size(), raw.FPDFImageObj_GetImageDataRaw(image, None, 0)), _on_page(image))
        for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    ]


def _drawings(page: pdfium.PdfPage, words: pdfium.PdfTextPage) -> list[Box]:
    """Groups of strokes, with their labels. Only a caption tells one from a table or a border."""
    if not _CAPTION.search(words.get_text_range()):
        return []
    sheet = Box(*page.get_bbox())
    strokes = [_on_page(each) for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    strokes = [box for box in strokes[:_MOST_STROKES] if box.area < _BACKDROP_SHARE * sheet.area]
    texts = [Box(*words.get_rect(index)) for index in range(words.count_rects())]
    labels = [
        box
        for box in texts
        if box.size[0] < _LABEL_SHARE * sheet.size[0]
        and not _CAPTION.search(words.get_text_bounded(sheet.left, box.bottom, box.right, box.top))
    ]
    return [
        _around([group, *filter(group.grown(_NEAR_POINTS).meets, labels)]).grown(4)
        for group in _clusters(strokes, _NEAR_POINTS)
        if sum(map(group.meets, strokes)) >= _LEAST_STROKES
        and _CAPTION.search(
            words.get_text_bounded(*group.grown(_CAPTION_POINTS)._replace(left=sheet.left))
        )
    ]


def _clusters(boxes: list[Box], gap: float) -> list[Box]:
    clusters: list[Box] = []
    for box in boxes:
        while near := list(filter(box.grown(gap).meets, clusters)):
            clusters = [cluster for cluster in clusters if cluster not in near]
            box = _around([box, *near])
        clusters.append(box)
    return clusters


def _around(boxes: list[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


def _on_page(item: pdfium.PdfObject) -> Box:
    """The bounds of what is inside a form are in the form's own space."""
    bounds = item.get_bounds()
    while item := item.container:
        bounds = item.get_matrix().on_rect(*bounds)
    return Box(*bounds)


def _save(page: pdfium.PdfPage, box: Box, target: Path) -> None:
    """The page may be rotated, so PDFium says where the corners are when it is shown."""
    width, height = map(round, page.get_size())
    xs, ys = [], []
    for corner in (box[:2], box[2:]):
        x, y = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, *corner, x, y)
        xs.append(min(max(x.value, 0), width))
        ys.append(min(max(y.value, 0), height))
    crop = min(xs) + 1, height - max(ys) + 1, width - max(xs) + 1, min(ys) + 1
    scale = min(pictures.LONGEST_PIXELS / max(box.size), 3)
    pictures.save(page.render(scale=scale, crop=crop).to_pil().convert("RGB"), target)
