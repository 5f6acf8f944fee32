"""Keeps track of running programs, so that even those of a server that was killed are ended."""

import asyncio
import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from greenroom.core.ids import new_id

if TYPE_CHECKING:
    from greenroom.agents.family import Family, Identity


async def end_leftovers(home: Path) -> None:
    """Ends what an earlier run left behind, and has this run's programs recorded in `home`."""
    Watch.folder = home / "programs"
    if records := list(Watch.folder.glob("*.json")):
        await asyncio.to_thread(_end_recorded, records)


class Watch:
    """Over one program and what it starts. Its methods block, and import psutil at first use."""

    folder: ClassVar[Path | None] = None

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._record = self.folder and self.folder / f"{new_id()}.json"
        self._recorded: list[Identity] = []
        self._family: Family | None = None
        self._lock = threading.Lock()

    def look(self) -> None:
        from greenroom.agents.family import identity

        with self._lock:
            members = sorted(map(identity, self._found().survey()))
            if self._record and members and members != self._recorded:
                self._recorded = members
                # A full disk is no reason to fail a turn.
                with suppress(OSError):
                    self._record.parent.mkdir(exist_ok=True)
                    draft = self._record.with_suffix(".new")
                    draft.write_text(json.dumps({"owner": identity(), "members": members}))
                    draft.replace(self._record)

    def end(self) -> None:
        with self._lock:
            self._found().end()
            if self._record:
                with suppress(OSError):
                    self._record.unlink()
            self._record = None

    def _found(self) -> "Family":
        from greenroom.agents.family import Family, find

        self._family = self._family or Family([find(self._pid)], session=self._pid)
        return self._family


def _end_recorded(records: list[Path]) -> None:
    from greenroom.agents.family import Family, find

    members = []
    for path in list(records):
        with suppress(OSError, ValueError, LookupError, TypeError):
            record = json.loads(path.read_bytes())
            # A worker may share the data folder with a server.
            if find(*record["owner"]):
                records.remove(path)
            else:
                members += [find(pid, created) for pid, created in record["members"]]
    Family(members).end()
    for path in records:
        path.unlink(missing_ok=True)
