"""The operations that the Studio gives every vertical that collects data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

if TYPE_CHECKING:
    from greenroom.studio.protocol import Session


@dataclass(frozen=True)
class DataOperation:
    """Reached through `invoke` as `<vertical>.<name>`. It may raise `Rejected`."""

    description: str
    params: type[BaseModel]
    run: Callable[["Session", Any], object]


DATA_OPERATIONS: dict[str, DataOperation] = {}
