"""Reading a text file that a person names."""

from pathlib import Path

from greenroom.core.errors import Invalid
from greenroom.core.limits import Limit


def read_text(path: Path, most_bytes: Limit) -> str:
    try:
        most_bytes.check(path.stat().st_size)
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Invalid("unreadable_file", f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Invalid("not_utf8", f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
