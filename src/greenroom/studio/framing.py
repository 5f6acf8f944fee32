"""The owner's say over frames: where renderers may load from, and which sites may embed one."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from greenroom.core import limits
from greenroom.core.wire import Wire
from greenroom.store.settings import Setting

# These go into a header and an attribute as they are, so nothing else may match.
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(
    rf"(?:(?P<scheme>https?)://)?(?P<host>{_LABEL}(?:\.{_LABEL})*)(?::(?P<port>[1-9]\d{{0,4}}))?"
    r"(?P<path>/[\w.@~%+/-]*)?",
    re.ASCII | re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": "80", "https": "443"}
LONGEST_ADDRESS = 200


def _split(address: str, example: str) -> tuple[str, str]:
    """Its origin, as a browser writes it, and its path."""
    found = _ADDRESS.fullmatch(address.strip()) if len(address) <= LONGEST_ADDRESS else None
    if not found or int(found["port"] or 0) > 65535:
        raise ValueError(f"“{address[:60]}” is not an address like {example}")
    scheme = (found["scheme"] or "https").lower()
    port = "" if found["port"] in (None, _DEFAULT_PORTS[scheme]) else f":{found['port']}"
    path = found["path"] or ""
    return f"{scheme}://{found['host'].lower()}{port}", "" if path == "/" else path


def _source(address: str) -> str:
    return "".join(_split(address, "https://cdn.example.com or https://cdn.example.com/lib/"))


def _origin(address: str) -> str:
    origin, path = _split(address, "https://example.com")
    if path:
        raise ValueError(f"A site is allowed as a whole: leave “{path[:60]}” out")
    return origin


Origin = Annotated[str, AfterValidator(_origin)]


class FrameSettings(Wire, extra="forbid"):
    hosts: list[Annotated[str, AfterValidator(_source)]] = Field(
        default=[], max_length=limits.FRAME_SITES.most
    )
    """Where renderers may load scripts, styles, fonts and pictures from."""
    embedders: list[Origin] = Field(default=[], max_length=limits.FRAME_SITES.most)
    """The origins of pages that may embed a Studio."""


SETTINGS = Setting("frames", FrameSettings)
