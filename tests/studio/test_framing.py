"""The server's side of frames: the owner's settings, trials in a browser, and tickets."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.support.server import Events, ok, refusal

SITE = "https://intranet.example"


@pytest.fixture
def allow(server):
    yield lambda **settings: server.api.put("/api/admin/frames", json=settings)
    ok(server.api.put("/api/admin/frames", json={}))


def test_allowed_hosts_widen_only_what_a_page_loads(room, allow):
    deck = room.create()
    for bad in ("*", "https:", "a.example; connect-src *", 'a.example/">', "data:", "a.example\nb"):
        assert allow(hosts=[bad]).is_client_error, bad
    assert allow(embedders=[f"{SITE}/page"]).is_client_error
    assert room.join("member").api.put("/api/admin/frames", json={}).status_code == 403

    saved = ok(allow(hosts=["CDN.example:443/", "https://cdn.example/lib/"], embedders=[SITE]))
    assert saved["hosts"] == ["https://cdn.example", "https://cdn.example/lib/"]
    policy = room.api.get(deck.state()["frameUrl"]).headers["content-security-policy"]
    widened = [part.split()[0] for part in policy.split(";") if "cdn.example" in part]
    assert widened == ["script-src", "style-src", "img-src", "font-src"]
    assert policy.endswith("frame-ancestors 'self'")
    assert "script-src 'unsafe-inline' https://cdn.example" in deck.export("html").text


def test_a_screenshot_needs_an_editors_browser_and_a_real_picture(room):
    deck, guest = room.create(), room.join("guest")
    png = io.BytesIO()
    Image.new("RGB", (4, 4)).save(png, "png")
    real, cut = (
        f"data:image/png;base64,{base64.b64encode(data).decode()}"
        for data in (png.getvalue(), png.getvalue()[:40])
    )
    with room.events(), guest.api.stream("GET", f"{room.path}/events?viewer=true"):
        assert deck.call("screenshot")["error"]["code"] == "no_viewer"
    assert guest.api.post(f"{deck.path}/studio", json={"method": "screenshot"}).status_code == 403

    with room.api.stream("GET", f"{room.path}/events?viewer=true") as stream:
        events = Events(stream)

        def answered(picture):
            with ThreadPoolExecutor() as pool:
                call = pool.submit(deck.call, "screenshot")
                trial = f"{deck.path}/trials/{events.until('screenshot')['requestId']}"
                assert guest.api.put(trial, json={"picture": real}).status_code == 403
                ok(room.api.post(trial))
                assert refusal(room.api.post(trial)) == (409, "trial_taken")
                ok(room.api.put(trial, json={"picture": picture}))
                return call.result()

        assert answered(real)["result"] == real
        assert answered(cut)["error"]["code"] == "screenshot_failed"


def test_a_ticket_opens_one_studio_while_its_site_is_allowed(server, room, allow):
    deck, other = room.create(), room.create()
    tickets, state = f"{deck.path}/tickets", {"method": "getState"}
    assert refusal(room.api.post(tickets, json={"origin": SITE})) == (403, "foreign_embedder")
    ok(allow(embedders=[SITE]))
    ticket = ok(room.api.post(tickets, json={"origin": SITE}))["ticket"]
    host = server.client(ticket)

    assert ok(host.post(f"{deck.path}/studio", json=state))["result"]["id"] == deck.id
    for beyond in (f"{other.path}/studio", tickets, "/api/signin-links"):
        assert host.post(beyond, json=state).status_code == 403
    assert host.delete(deck.path).status_code == 403

    frame_url = ok(host.get(f"{deck.path}/embed"))["artifact"]["frameUrl"]
    page = server.client().get(frame_url)
    assert page.headers["content-security-policy"].endswith(f"frame-ancestors 'self' {SITE}")
    for wrong in (frame_url.rpartition("/")[2], ticket.replace(".e", ".f", 1), f"{ticket}0"):
        reply = server.client(wrong).post(f"{deck.path}/studio", json=state)
        assert refusal(reply) == (401, "bad_ticket")

    guests = server.client(ok(room.join().api.post(tickets, json={"origin": SITE}))["ticket"])
    edit = {"method": "setRenderer", "params": {"html": "<p>"}}
    assert guests.post(f"{deck.path}/studio", json=edit).status_code == 403

    ok(allow())
    assert refusal(host.post(f"{deck.path}/studio", json=state)) == (403, "foreign_embedder")
    assert server.client().get(frame_url).status_code == 403
