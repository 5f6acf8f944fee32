import pytest

from tests.media.standin import StandIn
from tests.support.server import ok


@pytest.fixture(scope="session")
def shared_standin():
    standin = StandIn()
    yield standin
    standin.close()


@pytest.fixture
def standin(shared_standin, server):
    """The providers. Whatever a test saves about them is forgotten after it."""
    shared_standin.reset()
    yield shared_standin
    shared_standin.open.set()
    for each in ok(server.api.get("/api/admin/media"))["providers"]:
        if each["saved"]:
            ok(server.api.delete(f"/api/admin/media/{each['kind']}/{each['id']}"))
    enabled = ("imageGenerationEnabled", "videoGenerationEnabled", "webSearchEnabled")
    ok(server.api.patch("/api/admin/media", json=dict.fromkeys(enabled, False)))


@pytest.fixture
def set_up(server, standin):
    """Saves and selects a provider."""

    def select(kind, provider, **choices):
        ok(server.api.put(f"/api/admin/media/{kind}/{provider}", json=standin.account(provider)))
        name = "webSearchProviderId" if kind == "search" else f"{kind}ProviderId"
        ok(server.api.patch("/api/admin/media", json={name: provider} | choices))

    return select
