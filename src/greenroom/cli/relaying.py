"""`greenroom mcp`: passes a client's calls to a server, and is that server while there is none."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass

import httpx2

from greenroom.client import check, connection_lost
from greenroom.core.config import Config
from greenroom.core.errors import Invalid, Unreachable
from greenroom.core.hosts import is_loopback
from greenroom.core.wire import Json
from greenroom.engine.lock import HomeLock
from greenroom.server.mcp.adapter import relay_stdio

# A server that is ending keeps its address on file until its jobs have stopped.
TRIES, RETRY_SECONDS = 40, 0.25


@dataclass(frozen=True)
class Target:
    url: str
    token: str


async def relay(url: str | None) -> None:
    config = Config()
    async with aclosing(Elsewhere(config, url) if url else Home(config)) as servers:
        # A proxy from the environment cannot reach this machine's ports, and must not see a token.
        proxied = bool(url and url.startswith("https:") and not is_loopback(httpx2.URL(url).host))
        timeout = httpx2.Timeout(None, connect=5)
        async with httpx2.AsyncClient(timeout=timeout, trust_env=proxied) as http:

            async def forward(method: str, params: Json, client: str) -> Json:
                for _ in range(servers.tries):
                    with suppress(httpx2.ConnectError):  # Nothing was sent, so nothing is repeated.
                        return await _ask(http, await servers.find(), method, params, client)
                    await asyncio.sleep(RETRY_SECONDS)
                raise Unreachable("not_running", "Greenroom cannot be reached.", "Is it running?")

            await relay_stdio(forward)


async def _ask(
    http: httpx2.AsyncClient, target: Target, method: str, params: Json, client: str
) -> Json:
    """The server keeps no session, so one request is a whole exchange."""
    url = httpx2.URL(target.url)
    try:
        response = await http.post(
            url if "name" in url.params else url.copy_add_param("name", client),
            json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
            headers={"Authorization": f"Bearer {target.token}", "Accept": "application/json"},
        )
    except httpx2.ConnectError:
        raise
    except httpx2.TransportError:
        raise connection_lost() from None
    try:
        await check(response)
        result: Json = response.json()["result"]
    except (ValueError, KeyError, TypeError):
        message = f"{target.url} answered {response.status_code}, and not as Greenroom does."
        raise Unreachable("not_greenroom", message, "Check the address.") from None
    return result


class Elsewhere:
    """The server at an address."""

    tries = 2

    def __init__(self, config: Config, url: str) -> None:
        if not url.startswith(("http://", "https://")):
            hint = "Write it in full, such as https://room.example.org/mcp."
            raise Invalid("bad_address", "--url is not a web address.", hint)
        if not config.token:
            raise Invalid("token_needed", "--url needs a token.", "Put it in GREENROOM_TOKEN.")
        self._target = Target(url, config.token)

    async def find(self) -> Target:
        return self._target

    async def aclose(self) -> None:
        pass


class Home:
    """Whichever server has the data folder now. If none has, one runs here for others to share."""

    tries = TRIES

    def __init__(self, config: Config) -> None:
        self._config, self._lock = config, HomeLock(config.home)
        self._finding, self._leaving = asyncio.Lock(), asyncio.Event()
        self._hosting: asyncio.Task[None] | None = None

    async def find(self) -> Target:
        async with self._finding:
            if self._hosting and self._leaving.is_set():
                await self.aclose()
                await asyncio.sleep(RETRY_SECONDS)  # Whoever asked for the folder takes it now.
            while (address := await self._lock.acquire_or_find()) is None:
                self._lock.release()
                await self._host()
            return Target(f"{address.url}/mcp", address.token)

    async def aclose(self) -> None:
        self._leaving.set()
        if self._hosting:
            await asyncio.wait([self._hosting])
            self._hosting = None

    async def _host(self) -> None:
        ready = asyncio.get_running_loop().create_future()
        self._leaving = leaving = asyncio.Event()

        async def host() -> None:
            from greenroom.server.serving import serving

            async with serving(self._config, "127.0.0.1", 0, leaving):
                ready.set_result(None)
                await leaving.wait()

        self._hosting = hosting = asyncio.create_task(host())
        await asyncio.wait([ready, hosting], return_when=asyncio.FIRST_COMPLETED)
        error = hosting.exception() if hosting.done() else None
        if error and getattr(error, "code", "") != "already_running":  # Another was quicker.
            raise error
