import pytest

from greenroom.core import limits
from tests.support.server import ok, refusal

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def upload(room, name="notes.txt", data=b"Tides."):
    return room.api.post(f"{room.path}/attachments", params={"name": name}, content=data)


def fetch(room, file):
    return room.api.get(f"{room.path}/attachments/{file['id']}", params={"name": file["name"]})


def send(room, *files, text=""):
    return room.api.post(f"{room.path}/messages", json={"text": text, "files": files})


def test_a_member_sends_a_file_that_a_guest_can_read_but_not_send(room):
    member, guest = room.join("member"), room.join("guest")
    file = ok(upload(member, "C:\\mine\\潮汐.txt"))
    assert (file["name"], file["mediaType"], file["size"]) == ("潮汐.txt", "text/plain", 6)
    ok(send(member, file))
    assert guest.messages()[0]["files"] == [file]
    assert fetch(guest, file).content == b"Tides."
    assert "Files: 潮汐.txt" in guest.api.get(f"{room.path}/export").text
    assert refusal(upload(guest)) == refusal(send(guest, file)) == (403, "forbidden")


@pytest.mark.parametrize(
    ("name", "data", "served", "disposition"),
    [
        ("shot.dat", PNG, "image/png", "inline"),
        ("page.html", b"<script>1</script>", "application/octet-stream", "attachment"),
        ("logo.svg", b"<svg/>", "application/octet-stream", "attachment"),
        ("shot.png", b"<html>", "application/octet-stream", "attachment"),
    ],
)
def test_only_raster_pictures_are_shown_in_place(room, name, data, served, disposition):
    file = ok(upload(room, name, data))
    headers = fetch(room, file).headers
    assert (file["mediaType"] == "image/png") == (data == PNG)
    assert headers["content-type"] == served
    assert headers["content-disposition"] == f'{disposition}; filename="{name}"'
    assert headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in headers["content-security-policy"]


def test_a_message_takes_only_this_rooms_files_as_they_were_uploaded(server, room):
    file, other = ok(upload(room)), server.room()
    assert refusal(send(other, file)) == refusal(fetch(other, file)) == (404, "no_such_file")
    for changed in ({"size": 1}, {"name": "../notes.txt"}, {"name": ".."}):
        assert refusal(send(room, file | changed)) == (400, "wrong_file")
    assert refusal(send(room, file, text="/help")) == (400, "files_in_command")
    assert room.messages() == other.messages() == []


def test_a_file_has_a_limit_of_its_own(room):
    most = limits.ATTACHMENT_BYTES.most
    assert ok(upload(room, data=bytes(most)))["size"] == most
    assert refusal(upload(room, data=bytes(most + 1)))[1] == "over_limit"
