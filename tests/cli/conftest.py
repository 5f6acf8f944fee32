from subprocess import CompletedProcess

import pytest

from tests.support.forks import launch
from tests.support.server import environment


@pytest.fixture
def greenroom(tmp_path, tmp_path_factory, model):
    """Runs a command in the test's folder: on a data folder of its own, or on a server's."""
    out, err = (tmp_path_factory.mktemp("output") / name for name in ("out", "err"))

    def run(*arguments, server=None, **env):
        env = server.env if server else environment(tmp_path / "home", model.url, **env)
        code = launch(arguments, env=env, cwd=tmp_path, stdout=out, stderr=err).wait()
        done = CompletedProcess(arguments, code, out.read_text("utf-8"), err.read_text("utf-8"))
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
