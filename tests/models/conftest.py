import pytest
from aiohttp import web

from greenroom.core.config import Config
from greenroom.models.service import Models
from greenroom.models.settings import ProviderForm
from greenroom.models.vendors import VENDORS
from greenroom.store.database import Database
from tests.models.standin import StandIn
from tests.models.talk import KEY


@pytest.fixture(autouse=True)
def no_provider_variables(monkeypatch):
    for vendor in VENDORS.values():
        for name in filter(None, (*vendor.key_variables, vendor.url_variable)):
            monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def listen():
    """Serve an aiohttp application on loopback, and give its address."""
    runners = []

    async def start(app):
        runners.append(web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1))
        await runners[-1].setup()
        await web.TCPSite(runners[-1], "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{runners[-1].addresses[0][1]}"

    yield start
    for runner in runners:
        await runner.cleanup()


@pytest.fixture
async def provider(listen):
    standin = StandIn()
    standin.url = await listen(standin.app)
    return standin


@pytest.fixture
def database(tmp_path):
    database = Database(Config(home=tmp_path, database_url=None))
    yield database
    database.close()


@pytest.fixture
async def start_models(tmp_path, database):
    started = []

    async def start(**config):
        started.append(Models(Config(home=tmp_path, **{"model": None} | config), database))
        await started[-1].start()
        return started[-1]

    yield start
    for models in started:
        await models.close()


@pytest.fixture
async def models(start_models):
    return await start_models()


@pytest.fixture
def connect(models, provider):
    """Save a provider that points at the stand-in, and give one of its models."""

    async def save(vendor="compatible", model="talker", room_id=None, on=models, **form):
        form = {"base_url": provider.url, "api_key": KEY} | form
        saved = await on.save_provider(ProviderForm(vendor=vendor, **form))
        return on.llm(room_id, f"{saved.id}:{model}")

    return save
