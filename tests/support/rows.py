"""The query API, as one caller uses it."""

from tests.support.server import Artifact, ok


def field(name, kind="text", **rules):
    return {"id": f"f_{name}", "name": name, "type": kind} | rules


def entity(name, *fields, once=False, **access):
    return {"id": f"e_{name}", "name": name, "fields": fields, "once": once, "access": access}


def faults(response):
    """Each diagnostic's code, by its path."""
    return {each["path"]: each["code"] for each in response.json()["error"]["diagnostics"]}


class Rows:
    def __init__(self, api, path, name=None):
        self.api, self.path, self.name = api, path, name

    def __getitem__(self, name):
        """The same caller, on this entity."""
        return Rows(self.api, self.path, name)

    def send(self, op, **request):
        return self.api.post(self.path, json={"op": op, "entity": self.name} | request)

    def ask(self, op, **request):
        return ok(self.send(op, **request))

    def add(self, **values):
        return self.ask("create", values=values)["id"]

    def get(self, row_id):
        return self.ask("get", id=row_id)["row"]

    def column(self, name, **request):
        return [row[name] for row in self.ask("list", **request)["rows"]]


class Collector(Artifact):
    """A form or an app. `rows` are its maker's."""

    def __init__(self, room, vertical, **document):
        super().__init__(room, room.create(vertical=vertical).id)
        self.rows = self.rows_of(room)
        self.change(**document)

    def change(self, **document):
        """Gives the new version."""
        result = self.result("setDocument", document=document)
        assert result["ok"], result
        return result["version"]

    def rows_of(self, room, *, framed=False):
        return Rows(room.api, f"{self.path}/data{'?framed=true' * framed}")

    def publish(self, state="open"):
        return ok(self.room.api.put(f"{self.path}/publication", json={"state": state}))

    def visitor(self):
        """Someone new, who has the public link and no login."""
        url = ok(self.room.api.get(f"{self.path}/publication"))["url"]
        return Rows(self.room.server.client(), f"/api/public/{url.rpartition('/')[2]}/data")
