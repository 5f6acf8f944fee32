"""A server's life: the lock, the socket, the app, and an orderly end."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from greenroom.app import App
from greenroom.core.config import Config
from greenroom.core.errors import Conflict
from greenroom.engine.lock import HomeLock
from greenroom.server.context import Context
from greenroom.server.doors import Doors, listen
from greenroom.server.guard import Guard
from greenroom.server.site import create_site


@asynccontextmanager
async def serving(config: Config, host: str, port: int) -> AsyncIterator[Context]:
    async with AsyncExitStack() as stack:
        lock = HomeLock(config.home)
        if other := await lock.acquire_or_find():
            message = f"Greenroom is already running on this data folder, at {other.url}."
            raise Conflict("already_running", message, "`greenroom open` signs you in to it.")
        stack.callback(lock.release)
        listener = stack.enter_context(listen(host, port))
        site, local_token = create_site(), secrets.token_urlsafe(32)
        app = await stack.enter_async_context(App(config).running())
        doors = Doors(app.db, host, listener)
        tokens = tuple(filter(None, [local_token, config.token]))
        site.state.context = context = Context(app, doors, tokens)
        stack.push_async_callback(doors.close)
        await doors.open(Guard(site, doors))
        lock.advertise(doors.local_url, local_token)
        yield context
