"""The one place that decides which paths a file tool may touch. Its methods block."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from greenroom.agents.requests import within
from greenroom.core.errors import AgentFailed, Forbidden

SKIPPED = frozenset(
    """.git .hg .svn .jj node_modules .venv venv .tox __pycache__ .mypy_cache .pytest_cache
    .ruff_cache""".split()  # noqa: SIM905
)


def require_folder(path: str) -> Path:
    if not (Path(path).is_absolute() and Path(path).is_dir()):
        hint = "Create it, or name another on the Agents page."
        raise AgentFailed("no_folder", f"There is no folder {path}.", hint)
    return Path(os.path.realpath(path))


class Folder:
    def __init__(self, path: str, private: Path) -> None:
        """`private` is Greenroom's data folder, which holds keys and everyone's rooms."""
        self.root, self._private = require_folder(path), private

    def locate(self, path: str) -> Path:
        """Where it leads, once `~`, links and `..` are followed. It need not exist."""
        relative = within(str(self.root), os.path.expanduser(path))  # noqa: PTH111
        if relative is None or not self._is_resolved(self.root / relative):
            message = f"{path} is outside your folder."
            raise Forbidden("outside_folder", message, f"You can reach only {self.root}.")
        if any(self._is_private(self.root / each) for each in (relative, *relative.parents)):
            raise Forbidden("data_folder", f"{path} is Greenroom's own data, and out of reach.")
        return self.root / relative

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def walk(self, top: Path, depth: int | None = None) -> Iterator[tuple[Path, bool]]:
        """What lies below a located path, by name, and whether each is a folder.

        It enters no link and none of `SKIPPED`, and leaves out whatever is out of reach.
        """
        for parent, folders, files in os.walk(top):
            here = Path(parent)
            folders[:] = sorted(name for name in folders if self._reaches(here / name))
            yield from ((here / name, True) for name in folders)
            for path in (here / name for name in sorted(files)):
                if not path.is_symlink() or self._reaches(path):
                    yield path, False
            deepest = len(here.relative_to(top).parts) + 1 == depth
            folders[:] = [] if deepest else [n for n in folders if self._enters(here / n)]

    def _reaches(self, path: Path) -> bool:
        with suppress(Forbidden, OSError):
            return bool(self.locate(str(path)))
        return False

    def _enters(self, path: Path) -> bool:
        """`os.walk` alone would follow a junction on Windows."""
        return path.name not in SKIPPED and self._is_resolved(path)

    def _is_resolved(self, path: Path) -> bool:
        """Resolving gives up at a loop of links, and leaves any link after it in the path."""
        return Path(os.path.realpath(path)) == path

    def _is_private(self, path: Path) -> bool:
        """By identity, as a name can be spelled in several cases."""
        with suppress(OSError):
            return path.samefile(self._private)
        return False
