"""Sources: uploading documents, reusing them, and opening their pages."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse

from greenroom.core import limits
from greenroom.core.records import Name
from greenroom.server.context import Me, Services
from greenroom.server.guard import body, refuse_form
from greenroom.sources.records import PageView, ParsedDocument, Source

router = APIRouter(tags=["sources"])

FileName = Annotated[Name, Query(description="The file's name, with its extension.")]
BINARY = {"schema": {"type": "string", "format": "binary"}}
FILE_BODY = {"requestBody": {"content": {"application/octet-stream": BINARY}}}
NO_FORM = [Depends(refuse_form)]


@router.post(
    "/api/rooms/{room_id}/sources", status_code=201, dependencies=NO_FORM, openapi_extra=FILE_BODY
)
async def upload_source(
    room_id: str, name: FileName, request: Request, me: Me, app: Services
) -> Source:
    """The body is the file itself. A file that is known gives the same source again."""
    return await app.shelf.add(me, room_id, name, body(request, limits.SOURCE_FILE_BYTES))


@router.post("/api/parse-document", dependencies=NO_FORM, openapi_extra=FILE_BODY)
async def parse_document(name: FileName, request: Request, me: Me, app: Services) -> ParsedDocument:
    """The text of each page of the file in the body. Nothing is kept."""
    return await app.shelf.parse(me, name, body(request, limits.SOURCE_FILE_BYTES))


@router.get("/api/sources")
async def list_sources(me: Me, app: Services) -> list[Source]:
    """Those of every room in which you may build, newest first."""
    return await app.shelf.all(me)


@router.get("/api/sources/{source_id}")
async def get_source(source_id: str, me: Me, app: Services) -> Source:
    return await app.shelf.get(me, source_id)


@router.delete("/api/sources/{source_id}", status_code=204)
async def delete_source(source_id: str, me: Me, app: Services) -> None:
    await app.shelf.delete(me, source_id)


@router.get("/api/sources/{source_id}/pages/{number}")
async def get_source_page(source_id: str, number: int, me: Me, app: Services) -> PageView:
    return await app.shelf.page(me, source_id, number)


@router.get("/api/sources/{source_id}/pages/{number}/images/{index}", response_class=FileResponse)
async def get_source_image(
    source_id: str, number: int, index: int, me: Me, app: Services
) -> FileResponse:
    """Image 0 of a PDF's page is the page as it looks. Other kinds have their pictures."""
    path = await app.shelf.image(me, source_id, number, index)
    return FileResponse(path, headers={"Cache-Control": "private, max-age=3600"})
