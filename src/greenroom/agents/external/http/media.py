"""Files that a remote agent names by URL. Only its own are fetched."""

import base64
import mimetypes
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import quote, unquote_to_bytes

import httpx2

from greenroom.agents.external.adapter import AdapterLine, File
from greenroom.agents.external.http.failures import garbled
from greenroom.agents.external.http.remote import Remote, web_address
from greenroom.core import limits
from greenroom.core.errors import GreenroomError

BINARY = "application/octet-stream"


async def deliver(
    remote: Remote, line: AdapterLine, address: str, name: str = "", media_type: str = ""
) -> None:
    """As a file; or as a link, if it is elsewhere or cannot be had."""
    if address[:5].lower() == "data:":
        line.emit(_embedded(address, name))
        return
    url = web_address(address, remote.url)
    if url is None:
        line.emit("\n\n(It named a file that has no web address.)")
        return
    if remote.owns(url):
        with suppress(httpx2.HTTPError, GreenroomError):
            line.emit(await _fetched(remote, url, name, media_type))
            return
    # A relative address inherits the password in the agent's own.
    link = str(url.copy_with(username=None, password=None, userinfo=b""))
    line.emit(f"\n\n<{quote(link, safe='%/:?#[]@!$&()*+,;=')}>")


def file_of(data: bytes, name: str, media_type: str) -> File:
    """Either of the name and the type stands in for the other."""
    media_type = media_type.partition(";")[0].strip() or mimetypes.guess_type(name)[0] or BINARY
    name = name or f"file{mimetypes.guess_extension(media_type) or ''}"
    return File(name=name, media_type=media_type, data=data)


def _embedded(address: str, name: str) -> File:
    kind, comma, text = address[5:].partition(",")
    with suppress(ValueError):
        data = unquote_to_bytes(text)
        if kind.lower().endswith(";base64"):
            data = base64.b64decode(data + b"==", altchars=b"-_")
        if comma:
            return file_of(data, name, kind)
    raise garbled("It sent a file as a data: URL that cannot be read.")


async def _fetched(remote: Remote, url: httpx2.URL, name: str, media_type: str) -> File:
    data = bytearray()
    async with remote.client.stream("GET", url) as response:
        response.raise_for_status()
        async for chunk in response.aiter_bytes():
            data += chunk
            limits.ATTACHMENT_BYTES.check(len(data))
    media_type = media_type or response.headers.get("content-type", "")
    return file_of(bytes(data), name or PurePosixPath(url.path).name, media_type)
