"""Video and sound on a slide: uploaded, served and exported."""

import io
import wave
from zipfile import ZipFile

import pytest

from greenroom.core import limits
from tests.media.standin import MP4, PNG
from tests.support.server import ok, refusal
from tests.verticals.decks import placed


def silence():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    return file.getvalue()


@pytest.fixture
def deck(room):
    return room.create()


def upload(deck, data):
    return deck.room.api.post(f"{deck.path}/files", content=data)


def test_a_video_larger_than_other_requests_is_served_in_ranges(deck):
    name = ok(upload(deck, MP4 + bytes(limits.REQUEST_BYTES.most)))["src"].removeprefix("asset:")
    guest = deck.room.join("guest")
    part = guest.api.get(f"{deck.path}/files/{name}", headers={"Range": "bytes=4-11"})
    assert (part.status_code, part.headers["content-type"]) == (206, "video/mp4")
    assert part.content == b"ftypmp42"
    assert refusal(guest.api.post(f"{deck.path}/files", content=MP4)) == (403, "forbidden")
    assert refusal(upload(deck, b"<html>video</html>")) == (400, "not_a_picture")


def test_an_element_takes_only_a_file_of_its_kind(deck):
    def accepted(kind, src):
        slides = [{"elements": [placed(kind, 0, 0, 320, 180, src=src)]}]
        return deck.call("setDocument", document={"slides": slides}).get("result", {}).get("ok")

    video, picture = (ok(upload(deck, data))["src"] for data in (MP4, PNG))
    assert accepted("video", video)
    assert not accepted("image", video)
    assert not accepted("video", picture)
    assert not accepted("audio", "https://sea.example/waves.mp3")


def test_clips_are_embedded_in_a_pptx_and_a_broken_one_is_named(deck):
    video, sound, poster = (ok(upload(deck, data))["src"] for data in (MP4, silence(), PNG))
    elements = [
        placed("video", 0, 0, 480, 270, src=video, poster=poster, alt="Waves & wind"),
        placed("audio", 0, 300, 360, 54, src=sound),
        placed("video", 500, 0, 480, 270, id="broken", src="data:video/mp4;base64,AAAA"),
    ]
    assert deck.result("setDocument", document={"slides": [{"elements": elements}]})["ok"]
    exported = deck.export("pptx")
    assert "broken" in exported.headers["X-Export-Warnings"]
    package = ZipFile(io.BytesIO(exported.content))
    files = {name[-3:]: package.read(name) for name in package.namelist() if "/media/" in name}
    assert (files["mp4"], files["wav"]) == (MP4, silence())
    markup = package.read("ppt/slides/slide1.xml").decode()
    tags = ("<a:videoFile", "<a:audioFile", "<p:video>", "<p:audio>", "Waves &amp; wind")
    assert [markup.count(tag) for tag in tags] == [1] * 5
    assert b"relationships/audio" in package.read("ppt/slides/_rels/slide1.xml.rels")
