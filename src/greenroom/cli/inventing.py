"""`greenroom cast generate`, which uses the models of the data folder, and opens no room."""

from contextlib import aclosing
from pathlib import Path

from greenroom.app import App
from greenroom.cli import casting, terminal
from greenroom.client import Remote
from greenroom.core.config import Config
from greenroom.engine.lock import HomeLock
from greenroom.local import Local
from greenroom.rooms.casts import generation
from greenroom.rooms.casts.previews import CastOrder, CastPreview


class _Server(Remote):
    async def generate(self, order: CastOrder) -> CastPreview:
        return await self._ask(CastPreview, "POST", "/api/universes/generate", order)


async def generate(description: str, size: int | None, model: str | None, out: Path | None) -> None:
    casting.check_place(out)
    config = Config(model=model) if model else Config()
    order = CastOrder(description=description, size=size, model=config.model)
    casting.save(await _generated(order, config), out)


async def _generated(order: CastOrder, config: Config) -> CastPreview:
    lock = HomeLock(config.home)
    if address := await lock.acquire_or_find():
        async with (
            aclosing(_Server(address)) as server,
            terminal.model_progress(server.model_status),
        ):
            return await server.generate(order)
    try:
        async with App(config).running() as app:
            here = Local(app, await app.owner())
            async with terminal.model_progress(here.model_status):
                return await generation.generate(order, app.models.llm(None))
    finally:
        lock.release()
