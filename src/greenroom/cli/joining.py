"""Runs a worker, with what it was told this time and what it remembers of the last."""

import asyncio
import re
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

import filelock
from pydantic import Field, ValidationError

from greenroom.agents.environment import child_environment
from greenroom.agents.leftovers import end_leftovers
from greenroom.agents.workers.center import Center
from greenroom.agents.workers.worker import Worker
from greenroom.cli import lending, terminal
from greenroom.core.config import Config
from greenroom.core.errors import Conflict, Invalid
from greenroom.core.ids import derived_id
from greenroom.core.wire import Wire
from greenroom.rooms import roster_kinds


class Remembered(Wire):
    """One for each center, so that a token is never sent to another."""

    center: str
    token: str = Field(default="", repr=False)
    trust_network: bool = False
    agents: list[str] = []
    file: Path | None = None
    """It is read at each start, so its secrets are not copied."""
    base: Path = Path()
    """Where `agents` were typed."""


async def join(
    url: str, token: str | None, agents: Sequence[str], file: Path | None, trust: bool | None
) -> None:
    config, center = Config(token=None), Center.at(url)
    path = config.home / "workers" / f"{derived_id(center.url)}.json"
    with _alone(path, center):
        told = _recall(path, center)
        told.token = (token or told.token).strip()
        told.trust_network = told.trust_network if trust is None else trust
        if agents or file:
            told.agents, told.base = list(agents), Path.cwd()
            told.file = file and told.base / file.expanduser()  # noqa: ASYNC240
        if not told.trust_network:
            center.require_tls()
        if not re.fullmatch(r"[\w-]+", told.token, re.ASCII):
            hint = "Add a worker on the center's Agents page, and run the command that it shows."
            raise Invalid(
                "token_needed", f"This worker has no usable token for {center.url}.", hint
            )
        lent = lending.read(told.agents, told.file, told.base)
        _introduce(lent)
        await end_leftovers(config.home)
        worker = Worker(config, lent.agents, lent.inherited, terminal.note)
        remember = cache(partial(_remember, path, told))
        serving = asyncio.create_task(worker.serve(center, told.token, remember))
        _end_on_signal(serving)
        with suppress(asyncio.CancelledError):
            await serving


def _introduce(lent: lending.Lending) -> None:
    for setup in lent.agents.values():
        terminal.note(f"Lending {setup.name} ({setup.type}): {setup.folder or setup.url}")
        if lack := roster_kinds.lack(setup, child_environment(lent.inherited, setup.env)):
            terminal.note(f"  {lack.message} {lack.hint or ''}", "yellow")


@contextmanager
def _alone(path: Path, center: Center) -> Iterator[None]:
    for folder in (path.parent.parent, path.parent):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(path.with_suffix(".lock")).acquire(blocking=False)
    except filelock.Timeout:
        message = f"A worker for {center.url} is already running here."
        hint = "End it first. One worker can lend many agents."
        raise Conflict("already_running", message, hint) from None
    with held:
        yield


def _recall(path: Path, center: Center) -> Remembered:
    try:
        return Remembered.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Remembered(center=center.url)
    except ValidationError:
        hint = "Delete it, and give the token and the agents again."
        raise Invalid("damaged_file", f"{path} is damaged.", hint) from None


def _remember(path: Path, told: Remembered) -> None:
    """Only once it has joined, so that a slip does not replace what worked."""
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(told.model_dump_json(indent=2), encoding="utf-8")
    draft.replace(path)


def _end_on_signal(serving: asyncio.Task[None]) -> None:
    loop = asyncio.get_running_loop()

    def cancel() -> None:
        if not serving.cancelling():  # A second time would leave its programs running.
            serving.cancel()

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(cancel))
