"""The way to every model."""

import asyncio
import gc
import logging
from collections import defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial

from greenroom.core.config import Config
from greenroom.core.errors import GreenroomError
from greenroom.core.records import Spend
from greenroom.core.wire import Wire
from greenroom.models.client import Client, Hosted
from greenroom.models.connections import Connections
from greenroom.models.endpoints import resolve
from greenroom.models.gate import Gate
from greenroom.models.llm import Llm
from greenroom.models.settings import CHOICES, Choices
from greenroom.store import spending
from greenroom.store.database import Database

log = logging.getLogger(__name__)


class ModelStatus(Wire):
    default: str
    chosen: bool
    """Someone has picked the default, in the page or when starting the server."""


class Models:
    def __init__(self, config: Config, db: Database) -> None:
        self._config, self._db = config, db
        self._choices = Choices()
        self._connections = Connections()
        self._gates: defaultdict[str, Gate] = defaultdict(Gate)
        self._chores: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        """Load the saved settings. The default model's SDK is imported in the background."""
        self._choices = await self._db.run(CHOICES.load)
        self._spawn(self._warm())

    async def close(self) -> None:
        await asyncio.gather(*self._chores)
        await self._connections.close()

    @property
    def default(self) -> str:
        return self._config.model or self._choices.default or "local"

    def llm(self, room_id: str | None, name: str | None = None) -> Llm:
        """The named model or the default, charged to a room. Raises `Invalid` if not set up."""
        name = name or self.default
        endpoint = resolve(name, self._choices)
        return Client(
            name=name,
            source=Hosted(endpoint),
            gate=self._gates[endpoint.base_url] if endpoint.small else None,
            connections=self._connections,
            charge=partial(self._charge, room_id),
            timeout=self._config.timeout,
        )

    def status(self) -> ModelStatus:
        return ModelStatus(
            default=self.default, chosen=bool(self._config.model or self._choices.default)
        )

    async def _warm(self) -> None:
        with suppress(GreenroomError):  # The first call reports it to someone who can act.
            await self.llm(None).ready()
        # Collections that walk everything just imported would pause streams for 400 ms.
        gc.freeze()

    def _charge(self, room_id: str | None, spend: Spend) -> None:
        if room_id:
            self._spawn(self._db.run(spending.record, room_id, spend))

    def _spawn(self, chore: Coroutine[None, None, None]) -> None:
        async def logged() -> None:
            try:
                await chore
            except Exception:
                log.exception("Background work for a model failed")

        task = asyncio.create_task(logged())
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
