"""`greenroom worker` as its operator runs it."""

import json
import subprocess
import sys

from tests.support.server import environment, ok, until


def admit(server, name="Laptop"):
    return ok(server.api.post("/api/admin/workers", json={"name": name}))


def state(server, worker_id):
    listed = ok(server.api.get("/api/admin/workers"))
    return next((each for each in listed if each["id"] == worker_id), None)


def agents_file(path, *agents, **more):
    """JSON is YAML too."""
    path.write_text(json.dumps({"agents": agents} | more, default=str), encoding="utf-8")
    return path


class WorkerProcess:
    def __init__(self, home, center, *flags, **env):
        home.mkdir(exist_ok=True)
        self._log = home / "worker.log"
        command = [sys.executable, "-m", "greenroom", "worker", "--center", center]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, flags)], env=environment(home, **env), cwd=home, stderr=log
            )

    def __enter__(self):
        until(lambda: "Joined" in self.log or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.log
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")
