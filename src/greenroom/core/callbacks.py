"""A room's events, sorted for a program that wants only some kinds of news."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from greenroom.core.events import DebugLog, Done, Event, RelationsChanged, RoundStart, Said
from greenroom.core.records import Message
from greenroom.core.relations import RelationshipChange

Status = Literal["idle", "processing"]


class Callbacks(TypedDict, total=False):
    on_message: Callable[[Message], object]
    on_status: Callable[[Status], object]
    on_relationship_change: Callable[[list[RelationshipChange]], object]
    on_debug: Callable[[DebugLog], object]


@dataclass
class Reporter:
    on_message: Callable[[Message], object] | None = None
    on_status: Callable[[Status], object] | None = None
    on_relationship_change: Callable[[list[RelationshipChange]], object] | None = None
    on_debug: Callable[[DebugLog], object] | None = None
    _rounds: set[str] = field(default_factory=set, init=False)

    def report(self, event: Event) -> None:
        was_busy = bool(self._rounds)
        match event:
            case Said() if self.on_message:
                self.on_message(event)
            case RelationsChanged(changes=[_, *_]) if self.on_relationship_change:
                self.on_relationship_change(event.changes)
            case DebugLog() if self.on_debug:
                self.on_debug(event)
            case RoundStart():
                self._rounds.add(event.round_id)
            case Done():
                self._rounds.discard(event.round_id)
        if self.on_status and was_busy != bool(self._rounds):
            self.on_status("idle" if was_busy else "processing")
