"""Keeps a streaming reply to its speaker's own words.

Models that have read a transcript tend to write one: they put their name in front, or go on to
write the others' lines. A list that the speaker introduces, such as who does what, is their own.
"""

import re
from collections.abc import Iterable

# Markdown around a name, and the time that the transcript puts before it.
_OPENING = re.compile(r"(?:\[\d[\d :UTC-]*\]?|[ \t*_#\[])*")
_CLOSING = r"[*_\] ]*(?:[(（][^)）\n]{0,60}[)）]?)?[*_\] ]*"
_LABEL_END = re.compile(rf"{_CLOSING}[:：](?:[*_]+(?=\s|\Z))?[ \t]*")
_MAY_BECOME_LABEL = re.compile(rf"{_CLOSING}(?:[:：][*_ \t]*)?")
_FENCE = "```"
_INTRODUCES = re.compile(r"^#+ |[:：][*_\s]*$")
_CONTINUES = re.compile(r"^\s*$|[:：]")


class OwnWords:
    """Holds back only the start of a line that may yet turn out to be a speaker's label."""

    def __init__(
        self, own: Iterable[str], others: Iterable[str], people: Iterable[str] = ()
    ) -> None:
        self._people = {name.lower() for name in people}
        self._is_own = dict.fromkeys([*self._people, *map(str.lower, others)], False)
        self._is_own |= {name.lower(): True for name in own}
        self._line = ""
        self._decided = False
        self._speaking = True
        self._in_code = False
        self._in_list = False
        self._spoken = False
        self._after_person = False
        self._to_person = ""
        """What follows a person's name at the start: an echo of them, or else a reply to them."""
        self.over = False
        """Someone else's lines have begun, so the rest of the reply is of no use."""

    def feed(self, text: str) -> str:
        """What can be shown now."""
        return "".join(map(self._take, re.findall(r"[^\n]*\n|[^\n]+", text)))

    def release(self) -> str:
        """What is held back, when something else must follow it."""
        if self._decided or self._in_code or self._in_list or not self._line:
            return ""
        self._decided = True
        return self._shown(self._unlabelled())

    def finish(self) -> str:
        rest = self._take("\n").removesuffix("\n")
        return rest if self._spoken else self._to_person.strip()

    def _take(self, piece: str) -> str:
        self._line += piece
        if not (self._decided or self._in_code or self._in_list):
            if self._is_undecided():
                return ""
            piece, self._decided = self._unlabelled(), True
        shown = self._shown(piece)
        if self._line.endswith("\n"):
            self._in_code ^= self._line.lstrip().startswith(_FENCE)
            keeps_a_list = _CONTINUES if self._in_list else _INTRODUCES
            self._in_list = self._spoken and not self.over and bool(keeps_a_list.search(self._line))
            self._line, self._decided = "", False
        return shown

    def _shown(self, piece: str) -> str:
        if self.over or not self._speaking:
            if self._after_person:
                self._to_person += piece
            return ""
        piece = piece if self._spoken else piece.lstrip()
        self._spoken |= bool(piece)
        return piece

    def _is_undecided(self) -> bool:
        rest = self._past_opening().lower()
        return any(
            name.startswith(rest)
            or (rest.startswith(name) and _MAY_BECOME_LABEL.fullmatch(rest, len(name)))
            for name in self._is_own
        )

    def _unlabelled(self) -> str:
        rest = self._past_opening()
        for name, own in self._is_own.items():
            if rest[: len(name)].lower() == name and (end := _LABEL_END.match(rest, len(name))):
                self._after_person = self._speaking and name in self._people
                self._speaking = own
                self.over |= self._spoken and not own
                return rest[end.end() :]
        return self._line

    def _past_opening(self) -> str:
        """A bullet is no opening: `* Bob: the tests` is an item in the speaker's own list."""
        if self._line.lstrip().startswith("* "):
            return self._line
        return _OPENING.sub("", self._line, count=1)
