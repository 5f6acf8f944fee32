"""Plain text."""

import re
from pathlib import Path

from greenroom.sources.readers.paging import Paged, Pager, Refused


def decoded(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refused("not_utf8") from error
    if "\0" in text:
        raise Refused("not_utf8")
    return text


def write(pager: Pager, text: str) -> None:
    for paragraph in re.split(r"\n\s*\n", text):
        pager.paragraph(paragraph)


def read(path: Path, most: int) -> Paged:
    """Form feeds divide its pages. Without them, length does."""
    first, *others = decoded(path).split("\f")
    with Pager(most, flowing=not others) as pager:
        write(pager, first)
        for page in others:
            pager.new_page()
            write(pager, page)
    return pager.paged("")
