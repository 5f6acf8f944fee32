"""A generated page: what a model is told of the sandbox, and what is plainly of no use there."""

import re
from html.parser import HTMLParser

from greenroom.core import limits
from greenroom.core.wire import storable
from greenroom.verticals.canvas.cleaning import clean_code

RULES = """\
one complete HTML page with all of its CSS and JavaScript inline: a simulation, a diagram to \
explore, a code exercise, a game or a 3D view, whichever teaches this best.
- It runs in a sandbox with no network. Load no library, font or picture, and use no fetch, \
import, worker, cookie, alert, prompt, eval or access to the parent window. Draw with inline SVG, \
canvas 2D or plain WebGL, and write maths in Unicode or MathML. Run a learner's code with \
`new Function`, inside try and catch. Any uncaught error removes the page from the lesson.
- It fills a frame from 340 to 1600 pixels wide and about 16:9, and must work by mouse, touch and \
keyboard. Its title and instructions are shown outside it. Take colours from the CSS variables \
--background, --surface, --border, --text, --muted, --accent, --accent2, --accent3 and --onAccent.
- Give each control and each part worth pointing at a short id, by which the teacher can highlight \
or annotate it. Give the `hidden` attribute to what the teacher is to reveal. The teacher sets \
inputs by their ids; for any other state, define `window.setState = (state) => {…}`"""

_WEB_FONT = re.compile(
    r"<link\b[^<>]*//fonts\.[^<>]*>|@import\s+url\([^()]*//fonts\.[^()]*\)\s*;", re.IGNORECASE
)
_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](?:https?:)?//""")
_INTERACTIVE = {"script", "input", "button", "select", "textarea", "details", "svg"}


def usable_page(written: str) -> str | None:
    """None for prose, for a page that was cut short, and for one that needs the network."""
    page = _WEB_FONT.sub("", clean_code(storable(written)))
    if len(page) > limits.WIDGET_CHARS.most:
        return None
    survey = _Survey(page)
    whole = survey.tags & _INTERACTIVE and not survey.in_script
    return page if whole and not (survey.fetches or _IMPORT.search(page)) else None


def element_ids(page: str) -> list[str]:
    return list(dict.fromkeys(_Survey(page).ids))


class _Survey(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.ids: list[str] = []
        self.fetches = self.in_script = False
        # Browsers read `<![…>` as a comment, where this parser may raise.
        self.feed(page.replace("<![", "<!"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value for name, value in attrs if value}
        self.tags.add(tag)
        self.in_script = tag == "script"
        address = given.get("href" if given.get("rel") == "stylesheet" else "src", "data:")
        self.fetches |= not address.startswith("data:") or given.get("type") == "importmap"
        if "id" in given and tag not in ("script", "style"):
            self.ids.append(given["id"])

    def handle_endtag(self, tag: str) -> None:
        self.in_script = False
