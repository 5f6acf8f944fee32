"""A program with all that it has started. Everything here blocks: call it in a thread."""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

import psutil

GRACE_SECONDS = 2
# The system gives a creation time from its boot time, which is rounded anew at each reading.
_CLOCK_SLACK_SECONDS = 1.5

Identity = tuple[int, float]
"""A process id and a creation time, since ids are used again."""


def identity(process: psutil.Process | None = None) -> Identity:
    process = process or psutil.Process()
    return process.pid, process.create_time()


def find(pid: int, created: float | None = None) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        is_same = created is None or abs(process.create_time() - created) < _CLOCK_SLACK_SECONDS
        return process if is_same and _is_alive(process) else None
    return None


class Family:
    """It remembers its members, since nothing else ties an orphan to those who started it."""

    def __init__(self, members: Iterable[psutil.Process | None], session: int = 0) -> None:
        self._members = {member for member in members if member}
        self._sessions = self._last_occupied = {session} - {0}
        self._lock = threading.Lock()

    def survey(self) -> set[psutil.Process]:
        """Those alive: the ones seen before, whoever shares their sessions, and descendants."""
        with self._lock:
            members = set(filter(_is_alive, self._members))
            if self._sessions:
                kin = (find(pid) for pid in psutil.pids() if _session(pid) in self._sessions)
                members.update(filter(None, kin))
            for member in list(_eldest(members)):
                with suppress(psutil.Error):
                    members.update(filter(_is_alive, member.children(recursive=True)))
            self._members = members
            occupied = {_session(member.pid) for member in members} - {0, _session(0)}
            # A session's last member may have forked and ended after the ids were listed, so it is
            # searched once more. Then it is forgotten, since its id may be used again.
            self._sessions, self._last_occupied = occupied | self._last_occupied, occupied
            return members

    def end(self) -> None:
        """Asks them to end, and kills those that have not after `GRACE_SECONDS`.

        Parents are asked first: an agent that sees its command fail would go on to the next.
        """
        asked: set[psutil.Process] = set()
        began, pause = time.monotonic(), 0.002
        while (members := self.survey()) or self._sessions:
            waited = time.monotonic() - began
            if waited > 2 * GRACE_SECONDS:
                return  # It is another user's, or stuck in the kernel.
            for member in _eldest(members) if waited < GRACE_SECONDS / 4 else members:
                with suppress(psutil.Error):
                    if waited > GRACE_SECONDS:
                        member.kill()
                    elif member not in asked:
                        asked.add(member)
                        member.terminate()
            time.sleep(pause if members else 0)
            pause = min(2 * pause, 0.05)


def _eldest(members: set[psutil.Process]) -> Iterator[psutil.Process]:
    pids = {member.pid for member in members}
    for member in members:
        with suppress(psutil.Error):
            if member.ppid() not in pids:
                yield member


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _session(pid: int) -> int:
    if sys.platform != "win32":
        with suppress(OSError):
            return os.getsid(pid)
    return 0
