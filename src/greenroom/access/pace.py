"""Limits on how often someone may do a thing."""

import time
from collections import defaultdict, deque

from greenroom.core.errors import TooMany
from greenroom.core.limits import Limit


class Pace:
    """Allows each key `limit.most` turns in any minute."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._times: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=limit.most))

    def check(self, key: str) -> None:
        """Count a turn, or refuse it."""
        times, now = self._times[key], time.monotonic()
        if len(times) == times.maxlen and now - times[0] < 60:
            raise TooMany("over_limit", str(self._limit), "Wait a moment.")
        times.append(now)
