"""An artifact's custom renderer, which is kept among its files."""

from greenroom.core import limits
from greenroom.store.files import Files
from greenroom.studio.artifacts import Work
from greenroom.studio.documents import Rejected
from greenroom.studio.vertical import Diagnostic


def get(files: Files, work: Work) -> str | None:
    name = work.content.renderer
    return name and files.get(work.room_id, work.id, name).decode()


def put(files: Files, work: Work, page: str | None) -> str | None:
    """Gives the name for `Content.renderer`. `None` is the built-in renderer."""
    if page is None:
        return None
    if not page.strip():
        hint = "Send a complete HTML page, or null for the built-in renderer."
        raise Rejected(Diagnostic(code="empty_renderer", message="The page is empty.", hint=hint))
    data = page.encode()
    limits.RENDERER_BYTES.check(len(data))
    return files.put(work.room_id, work.id, data, "html")
