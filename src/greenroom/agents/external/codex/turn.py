"""One turn of a Codex conversation, from its input until Codex has nothing left to ask."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from greenroom.agents.external.adapter import AdapterLine
from greenroom.agents.external.codex import asking, failures, policy, steps
from greenroom.agents.external.codex.connection import Connection, Refused
from greenroom.agents.external.codex.protocol import Item, Notice, Trouble, TurnState, Wish
from greenroom.agents.external.codex.reply import Reply
from greenroom.core.approvals import Request, Ruling
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json

INTERRUPT_SECONDS = 1
# Without a network, Codex would try for ever.
OFFLINE_TRIES = 3


def text_input(text: str) -> Json:
    return {"type": "text", "text": text}


class CodexTurn:
    def __init__(
        self, connection: Connection, setup: AgentSetup, thread_id: str, line: AdapterLine
    ) -> None:
        self._connection, self._setup, self._line = connection, setup, line
        self._thread_id, self._reply = thread_id, Reply(line, setup.folder)
        self._turn_id: str | None = None
        self._requests: dict[int | str | None, asyncio.Task[None]] = {}
        self._waiting: set[asyncio.Task[None]] = set()
        self._unsent: list[Json] = []
        self._offline = 0

    async def take(self, inputs: list[Json]) -> None:
        """An answer that comes after Codex has finished begins a further turn of its own."""
        self._unsent = inputs
        try:
            while self._turn_id or self._unsent or self._waiting:
                if self._unsent and not self._turn_id:
                    await self._start()
                self._handle(await self._connection.inbox.get())
            self._reply.close()
        finally:
            for task in self._waiting:
                task.cancel()
            await asyncio.gather(*self._waiting, return_exceptions=True)
            await self._interrupt()

    async def _start(self) -> None:
        inputs, self._unsent = self._unsent, []
        started = await self._connection.call(
            "turn/start", threadId=self._thread_id, input=inputs, **policy.for_turn(self._setup)
        )
        self._turn_id = TurnState.model_validate(started.get("turn")).id

    async def _interrupt(self) -> None:
        """So that the conversation records where it stopped."""
        if self._turn_id:
            with suppress(TimeoutError, Refused, AgentFailed):
                async with asyncio.timeout(INTERRUPT_SECONDS):
                    await self._connection.call(
                        "turn/interrupt", threadId=self._thread_id, turnId=self._turn_id
                    )
                    await self._connection.child.finish()

    def _handle(self, message: Json | asyncio.Task[Any]) -> None:
        match message:
            case asyncio.Task():
                self._waiting.discard(message)
                if not message.cancelled():
                    message.result()
            case {"id": int() | str() as request_id, "method": method}:
                wish = Wish.model_validate(message.get("params") or {})
                self._requests[request_id] = self._meanwhile(self._answer(request_id, method, wish))
            case {"method": method, "params": dict(params)}:
                self._hear(method, params)

    def _hear(self, method: str, params: Json) -> None:
        own = params.get("threadId") == self._thread_id
        read = partial(Notice.model_validate, params)
        match method:
            case "item/agentMessage/delta" | "item/plan/delta" if own:
                notice = read()
                self._reply.say(notice.item_id, notice.delta)
            case "item/commandExecution/outputDelta":
                notice = read()
                self._reply.add_output(notice.item_id, notice.delta)
            case "item/started" if item := read().item:
                self._reply.begin(item)
            case "item/completed" if item := read().item:
                self._offline = 0
                self._reply.end(item, own=own)
                if own and item.questions:
                    self._meanwhile(self._answer_aside(item))
            case "turn/plan/updated" if own:
                self._line.emit(steps.plan_of(read()))
            case "serverRequest/resolved":
                if answering := self._requests.pop(read().request_id, None):
                    answering.cancel()
            case "error" if own and (trouble := read().error) and params.get("willRetry"):
                self._note_retry(trouble)
            case "turn/started" if own and (turn := read().turn):
                self._turn_id = turn.id
            case "turn/completed" if own and (turn := read().turn):
                self._finish(turn)
            case _ if method.startswith(("item/", "hook/")):
                self._line.emit("")

    def _note_retry(self, trouble: Trouble) -> None:
        self._offline += "waiting for network" in trouble.message
        if self._offline >= OFFLINE_TRIES:
            raise failures.failed(self._connection.child, trouble)

    def _finish(self, turn: TurnState) -> None:
        self._turn_id = None
        if turn.status != "completed":
            trouble = turn.error or Trouble(message="Its turn was interrupted.")
            raise failures.failed(self._connection.child, trouble)
        while self._requests:
            self._requests.popitem()[1].cancel()

    def _meanwhile(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        task.add_done_callback(self._connection.inbox.put_nowait)
        self._waiting.add(task)
        return task

    async def _answer(self, request_id: int | str, method: str, wish: Wish) -> None:
        async def ask(request: Request) -> Ruling:
            ruling = await self._line.ask(request)
            if ruling.note:  # Its decisions have no room for words.
                await self._steer(wish.thread_id, wish.turn_id, ruling.note)
            return ruling

        result = await asking.answer(method, wish, ask, self._setup.folder, self._reply.running)
        await self._connection.answer(request_id, result)

    async def _answer_aside(self, item: Item) -> None:
        text = await asking.answer_aside(item.id, item.questions or [], self._line.ask)
        if text and not await self._steer(self._thread_id, self._turn_id, text):
            self._unsent.append(text_input(text))

    async def _steer(self, thread_id: str | None, turn_id: str | None, text: str) -> bool:
        """Adds a message to a turn, unless that is over."""
        with suppress(Refused):
            if turn_id:
                await self._connection.call(
                    "turn/steer",
                    threadId=thread_id,
                    expectedTurnId=turn_id,
                    input=[text_input(text)],
                )
                return True
        return False
