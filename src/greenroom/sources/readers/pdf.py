"""PDF: the text of its pages, its bookmarks, and a page as it looks."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from greenroom.sources.readers.paging import Heading, Page, Refused, tidied

if TYPE_CHECKING:
    from PIL.Image import Image

_SHOWN_PIXELS = 1800
# A scanner's stamp or a page number may be real text on top of the picture.
_STAMP_CHARS = 80
_SCAN_SHARE = 0.5
_OUTLINED_LETTERS = 30
# Ligatures, and the radicals that some Chinese fonts give in place of the characters.
_LOOKALIKES = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")


@contextmanager
def opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Refused("locked" if locked else "damaged") from error
    with closing(document):
        yield document


def survey(path: Path) -> tuple[int, str, list[Heading]]:
    """The number of pages, the title and the bookmarks."""
    with opened(path) as document:
        headings = [
            (tidied(mark.get_title()), mark.level + 1, index + 1)
            for mark in document.get_toc()
            if (index := _destination(document, mark)) in range(len(document))
        ]
        return len(document), tidied(document.get_metadata_value("Title")), headings


def read(path: Path, numbers: list[int]) -> list[Page]:
    with opened(path) as document:
        return [_read_page(document, number) for number in numbers]


def draw(path: Path, number: int, target: str) -> None:
    from greenroom.sources.readers.pictures import save

    if not Path(target).is_file():  # A whole class may have asked at once.
        with opened(path) as document:
            save(rendered(document[number - 1], _SHOWN_PIXELS), Path(target))


def rendered(page: pdfium.PdfPage, longest: float) -> "Image":
    image: Image = page.render(scale=longest / max(page.get_size())).to_pil().convert("RGB")
    return image


def _destination(document: pdfium.PdfDocument, mark: pdfium.PdfBookmark) -> int:
    destination = raw.FPDFBookmark_GetDest(document, mark)
    return int(raw.FPDFDest_GetDestPageIndex(document, destination)) if destination else -1


def _read_page(document: pdfium.PdfDocument, number: int) -> Page:
    try:
        page = document[number - 1]
    except pdfium.PdfiumError:
        return Page(text="", state="illegible", pictures=[])
    with closing(page):
        given = page.get_textpage().get_text_range()
        # A font that does not say which letters its shapes are gives only rubbish.
        garbled = len(_UNMAPPED.findall(given)) * 3 > len(given)
        text = _LOOKALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), given)
        text = "" if garbled else tidied(text).strip()
        scanned = garbled or (len(text) < _STAMP_CHARS and _is_scan(page, bare=not text))
        return Page(text=text, state="scanned" if scanned else "read", pictures=[])


def _is_scan(page: pdfium.PdfPage, *, bare: bool) -> bool:
    """Mostly a picture; or with no text at all, anything but a blank page."""
    objects = list(page.get_objects())
    boxes = [each.get_bounds() for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE]
    if bare:
        return bool(boxes) or len(objects) >= _OUTLINED_LETTERS
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered >= _SCAN_SHARE * page.get_width() * page.get_height())
