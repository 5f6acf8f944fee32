"""A class as its teacher runs it, and a lesson as one person takes it."""

import json

from tests.support.server import Events, ok


def marking(score, comment="Noted."):
    """What the grader writes."""
    return json.dumps({"comment": comment, "score_out_of_10": score})


class Class:
    def __init__(self, lesson, name="7A", pacing="follow"):
        self.lesson, self.room = lesson, lesson.room
        made = self.api.post(f"{lesson.path}/classes", json={"name": name, "pacing": pacing})
        self.id = ok(made)["id"]
        self.path = f"/api/classes/{self.id}"

    @property
    def api(self):
        return self.room.api

    def link(self):
        return ok(self.api.get(f"{self.path}/link"))

    def join(self, name="Ada"):
        return Learner(self.room.join(name=name, invitation=self.link()), self.lesson)

    def state(self):
        classes = ok(self.api.get(f"{self.room.path}/classes"))
        return next(each for each in classes if each["id"] == self.id)

    def change(self, **changes):
        return ok(self.api.patch(self.path, json=changes))

    def lead(self, scene, **fields):
        return ok(self.api.put(f"{self.path}/lead", json={"sceneId": scene} | fields))

    def floor(self, learner, given=True):
        return ok(self.api.put(f"{self.path}/learners/{learner.id}/floor", json={"given": given}))

    def results(self):
        return ok(self.api.get(f"{self.path}/results"))

    def rows(self):
        """The learners' results, by name."""
        return {each["name"]: each for each in self.results()["learners"]}


class Learner:
    """Its methods that may be refused give the response."""

    def __init__(self, room, lesson):
        self.room, self.api, self.path = room, room.api, lesson.path
        self.id = ok(self.api.get("/api/me"))["id"]

    def enter(self, group):
        ok(self.api.post(f"/api/join/{group.link()['secret']}", json={"name": "Ignored"}))

    def progress(self):
        return ok(self.api.get(f"{self.path}/progress"))

    def move(self, scene, action=0):
        ok(self.api.put(f"{self.path}/place", json={"sceneId": scene, "action": action}))

    def answer(self, question, *given):
        return self.api.post(f"{self.path}/answers", json={"questionId": question, "given": given})

    def work(self, **move):
        return self.api.post(f"{self.path}/projects/s6", json=move)

    def say(self, text):
        return self.api.post(f"{self.room.path}/messages", json={"text": text})

    def hand(self, group, up=True):
        return self.api.put(f"{group.path}/hand", json={"up": up})

    def ask(self, text, **fields):
        """The events of a private question's round."""
        body = {"text": text, "sceneId": "s2"} | fields
        with self.api.stream("POST", f"{self.path}/questions", json=body) as response:
            assert response.status_code == 200, response.read()
            events = Events(response)
            events.until("done")
        return events
