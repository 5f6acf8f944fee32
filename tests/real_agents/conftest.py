"""The makers' own programs against a scripted model. Only `make test-agents` runs these."""

import pytest

from tests.real_agents import programs
from tests.real_agents.model_server import ModelServer
from tools.agents_sandbox import is_inside

collect_ignore_glob = [] if is_inside() else ["*.py"]


@pytest.fixture(scope="session", autouse=True)
def _only_in_the_sandbox():
    """A file that is named is collected even so, and would find the developer's own programs."""
    if not is_inside():
        pytest.fail("Run these with `make test-agents`.", pytrace=False)


@pytest.fixture
def llm():
    """The programs' model. Its agents are `claude`, `codex` and `opencode`."""
    server = ModelServer()
    yield server
    server.close()


@pytest.fixture
def folder(tmp_path):
    """Where the agents work."""
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def claude_env(tmp_path, llm):
    return programs.claude_env(tmp_path / "claude-home", llm.url("claude"))


@pytest.fixture
def codex_env(tmp_path, llm):
    return programs.codex_env(tmp_path / "codex-home", llm.url("codex"))


@pytest.fixture
def opencode_env(tmp_path, llm):
    return programs.opencode_env(tmp_path / "opencode-home", llm.url("opencode"))
