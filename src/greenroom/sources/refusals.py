"""Why a file cannot be a source. Each refusal names the file."""

from collections.abc import Iterator
from contextlib import contextmanager

from greenroom.core import limits
from greenroom.core.errors import Invalid, TooLarge

INSTALL_OCR = "Install Greenroom's ocr extra, as in: pip install '.[ocr]'"

_REASONS = {
    "empty": ("is empty", "Choose a file with text in it."),
    "locked": ("is locked with a password", "Save a copy without the password."),
    "truncated": ("is cut short: its end is missing", "Download or copy it again."),
    "damaged": ("is damaged, and cannot be read", "Open it, and save a new copy."),
    "misnamed": ("is {found}, not {claimed}", "Give it the right extension, or export it again."),
    "outdated": ("is in an old Office format", "Save it as .docx, .pptx or PDF."),
    "unsupported": ("is {found}", "Use PDF, DOCX, PPTX, Markdown or text."),
    "not_utf8": ("is not UTF-8 text", "Save it as UTF-8."),
    "scanned": ("is a scan with no text, and OCR is not installed", INSTALL_OCR),
    "slow": (f"takes too long to read. {str(limits.READER_SECONDS).rstrip('.')}", "Split it."),
}


def refusal(name: str, reason: str, **details: str) -> Invalid:
    what, hint = _REASONS[reason]
    return Invalid(f"source_{reason}", f"{name} {what.format(**details)}.", hint)


@contextmanager
def sizing(name: str) -> Iterator[None]:
    """Name the file that is over a limit."""
    try:
        yield
    except TooLarge as error:
        message = f"{name} is too large. {error.message}"
        raise TooLarge(error.code, message, "Split it into several files.") from None
