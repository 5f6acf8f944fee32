"""`greenroom cast generate`, which uses the models of the data folder, and opens no room."""

from pathlib import Path

from greenroom.app import connect
from greenroom.cli import casting, terminal
from greenroom.core.config import Config
from greenroom.rooms.casts.previews import CastOrder


async def generate(description: str, size: int | None, model: str | None, out: Path | None) -> None:
    casting.check_place(out)
    # The order names the model, so a running server need not have it as its default.
    order = CastOrder(description=description, size=size, model=model or Config().model)
    async with connect(Config(model=None)) as here, terminal.model_progress(here.model_status):
        generated = await here.generate_cast(order)
    casting.save(generated, out)
