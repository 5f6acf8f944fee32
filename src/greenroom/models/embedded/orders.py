"""What the server and the process that runs the embedded model tell each other, as JSON lines."""

from pathlib import Path

from greenroom.core.wire import Wire
from greenroom.models.embedded.status import EmbeddedStatus
from greenroom.models.embedded.weights import Weights


class Order(Wire):
    candidates: list[Weights]
    folder: Path
    api_key: str
    debug: bool


class Report(Wire):
    status: EmbeddedStatus
    address: str = ""
    """Where the model answers, once it is ready."""
