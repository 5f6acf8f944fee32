from contextlib import closing

import pytest

from greenroom.agents.workers import worker
from greenroom.core.config import Config
from greenroom.store.database import Database
from tests.agents.workers.rig import Network


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    config = Config(home=tmp_path_factory.mktemp("center"), database_url=None)
    with closing(Database(config)) as db:
        yield config, db


@pytest.fixture
async def net(stored, monkeypatch, caplog):
    """A center, and a worker that has joined it with one agent."""
    net = Network(*stored)
    monkeypatch.setattr(worker, "local_adapter", net.adapter)
    monkeypatch.setattr(worker, "FIRST_WAIT_SECONDS", 0.002)
    monkeypatch.setattr(worker, "LONGEST_WAIT_SECONDS", 0.02)
    await net.proxy.open()
    await net.start_center()
    await net.admit()
    await net.join()
    yield net
    await net.close()
    assert [record for record in caplog.get_records("call") if record.exc_info] == []
