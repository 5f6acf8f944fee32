import pytest
from PIL import Image, ImageDraw, ImageFont

from greenroom.core.briefing import Excerpt
from greenroom.core.errors import Invalid
from greenroom.sources.readers import ocr
from tests.support.documents import pdf, upload
from tests.support.server import ok, until


def scan(text, font=None):
    """The picture of a whole page, as `pdf` takes it."""
    paper = Image.new("RGB", (612, 792), "white")
    ImageDraw.Draw(paper).text((60, 80), text, "black", font or ImageFont.load_default(22))
    return [(paper, (0, 0, 612, 792))]


async def test_without_ocr_a_scan_is_refused_and_scanned_pages_are_named(sources, add, monkeypatch):
    monkeypatch.setattr(ocr, "installed", lambda: False)
    with pytest.raises(Invalid, match=r"scan\.pdf is a scan with no text.*ocr extra"):
        await add(
            "scan.pdf", pdf(["", "Scanned by a phone"], pictures={1: scan("A"), 2: scan("B")})
        )
    source = await add("mixed.pdf", pdf(["Typed.", "", ""], pictures={3: scan("C")}))
    assert (source.unread_pages, source.waiting_pages) == ([3], [])
    with pytest.raises(Invalid, match=r"page 2-3 of mixed\.pdf"):
        await sources.reading([Excerpt(source_id=source.id, pages="2-3")])


def test_a_build_waits_for_ocr_and_an_illegible_page_is_named(room, model):
    pictures = {1: scan("The Severn bore travels upstream."), 2: scan("")}
    source = ok(upload(room, "scan.pdf", pdf(["", ""], pictures=pictures)))
    assert (source["waitingPages"], source["unreadPages"]) == ([1, 2], [])
    deck = room.create(brief="bores", parts=1, sources=[{"sourceId": source["id"], "pages": "1"}])
    assert deck.built()["status"] == "ready"
    assert "The Severn bore travels upstream." in model.prompt("schema")
    path = f"/api/sources/{source['id']}"
    until(lambda: not ok(room.api.get(path))["waitingPages"], 60)
    assert ok(room.api.get(path))["unreadPages"] == [2]
