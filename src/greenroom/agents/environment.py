"""What the programs that agents start may inherit of the server's environment."""

import os
from collections.abc import Mapping
from fnmatch import fnmatchcase

from greenroom.core.records import Name
from greenroom.core.wire import Wire
from greenroom.store.settings import Setting

USUAL = ["PATH", "HOME", "LANG", "LC_*", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSH_AUTH_SOCK"]


class Inherited(Wire):
    names: list[Name] = USUAL


INHERITED = Setting("inherited_environment", Inherited)


def child_environment(inherited: Inherited, own: Mapping[str, str]) -> dict[str, str]:
    """`own` is what the owner set for this one agent."""
    allowed = {
        name: value
        for name, value in os.environ.items()
        if any(fnmatchcase(name.upper(), pattern.upper()) for pattern in inherited.names)
    }
    return allowed | dict(own)
