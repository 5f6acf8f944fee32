import subprocess
import sys

import pytest

from tests.support.server import environment


@pytest.fixture
def greenroom(tmp_path, model):
    """Runs a command in the test's folder: on a data folder of its own, or on a server's."""

    def run(*arguments, server=None, **env):
        env = server.env if server else environment(tmp_path / "home", model.url, **env)
        command = [sys.executable, "-m", "greenroom", *map(str, arguments)]
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
