"""Keeps a streaming reply to its speaker's own words.

Models that have read a transcript tend to write one: they put their name in front, or go on to
write the others' lines.
"""

import re
from collections.abc import Iterable

# Markdown around a name, and the time that the transcript puts before it.
_OPENING = re.compile(r"(?:\[\d[\d :UTC-]*\]?|[ \t*_#\[])*")
_CLOSING = r"[*_\] ]*(?:[(（][^)）\n]{0,60}[)）]?)?[*_\] ]*"
_LABEL_END = re.compile(rf"{_CLOSING}[:：](?:[*_]+(?=\s|\Z))?[ \t]*")
_MAY_BECOME_LABEL = re.compile(rf"{_CLOSING}(?:[:：][*_ \t]*)?")
_FENCE = "```"


class OwnWords:
    """Holds back only the start of a line that may yet turn out to be a speaker's label."""

    def __init__(self, own: Iterable[str], others: Iterable[str]) -> None:
        self._is_own = {n.lower(): False for n in others} | {n.lower(): True for n in own}
        self._line = ""
        self._decided = False
        self._speaking = True
        self._in_code = False
        self._spoken = False
        self.over = False
        """Someone else's lines have begun, so the rest of the reply is of no use."""

    def feed(self, text: str) -> str:
        """What can be shown now."""
        return "".join(map(self._take, re.findall(r"[^\n]*\n|[^\n]+", text)))

    def finish(self) -> str:
        return self._take("\n").removesuffix("\n")

    def _take(self, piece: str) -> str:
        self._line += piece
        if not (self._decided or self._in_code):
            if self._is_undecided():
                return ""
            piece, self._decided = self._unlabelled(), True
        if self._line.endswith("\n"):
            self._in_code ^= self._line.lstrip().startswith(_FENCE)
            self._line, self._decided = "", False
        if self.over or not self._speaking:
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
                self._speaking = own
                self.over |= self._spoken and not own
                return rest[end.end() :]
        return self._line

    def _past_opening(self) -> str:
        """A bullet is no opening: `* Bob: the tests` is an item in the speaker's own list."""
        if self._line.lstrip().startswith("* "):
            return self._line
        return _OPENING.sub("", self._line, count=1)
