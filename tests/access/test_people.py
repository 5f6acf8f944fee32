import sys

import httpx2
import pytest

from tests.support.model import Say
from tests.support.server import TOKEN, ok, refusal, until


def test_a_sign_in_link_works_once(server):
    link, first, second = server.sign_in_link(), server.client(), server.client()
    assert refusal(first.get("/api/me")) == (401, "not_signed_in")

    response = first.get(link)
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert ok(first.get("/api/me"))["role"] == "owner"

    assert second.get(link).headers["Location"] == "/?signin=expired"
    assert second.get("/api/me").status_code == 401


def test_a_link_is_no_bearer_token(server):
    token = server.sign_in_link().rpartition("/")[2]
    assert server.client(token).get("/api/me").status_code == 401


def test_signing_out_ends_the_session_itself(server):
    browser = server.client()
    browser.get(server.sign_in_link())
    [session] = browser.cookies.values()
    ok(server.client(session).get("/api/me"))
    ok(browser.post("/api/signout"))
    assert server.client(session).get("/api/me").status_code == 401


def test_several_people_are_live_in_one_room(room):
    guest = room.join(name="Visitor")
    with room.events() as mine, guest.events() as theirs:
        guest.post("@Ann hello")
        for events in (mine, theirs):
            events.until("done")
            assert [each["author"] for each in events.of("message")] == ["Visitor", "Ann"]
        assert [each["name"] for each in mine.of("presence")[-1]["people"]] == ["Host", "Visitor"]


@pytest.mark.parametrize("how", ["invitations", "people"])
def test_revocation_ends_open_streams_and_nobody_elses(room, how):
    invitation = room.invite("member")
    revoked, other = room.join(invitation=invitation), room.join()
    target = invitation if how == "invitations" else ok(revoked.api.get("/api/me"))
    with revoked.events() as ended, other.events() as alive:
        ok(room.api.delete(f"{room.path}/{how}/{target['id']}"))
        room.post("@Ann after they left")
        alive.until("done")
        list(ended)
    assert ended.of("message") == []
    assert refusal(revoked.api.get(f"{room.path}/messages")) == (404, "no_such_room")
    link_works = room.server.client().get(f"/api/join/{invitation['secret']}").is_success
    assert link_works == (how == "people")


def test_a_revoked_persons_waiting_message_is_not_answered(room, model):
    invitation = room.invite()
    model.script("Ann", Say("Hm", hold := model.gate()))
    room.post("@Ann think")
    waiting = room.join(invitation=invitation).post("spend the owner's money")
    ok(room.api.delete(f"{room.path}/invitations/{invitation['id']}"))
    hold.set()
    room.settle()
    assert room.answers(waiting) == []


def test_a_second_invitation_raises_a_role_and_never_lowers_it(room):
    person = room.join("guest")
    for offered in ("member", "guest"):
        ok(person.api.post(f"/api/join/{room.invite(offered)['secret']}", json={"name": "Again"}))
        assert ok(person.api.get(room.path))["role"] == "member"
    assert [each["name"] for each in ok(room.api.get(f"{room.path}/people"))] == ["Host", "Visitor"]


def test_a_guest_who_floods_the_room_is_slowed(room):
    guest = room.join()
    for _ in range(30):
        guest.post("/notes")
    flood = guest.api.post(f"{room.path}/messages", json={"text": "/notes"})
    assert refusal(flood) == (429, "over_limit")


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "rebound.example"}, "foreign_host"),
        ({"Origin": "http://elsewhere.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, headers, code):
    ok(server.api.get("/api/me", headers={"Origin": server.url}))
    assert refusal(server.api.get("/api/me", headers=headers)) == (403, code)
    assert refusal(server.api.get("/health", headers=headers)) == (403, code)


def reachable(url):
    try:
        return httpx2.get(f"{url}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_share_switch_opens_another_address_and_is_remembered(start_server):
    server = start_server()
    room, other = server.room(), server.url.replace("127.0.0.1", "127.0.0.2")
    assert not reachable(other)
    assert not room.invite()["shared"]

    shared = ok(server.api.put("/api/admin/share", json={"network": True, "address": "127.0.0.2"}))
    assert shared["url"] == other and shared["qr"].startswith("data:image/svg+xml")
    assert room.invite()["url"].startswith(f"{other}/join/")
    server.stop()
    server.start()
    assert reachable(other)

    headers = {"Authorization": f"Bearer {TOKEN}"}
    with httpx2.stream(
        "GET", f"{other}{room.path}/events", headers=headers, trust_env=False
    ) as sse:
        ok(server.api.put("/api/admin/share", json={"network": False}))
        sse.read()
    until(lambda: not reachable(other))


def test_a_public_address_is_admitted_once_it_is_named(server):
    proxied = {"Host": "room.example.org", "Origin": "https://room.example.org"}
    assert server.api.get("/api/me", headers=proxied).status_code == 403
    assert server.api.put("/api/admin/share", json={"publicUrl": "room"}).status_code == 400
    try:
        ok(server.api.put("/api/admin/share", json={"publicUrl": "https://Room.example.org:443/"}))
        ok(server.api.get("/api/me", headers=proxied))
        signed_in = server.client().get(server.sign_in_link(), headers=proxied)
        assert "Secure" in signed_in.headers["Set-Cookie"]
    finally:
        ok(server.api.put("/api/admin/share", json={}))


def test_nobody_takes_the_owners_name(server, room):
    joining = server.client().post(f"/api/join/{room.invite()['secret']}", json={"name": "HOST"})
    assert refusal(joining) == (409, "name_taken")
    assert refusal(room.join().api.patch("/api/me", json={"name": "Host"})) == (409, "name_taken")
