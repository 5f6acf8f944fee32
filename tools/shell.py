"""Running programs, and remembering work that is done.

The tools run before anything is installed, so they import only the standard library.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_update_notifier": "false",
}


def say(text: str) -> None:
    print(f"==> {text}", flush=True)


def call(*command: str | Path, cwd: Path = ROOT, quiet: bool = False) -> None:
    """Run a program, whose failure ends this process too. A quiet one shows only its errors."""
    env, output = os.environ | NO_TELEMETRY, subprocess.DEVNULL if quiet else None
    if status := subprocess.call(_resolved(command), cwd=cwd, env=env, stdout=output):
        sys.exit(f"`{' '.join(map(str, command))}` failed with status {status}.")


def ask(*command: str | Path) -> str | None:
    """What a program prints, or None if it is missing or fails."""
    try:
        done = subprocess.run(
            _resolved(command), env=os.environ | NO_TELEMETRY, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).strip()


def _resolved(command: Iterable[str | Path]) -> list[str]:
    """Windows finds `npm.cmd` only by its full name."""
    program, *arguments = map(str, command)
    return [shutil.which(program) or program, *arguments]


@dataclass(frozen=True)
class Stamp:
    """Records the content that some work was done from. Dates would not do: git changes them."""

    path: Path
    inputs: list[Path]

    @property
    def current(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self._digest()

    def save(self) -> None:
        self.path.write_bytes(self._digest())

    def _digest(self) -> bytes:
        digest = hashlib.sha256()
        for file in sorted(filter(Path.is_file, self.inputs)):
            digest.update(os.fsencode(file) + b"\0" + file.read_bytes())
        return digest.hexdigest().encode()
