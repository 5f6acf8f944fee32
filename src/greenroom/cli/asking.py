"""`greenroom ask`."""

import asyncio
import json
from typing import Any

import typer

from greenroom.app import Greenroom
from greenroom.cli import terminal
from greenroom.core.events import AgentStart, Event, RoundStart, Said, TextDelta


async def ask(options: dict[str, Any], text: str, *, as_json: bool) -> bool:
    """Fails if something went wrong and no agent answered."""
    printer = _Printer(quiet=as_json)
    async with Greenroom(**options) as room, terminal.model_progress(room.model_status):
        for warning in room.room.warnings:
            terminal.note(f"{options['spec']}: {warning}", "yellow")
        try:
            replies = await room.send(text, on_event=printer.show)
        except asyncio.CancelledError:  # Ctrl+C. Left alone, the round would go on, or resume.
            if printer.running:
                await room.stop()
            raise
    if as_json:
        typer.echo(
            json.dumps([each.json_value() for each in replies], ensure_ascii=False, indent=2)
        )
    return bool(replies) or not printer.failed


class _Printer:
    """Streams one reply at a time. Those written beside it, in a brainstorm, follow whole."""

    def __init__(self, *, quiet: bool) -> None:
        self.running = self.failed = False
        self._quiet = quiet
        self._round: str | None = None
        self._artifact: str | None = None
        self._authors: dict[str, str] = {}
        self._streaming: str | None = None
        self._held: list[Said] = []

    def show(self, event: Event) -> None:
        match event:
            case Said() if self._round is None:
                self._round = event.id
            case RoundStart():
                self.running = event.round_id == self._round
            case AgentStart(round_id=self._round):
                self._authors[event.message_id] = event.agent_name
            case TextDelta() if not self._quiet:
                self._stream(event)
            case Said(round_id=self._round):
                if event.artifact_id:
                    self._artifact, self.running = event.artifact_id, True
                self._finish(event)
            case Said(role="system") if self._artifact and event.artifact_id == self._artifact:
                self._finish(event)

    def _stream(self, delta: TextDelta) -> None:
        # Only a reply's first piece finds its author here, so none is joined halfway.
        if (author := self._authors.pop(delta.message_id, None)) and self._streaming is None:
            self._streaming = delta.message_id
            _heading(author)
        if delta.message_id == self._streaming:
            typer.echo(terminal.plain(delta.content), nl=False)

    def _finish(self, message: Said) -> None:
        self.failed |= message.error is not None
        if message.id == self._streaming:
            self._streaming = None
            typer.echo("\n")
        else:
            self._held.append(message)
        while self._held and self._streaming is None:
            self._print(self._held.pop(0))

    def _print(self, message: Said) -> None:
        if message.error:
            terminal.note(f"{message.text} {message.error.hint or ''}", "red")
        elif not self._quiet:
            _heading(message.author or "Greenroom")
            typer.echo(f"{terminal.plain(message.text)}\n")


def _heading(author: str) -> None:
    typer.secho(terminal.plain(author), bold=True, fg="green")
