"""How DBOS is set up."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, Serializer

Workflow = Callable[..., Coroutine[Any, Any, None]]

# By default DBOS hashes the source, and an upgrade would strand every unfinished job.
APPLICATION_VERSION = "1"


class JsonSerializer(Serializer):
    """In place of pickle, which would run whatever the database holds."""

    def serialize(self, data: Any) -> str:
        return json.dumps({"$error": repr(data)} if isinstance(data, BaseException) else data)

    def deserialize(self, serialized_data: str) -> Any:
        data = json.loads(serialized_data)
        return RuntimeError(data["$error"]) if isinstance(data, dict) and "$error" in data else data

    def name(self) -> str:
        return "greenroom_json"


def launch(engine: sa.Engine, run: Workflow) -> Workflow:
    """Call on the event loop, where DBOS then runs the jobs that it recovers."""
    DBOS(
        config={
            "name": "greenroom",
            "application_version": APPLICATION_VERSION,
            "system_database_url": engine.url.render_as_string(hide_password=False),
            "system_database_engine": engine,
            "serializer": JsonSerializer(),
            "enable_otlp": False,
            "log_level": "ERROR",
        }
    )

    @DBOS.workflow(name="job")
    async def workflow(*args: str) -> None:
        await run(*args)

    DBOS.launch()
    return workflow
