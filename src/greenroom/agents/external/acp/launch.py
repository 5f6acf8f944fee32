"""How a program is started."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from greenroom.agents.process import Child, spawn


@dataclass(frozen=True, kw_only=True)
class Launch:
    command: Sequence[str]
    folder: str
    environment: Mapping[str, str] = field(repr=False)
    install: str

    def start(self) -> AbstractAsyncContextManager[Child]:
        return spawn(self.command, self.folder, self.environment, install=self.install)
