"""Every route, tried by everyone. A route that is missing from the table fails the test."""

import re

from tests.support.server import ok

ANYONE, SIGNED_IN, GUEST, MEMBER, OWNER = range(5)

ROUTES = {
    "GET /health": ANYONE,
    "GET /signin/{token}": ANYONE,
    "GET /api/join/{secret}": ANYONE,
    "POST /api/join/{secret}": ANYONE,
    "GET /api/me": SIGNED_IN,
    "PATCH /api/me": SIGNED_IN,
    "POST /api/signin-links": SIGNED_IN,
    "POST /api/signout": SIGNED_IN,
    "GET /api/rooms": SIGNED_IN,
    "GET /api/search": SIGNED_IN,
    "GET /api/models/status": SIGNED_IN,
    "POST /api/rooms": OWNER,
    "GET /api/skills": OWNER,
    "GET {room}": GUEST,
    "PATCH {room}": OWNER,
    "DELETE {room}": OWNER,
    "GET {room}/messages": GUEST,
    "POST {room}/messages": GUEST,
    "GET {room}/events": GUEST,
    "GET {room}/export": GUEST,
    "GET {room}/commands": GUEST,
    "DELETE {room}/inbox/{message_id}": MEMBER,
    "POST {room}/stop": MEMBER,
    "GET {room}/spending": MEMBER,
    "PUT {room}/universe": OWNER,
    "PUT {room}/cast/{agent_id}": OWNER,
    "DELETE {room}/cast/{agent_id}": OWNER,
    "GET {room}/notes": GUEST,
    "POST {room}/notes": MEMBER,
    "PATCH {room}/notes/{note_id}": OWNER,
    "DELETE {room}/notes/{note_id}": MEMBER,
    "GET {room}/people": GUEST,
    "DELETE {room}/people/{person_id}": OWNER,
    "GET {room}/invitations": OWNER,
    "POST {room}/invitations": OWNER,
    "DELETE {room}/invitations/{invitation_id}": OWNER,
    "GET {room}/artifacts": GUEST,
    "POST {room}/artifacts": MEMBER,
    "GET {artifact}": GUEST,
    "DELETE {artifact}": MEMBER,
    "POST {artifact}/studio": MEMBER,
    "GET {artifact}/versions": MEMBER,
    "POST {artifact}/restore": MEMBER,
    "POST {artifact}/retry": MEMBER,
    "POST {artifact}/stop": MEMBER,
    "GET {artifact}/export": GUEST,
    "POST {artifact}/files": MEMBER,
    "GET {artifact}/files/{name}": GUEST,
    "POST {artifact}/renderer-errors": MEMBER,
    "GET /frame/{artifact_id}": GUEST,
}

# One body that every route of the table accepts.
BODY = {
    "id": "ann",
    "agentId": "ann",
    "name": "Ann",
    "text": "/notes",
    "vertical": "slides",
    "method": "applyEdit",
    "params": {"patch": []},
    "version": 1,
    "errors": [],
    "everywhere": False,
    "universe": "agents: [{id: ann}]",
}
HIDDEN = {"no_such_room", "no_such_artifact"}


def test_each_route_admits_whom_it_should(server):
    paths = ok(server.api.get("/openapi.json"))["paths"]
    routes = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    elsewhere = server.room()

    for method, path in sorted(routes):
        short = path.replace("/api/rooms/{room_id}", "{room}")
        short = short.replace("/api/artifacts/{artifact_id}", "{artifact}")
        admin = path.startswith("/api/admin/")
        least = OWNER if admin else ROUTES[f"{method} {short}"]

        room = server.room()
        ids = {"room_id": room.id, "artifact_id": room.create().id, "agent_id": "ann"}
        ids["message_id"] = room.post("/notes")["id"]
        url = re.sub(r"\{(\w+)\}", lambda found, ids=ids: ids.get(found[1], "x"), path)
        people = server.client(), elsewhere.join("member").api, room.join().api
        people += room.join("member").api, server.api

        # The owner's settings are tried in their own tests, on servers of their own.
        for level, api in enumerate(people[: least + (not admin)]):
            with api.stream(method, url, json=BODY, params={"q": "x"}) as response:
                code = response.is_error and response.read() and response.json()["error"]["code"]
            refused = response.status_code in (401, 403) or code in HIDDEN
            assert refused == (level < least), (method, path, level, code)
            assert response.status_code < 500, (method, path, code)
