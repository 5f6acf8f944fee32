"""What `openclaw agent --json` printed."""

import re
from contextlib import suppress
from typing import Self

from pydantic import ValidationError

from greenroom.core.wire import Text, Wire


class _Payload(Wire):
    text: Text | None = None


class _Result(Wire):
    payloads: list[_Payload] | None = None


class _Error(Wire):
    message: Text = ""


class Outcome(_Result):
    result: _Result | None = None
    """Where the payloads are when a gateway ran the turn."""
    run_id: str | None = None
    """The gateway accepted the turn."""
    error: _Error | None = None

    @classmethod
    def of(cls, printed: bytes) -> Self:
        """Plug-ins may print before it."""
        for opening in re.finditer(rb"^\{", printed, re.MULTILINE):
            with suppress(ValidationError):
                return cls.model_validate_json(printed[opening.start() :])
        return cls()

    @property
    def finished(self) -> bool:
        return (self.result or self).payloads is not None

    @property
    def text(self) -> str:
        texts = (each.text for each in (self.result or self).payloads or ())
        return "\n\n".join(filter(None, texts)).strip()
