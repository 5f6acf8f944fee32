"""Answers the agents of a `greenroom ask`: at its terminal, or where there is none, elsewhere."""

import asyncio
import sys
import threading
from contextlib import suppress

import typer

from greenroom.app import Greenroom
from greenroom.cli import terminal, wording
from greenroom.core import limits
from greenroom.core.approvals import AgentQuestion, Approval, Ruling
from greenroom.core.errors import Conflict, Invalid
from greenroom.core.steps import Decision
from greenroom.rooms.agent_commands import chosen

UNATTENDED = "Nobody is there to answer: this was asked from a script."


class Answerer:
    """Takes one request at a time, and drops one that is settled elsewhere."""

    def __init__(self, room: Greenroom) -> None:
        self._room = room
        self._keyboard = _Keyboard() if _at_terminal() else None
        self._asked: asyncio.Queue[Approval] = asyncio.Queue()
        self._settled: set[str] = set()
        self._prompts: dict[str, asyncio.Task[Ruling]] = {}

    def hear(self, approval: Approval) -> None:
        if approval.verdict is None:
            self._asked.put_nowait(approval)
            return
        self._settled.add(approval.id)
        if (prompt := self._prompts.get(approval.id)) and prompt.cancel():
            terminal.note(f"\nNo longer waiting: {wording.verdict(approval.verdict)}.")

    async def run(self) -> None:
        while True:
            approval = await self._asked.get()
            if approval.id not in self._settled:
                _show(approval)
                if ruling := await self._typed(approval) or self._unattended(approval):
                    with suppress(Conflict):  # Someone else was quicker.
                        await self._room.answer(approval, **dict(ruling))

    async def _typed(self, approval: Approval) -> Ruling | None:
        if self._keyboard is None:
            return None
        prompt = self._prompts[approval.id] = asyncio.create_task(_ask(self._keyboard, approval))
        try:
            await asyncio.wait([prompt])
            return None if prompt.cancelled() else prompt.result()
        except EOFError:
            self._keyboard = None
            return None
        finally:
            self._prompts.pop(approval.id).cancel()

    def _unattended(self, approval: Approval) -> Ruling | None:
        if approval.id in self._settled:
            return None
        for question in approval.request.questions:
            terminal.note("\n".join(wording.question(question)))
        if self._room.url:
            terminal.note(f"Waiting for an answer at {self._room.url}", "yellow")
            return None
        terminal.note(
            "Denied, as there is no terminal to ask at. With `greenroom serve` running, "
            "it would wait for an answer on the page.",
            "yellow",
        )
        return Ruling(decision="deny", note=UNATTENDED)


def _show(approval: Approval) -> None:
    for line, color in wording.request(approval):
        terminal.note(line, color)


async def _ask(keyboard: "_Keyboard", approval: Approval) -> Ruling:
    request = approval.request
    if request.questions:
        answers = []
        for question in request.questions:
            if not (answer := await _answer(keyboard, question)):
                return Ruling(decision="deny")
            answers.append(answer)
        return Ruling(decision="once", answers=answers)
    words: dict[str, Decision] = {"y": "once", "yes": "once", "n": "deny", "no": "deny"}
    if request.scope:
        words |= {"a": "always", "always": "always"}
    offer = f"Allow? [y]es, {'[a]lways, ' if request.scope else ''}[n]o and why:"
    while True:
        word, _, note = (await keyboard.line(offer)).partition(" ")
        if decision := words.get(word.lower().rstrip(",:")):
            return Ruling(decision=decision, note=note.strip()[: limits.NOTE_CHARS.most])


async def _answer(keyboard: "_Keyboard", question: AgentQuestion) -> list[str]:
    terminal.note("\n".join(wording.question(question)))
    picks = "Numbers" if question.several else "A number"
    offer = f"{picks}, or your own words" if question.choices else "Your answer"
    while words := await keyboard.line(f"{offer} (nothing declines):"):
        try:
            return chosen(question, words)
        except Invalid as error:
            terminal.note(error.message, "yellow")
    return []


def _at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


class _Keyboard:
    """Lines that can be waited for and given up on, as `input` cannot be."""

    def __init__(self) -> None:
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._reading = False

    async def line(self, prompt: str) -> str:
        """What was typed before the prompt was not meant for it."""
        _discard_typing()
        self._lines = asyncio.Queue()
        if not self._reading:
            self._reading = True
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._read, args=[loop], daemon=True).start()
        typer.secho(f"{prompt} ", err=True, nl=False, bold=True)
        if not (line := await self._lines.get()):
            raise EOFError
        return line.decode(errors="replace").strip()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        line = b""
        # Unbuffered, because Python cannot exit while a thread holds the lock of `sys.stdin`.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keys:
            line = keys.readline()
        with suppress(RuntimeError):  # The command has ended.
            loop.call_soon_threadsafe(self._arrive, line)

    def _arrive(self, line: bytes) -> None:
        self._reading = False
        self._lines.put_nowait(line)


def _discard_typing() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
