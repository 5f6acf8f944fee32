import pytest

from greenroom.core.config import Config
from greenroom.sources.service import Sources
from greenroom.store.database import Database
from greenroom.store.files import Files


@pytest.fixture
def parse(server):
    """Gives the response of the route that keeps nothing."""
    return lambda name, data: server.api.post(
        "/api/parse-document", params={"name": name}, content=data
    )


@pytest.fixture
async def sources(tmp_path):
    """The service alone, in this process."""
    db = Database(Config(home=tmp_path, database_url=None))
    service = Sources(db, Files(tmp_path / "files"))
    yield service
    await service.close()
    db.close()


@pytest.fixture
def add(sources):
    async def add(name, data):
        async def chunks():
            yield data

        return await sources.add(name, chunks(), lambda *_: None)

    return add
