"""Entry points: the one door for built-in parts and for other people's."""

import logging
from importlib.metadata import entry_points
from typing import Any

logger = logging.getLogger(__name__)


def load_plugins(group: str) -> dict[str, Any]:
    """What is registered under `greenroom.<group>`, by name. A broken plug-in is left out."""
    loaded = {}
    for point in entry_points(group=f"greenroom.{group}"):
        try:
            loaded[point.name] = point.load()
        except Exception:
            logger.exception("The plug-in %s (%s) could not be loaded", point.name, point.value)
    return loaded
