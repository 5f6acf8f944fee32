"""Puts a document into a renderer, for the sandboxed frame or for a file that works offline."""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from html.parser import HTMLParser
from importlib.resources import files
from itertools import accumulate

from greenroom.core.wire import Json

DOCUMENT_ID = "agentaily-doc"


def policy(hosts: Sequence[str] = (), ancestors: Sequence[str] = ()) -> str:
    """The frame's. Both lists must be as `framing.FrameSettings` has checked them."""
    framers = " ".join(["'self'", *ancestors])
    return f"sandbox allow-scripts allow-forms; {_sources(hosts)}; frame-ancestors {framers}"


def _sources(hosts: Sequence[str]) -> str:
    more = "".join(f" {host}" for host in hosts)
    return (
        f"default-src 'none'; script-src 'unsafe-inline'{more}; style-src 'unsafe-inline'{more}; "
        f"img-src data: blob:{more}; font-src data:{more}; media-src data: blob:; "
        "connect-src 'none'; form-action 'none'; base-uri 'none'"
    )


FRAME_POLICY = policy()

SANDBOX = """<!doctype html><script>
onmessage = ({ source, data }) => {
  if (source !== parent || typeof data?.page !== "string") return;
  document.open();
  document.write(data.page);
  document.close();
};
parent.postMessage({ source: "greenroom-sandbox" }, "*");
</script>"""
"""Serve this under `FRAME_POLICY` only. It stands in for `srcdoc`, which in the app would inherit
a policy that forbids inline scripts."""

_BOOTSTRAP = re.sub(r"\s*\n\s*", " ", (files(__package__) / "bootstrap.js").read_text("utf-8"))


def framed(renderer: str, document: Json) -> str:
    """Serve this under a `policy` only."""
    prelude = f'<script data-renderer="{_digest(renderer)}">{_BOOTSTRAP}</script>'
    return _fill(renderer, document, prelude)


def offline(renderer: str, document: Json, hosts: Sequence[str] = ()) -> str:
    meta = f'<meta http-equiv="Content-Security-Policy" content="{_sources(hosts)}">'
    return _fill(renderer, document, meta)


def _fill(renderer: str, document: Json, prelude: str) -> str:
    """The document goes ahead of every script, in place of the renderer's own empty element."""
    before, after = _halves(renderer)
    # Escaping only "</" would fail on "<!--<script>", and HTML escapes would corrupt the JSON.
    data = json.dumps(document, ensure_ascii=False).replace("<", "\\u003c")
    element = f'<script id="{DOCUMENT_ID}" type="application/json">{data}</script>'
    return f'{before}<meta charset="utf-8">{prelude}{element}{after}'


@lru_cache(maxsize=8)
def _digest(renderer: str) -> str:
    """By this the host knows that a new version differs in its document alone."""
    return hashlib.sha256(renderer.encode()).hexdigest()[:32]


@lru_cache(maxsize=8)
def _halves(renderer: str) -> tuple[str, str]:
    """Cut where its head begins. Every edit asks for the same renderer again."""
    page = renderer.removeprefix("\ufeff")
    survey = _Survey(page)
    for start, end in reversed(survey.placeholders):
        page = page[:start] + "\n" * page.count("\n", start, end) + page[end:]
    return page[: survey.top], page[survey.top :]


class _Survey(HTMLParser):
    """Finds where a page's head begins, and its elements for the document."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.top = 0
        self.placeholders: list[tuple[int, int]] = []
        self._page = page
        self._lines = [0, *accumulate(len(line) + 1 for line in page.split("\n"))]
        self._in_preamble = True
        self._opened: int | None = None
        self.feed(page)

    @property
    def _here(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_decl(self, decl: str) -> None:
        if self._in_preamble:
            self.top = self._page.index(">", self._here) + 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_preamble &= tag in ("html", "head")
        if self._in_preamble:
            self.top = self._here + len(self.get_starttag_text() or "")
        elif tag == "script" and ("id", DOCUMENT_ID) in attrs:
            self._opened = self._here

    def handle_endtag(self, tag: str) -> None:
        if self._opened is not None:
            self.placeholders.append((self._opened, self._page.index(">", self._here) + 1))
            self._opened = None

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers read `<![…>` as a comment, where this parser may raise."""
        return self._page.find(">", i) + 1 or -1
