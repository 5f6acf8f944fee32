"""Markdown, with the pictures that are inside the file as `data:` addresses."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from markdown_it import MarkdownIt

from greenroom.sources.readers import text
from greenroom.sources.readers.paging import Paged, Pager
from greenroom.sources.readers.pictures import Album

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[^\n]*:.*?)\n---[ \t]*\n", re.S)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.M)
_DATA = re.compile(r"data:image/[\w+.-]+;base64,([A-Za-z0-9+/=]+)")
_DEFINITION = re.compile(r"^\[([^\]\n]{1,200})\]: *<?(data:image/[^\s>]+)>?.*$", re.M)
_REFERENCE = re.compile(r"!\[([^\]\n]{0,500})\]\[([^\]\n]{1,200})\]")
_MARKUP = re.compile(r"\*\*|`|\s*\{#[\w-]+\}$")


def read(path: Path, most: int) -> Paged:
    source, title, album = text.decoded(path), "", Album(path.parent)
    if front := _FRONT_MATTER.match(source):
        source, title = source[front.end() :], "".join(_TITLE.findall(front[1])[:1])
    with Pager(most) as pager:
        for heading, level, body in _sections(_with_pictures_in_place(source)):
            pager.heading(_MARKUP.sub("", _DATA.sub("", heading)), level)
            for paragraph in re.split(r"\n\s*\n", body):
                pager.paragraph(_DATA.sub("", paragraph))
                for encoded in _DATA.findall(paragraph):
                    with suppress(ValueError):
                        pager.picture(album.keep(base64.b64decode(encoded)))
    return album.without_logos(pager.paged(title))


def _with_pictures_in_place(source: str) -> str:
    """Google Docs writes `![][image1]`, and the picture at the end."""
    defined = dict(_DEFINITION.findall(source))
    return _REFERENCE.sub(
        lambda use: f"![{use[1]}]({defined.pop(use[2])})" if use[2] in defined else use[0],
        _DEFINITION.sub("", source),
    )


def _sections(source: str) -> Iterator[tuple[str, int, str]]:
    """Each heading with its level, and the text up to the next. The first has no heading."""
    lines = source.split("\n")
    tokens = MarkdownIt().disable("inline").parse(source)
    heading, level, start = "", 0, 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and token.level == 0:
            yield heading, level, "\n".join(lines[start : token.map[0]])
            heading, level, start = tokens[index + 1].content, int(token.tag[1]), token.map[1]
    yield heading, level, "\n".join(lines[start:])
