"""What agents' programs inherit."""

import os

import pytest

from greenroom.agents.environment import Inherited, check, child_environment
from greenroom.models.vendors import VENDORS
from tests.support.server import refusal

ORDINARY = {
    "PATH": "/bin",
    "https_proxy": "http://me:pw@proxy",
    "SSH_AUTH_SOCK": "/agent",
    "LC_ALL": "C",
    "CODEX_HOME": "/codex",
}
SECRET = [
    *(name for vendor in VENDORS.values() for name in vendor.key_variables),
    *("GREENROOM_TOKEN", "GREENROOM_HOME", "TAVILY_API_KEY", "KLING_SECRET", "PGPASSWORD"),
    *("AWS_ACCESS_KEY_ID", "XDG_TOKEN", "npm_config__authToken", "MYSQL_PWD", "GH_PAT"),
]


@pytest.fixture
def variables(monkeypatch):
    others = {"EDITOR": "vi", "PWD": "/", "DATABASE_URL": "postgresql://me:pw@db"}
    monkeypatch.setattr(os, "environ", ORDINARY | others | dict.fromkeys(SECRET, "secret"))


def test_the_usual_list_passes_what_programs_need(variables):
    check(Inherited())
    assert child_environment(Inherited(), {}) == ORDINARY


def test_no_list_passes_a_secret(variables):
    passed = child_environment(Inherited(names=["*", "HTTPS_PROXY", *SECRET]), {})
    del passed["PYTEST_CURRENT_TEST"]
    assert passed == ORDINARY | {"EDITOR": "vi", "PWD": "/"}


def test_an_agents_own_variables_are_passed_and_come_first(variables):
    own = {"PATH": "/own", "OPENAI_API_KEY": "its own"}
    assert child_environment(Inherited(names=["path"]), own) == own


@pytest.mark.parametrize("name", ["openai_api_key", "GREENROOM_*", "*_TOKEN", "A=b"])
def test_saving_a_secrets_name_is_refused(server, name):
    response = server.api.put("/api/admin/agent-environment", json={"names": ["PATH", name]})
    assert refusal(response)[0] == 400
    assert "on the one agent" in response.json()["error"]["hint"]
    assert name not in server.api.get("/api/admin/agent-environment").json()["names"]
