"""The files of messages."""

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse

from greenroom.core import limits
from greenroom.core.records import Attachment
from greenroom.rooms import enclosures
from greenroom.server.context import Me, Services
from greenroom.server.guard import body
from greenroom.server.routes.sources import FILE_BODY, NO_FORM, FileName

router = APIRouter(prefix="/api/rooms/{room_id}/attachments", tags=["messages"])


@router.post("", status_code=201, dependencies=NO_FORM, openapi_extra=FILE_BODY)
async def upload_attachment(
    room_id: str, name: FileName, request: Request, me: Me, app: Services
) -> Attachment:
    """The body is the file itself. Put the reply in a message's `files`."""
    chunks = body(request, limits.ATTACHMENT_BYTES)
    return await enclosures.add(app.db, app.files, me, room_id, name, chunks)


@router.get("/{attachment_id}", response_class=FileResponse)
async def download_attachment(
    room_id: str, attachment_id: str, me: Me, app: Services, name: FileName = "file"
) -> FileResponse:
    """A PNG, JPEG, GIF or WebP picture is shown. Anything else is a download, called `name`."""
    path, picture = await enclosures.find(app.db, app.files, me, room_id, attachment_id)
    return FileResponse(
        path,
        media_type=picture or enclosures.BYTES,
        filename=name,
        content_disposition_type="inline" if picture else "attachment",
        headers={"Cache-Control": "private, max-age=3600"},
    )
