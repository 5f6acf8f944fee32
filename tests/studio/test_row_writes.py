"""Writing rows: strict values, the rules between rows, and answers that an edit overtook."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.rows import Collector, entity, faults, field
from tests.support.server import refusal
from tests.support.tables import options

MEALS = options("Fish", "Vegan", "Beef")
# By type: its rules, values that come back as they went in, and values that are refused.
VALUES = {
    "text": ({"max": 9}, ["007", " a\r\n=b ", "Zoë 王"], [7, True, ["a"], "x" * 10]),
    "longtext": ({}, ["a</script><b>"], [{}, "x" * 32_001]),
    "email": ({}, ["Ada+x@example.org"], ["ada", "a@b", "a b@example.org"]),
    "url": ({}, ["https://example.org/?a=b"], ["javascript:alert(1)", "example.org"]),
    "phone": ({}, ["+44 (0)20 7946-0000", "007"], ["call me", "+", 123456]),
    "integer": ({"min": 0}, [0, 2**53 - 1], ["7", 1.5, True, 2**53, -1, 1e300]),
    "number": ({"max": 10}, [0.1, -3], ["0.1", False, 10.5, -(10**400)]),
    "boolean": ({}, [True, False], [0, "true"]),
    "date": ({"min": "2026-01-01"}, ["2026-03-01"], ["2026-02-30", "20260301", "2025-12-31", 5]),
    "datetime": ({}, ["2026-03-01T07:30:00Z"], ["2026-03-01T07:30:00", "0001-01-01T00:00+05:00"]),
    "choice": ({"options": MEALS}, ["fish"], ["Fish", ["fish"]]),
    "multichoice": (
        {"options": MEALS, "max": 2},
        [["vegan", "fish"]],
        ["fish", ["fish", "fish"], ["ham"], [["fish"]], ["fish", "vegan", "beef"]],
    ),
}


def question(name, kind="text", **rules):
    return {"id": name.lower(), "label": name, "type": kind} | rules


def test_values_are_taken_strictly_and_kept_as_they_are(room):
    fields = (field(kind, kind, **rules) for kind, (rules, _, _) in VALUES.items())
    rows = Collector(room, "app", entities=[entity("all", *fields)]).rows
    for kind, (_, good, bad) in VALUES.items():
        for value in good:
            made = rows.ask("create", values={kind: value})
            assert made["row"] == rows.get(made["id"])
            assert made["row"][kind] == value
        for value in bad:
            refused = rows.send("create", values={kind: value})
            assert list(faults(refused)) == [f"/values/{kind}"], value
    assert rows.ask("count")["count"] == sum(len(good) for _, good, _ in VALUES.values())

    # A date is the same day everywhere, and a time is the same moment.
    for offset, utc in [("-08:00", "2026-03-01T08:30:00Z"), ("+09:00", "2026-02-28T15:30:00Z")]:
        row = rows.get(rows.add(date="2026-03-01", datetime=f"2026-03-01T00:30:00{offset}"))
        assert (row["date"], row["datetime"]) == ("2026-03-01", utc)

    def raw(values):
        body = f'{{"op": "create", "values": {values}}}'
        return room.api.post(rows.path, content=body, headers={"content-type": "application/json"})

    assert raw(r'{"text": "a\u0000\ud800"}').json()["row"]["text"] == "a\ufffd?"
    for values in ('{"number": NaN}', '{"number": -1e999}', r'{"\ud800": 1}', '{"createdBy": "x"}'):
        assert raw(values).status_code == 400, values


def test_required_default_and_unique(room):
    fields = field("mail", required=True, unique=True), field("seats", "integer", default=1)
    rows = Collector(room, "app", entities=[entity("guest", *fields)]).rows
    assert faults(rows.send("create", values={"f_mail": " ", "seats": "2", "x": 1})) == {
        "/values/f_mail": "required",
        "/values/seats": "invalid_value",
        "/values/x": "unknown_field",
    }
    first, second = rows.add(mail="a"), rows.add(mail="b", seats=None)
    assert rows.column("seats") == [1, None]
    assert refusal(rows.send("create", values={"mail": "a"})) == (409, "not_unique")
    assert refusal(rows.send("update", id=second, values={"mail": "a"})) == (409, "not_unique")
    assert refusal(rows.send("update", id=first, values={"mail": None})) == (400, "required")
    assert refusal(rows.send("update", id=first, values={"seats": True})) == (400, "invalid_value")
    changed = rows.ask("update", id=first, values={"mail": "a", "seats": 4})["row"]
    assert changed == rows.get(first)
    assert (changed["mail"], changed["seats"]) == ("a", 4)


def test_references_hold_and_a_vote_counts_once(room):
    book = entity("book", field("title"), field("sequel", "ref", to="book"))
    vote = entity("vote", field("book", "ref", to="book"), once=True)
    app = Collector(room, "app", entities=[book, vote])
    books, votes = app.rows["book"], app.rows["vote"]
    emma, dune = books.add(title="Emma"), books.add(title="Dune")
    assert faults(votes.send("create", values={"book": 99})) == {"/values/book": "no_such_row"}
    mine, other = votes.add(book=emma), votes.add(book=dune)
    assert refusal(votes.send("create", values={"book": emma})) == (409, "already_there")
    assert refusal(votes.send("update", id=other, values={"book": emma})) == (409, "already_there")
    app.rows_of(room.join("member"))["vote"].add(book=dune)

    assert refusal(books.send("delete", id=emma)) == (409, "row_in_use")
    votes.ask("delete", id=mine)
    books.ask("update", id=emma, values={"sequel": emma})
    assert books.ask("delete", id=emma) == {"id": emma}
    app.change(entities=[book])
    refused = books.send("delete", id=dune)
    assert refusal(refused) == (409, "row_in_use")
    assert refused.json()["error"]["hint"].startswith("Restore a version that has “vote”")
    app.change(entities=[book, vote])
    for row_id in votes.column("id"):
        votes.ask("delete", id=row_id)
    books.ask("delete", id=dune)


def test_hidden_answers_are_neither_required_nor_stored(room):
    fields = [
        question("A", "boolean"),
        question("B", "boolean", showIf={"field": "a", "value": True}),
        question("C", required=True, showIf={"field": "b", "value": True}),
        question("D"),
    ]
    form = Collector(room, "form", fields=fields)
    rows = form.rows

    def stored(row_id):
        return [rows.get(row_id)[name] for name in "ABCD"]

    declined = rows.add(A=False, B=True, C="gone")
    assert stored(declined) == [False, None, None, None]
    assert faults(rows.send("create", values={"A": True, "B": True})) == {"/values/C": "required"}
    revealing = rows.send("update", id=declined, values={"A": True, "B": True})
    assert faults(revealing) == {"/values/C": "required"}

    whole = rows.add(A=True, B=True, C="here", D="older than its condition")
    form.change(fields=[*fields[:3], question("D", showIf={"field": "c", "value": "other"})])
    rows.ask("update", id=whole, values={"A": False})
    assert stored(whole) == [False, None, None, "older than its condition"]


def test_an_answer_begun_before_an_edit_is_accepted(room):
    name, meal, age = question("Name"), question("Meal", "choice", options=MEALS), question("Age")
    form = Collector(room, "form", fields=[name, meal, age, question("Note")])
    begun = form.state()["version"]
    form.publish()
    visitor = form.visitor()
    edited = [
        name | {"label": "Guest"},
        meal | {"options": MEALS[:1]},
        age | {"type": "integer"},
        {"id": "new", "label": "Name", "type": "text", "required": True},
    ]
    newest = form.change(fields=edited)
    for years in ("42", "007"):
        values = {"Name": "Ada", "Meal": "beef", "Age": years, "Note": "by the window"}
        visitor.ask("create", values=values, modelVersion=begun)
    assert refusal(visitor.send("create", values=values))[0] == 400
    assert refusal(visitor.send("create", modelVersion=newest + 1)) == (400, "no_such_version")

    first = form.rows.get(1)
    assert [first[key] for key in ("Guest", "Name", "Meal", "Age")] == ["Ada", None, "beef", 42]
    assert (first["modelVersion"], "Note" in first) == (begun, False)
    exported = form.export("csv").text
    assert exported.count("by the window") == 2
    assert "007" in exported
    assert form.rows.column("id", where={"Meal": {"eq": "beef"}}) == [1, 2]

    [described] = form.rows.ask("describe")["entities"]
    assert (described["archived"], described["archivedOptions"]) == (["Note"], {"meal": MEALS[1:]})

    # An old row can be corrected without meeting the newer rules.
    form.rows.ask("update", id=2, values={"Meal": "beef", "Age": 7})
    assert (form.rows.get(2)["Age"], "007" in form.export("csv").text.split(",")) == (7, False)


def test_writes_that_share_a_commit_stand_or_fall_alone(room):
    seat = field("seat", "integer", unique=True)
    app = Collector(room, "app", entities=[entity("ticket", seat)])

    def book(turn):
        if turn == 30:
            return app.change(entities=[entity("ticket", seat, field("note"))])
        return app.rows.send("create", values={"seat": turn % 20}, key=f"k{turn % 40}")

    with room.events() as events, ThreadPoolExecutor(12) as pool:
        replies = [reply for turn, reply in enumerate(pool.map(book, range(80))) if turn != 30]
        events.until("data", artifactId=app.id)
    assert sorted(app.rows.column("seat")) == list(range(20))
    assert {refusal(each) for each in replies if not each.is_success} == {(409, "not_unique")}
    stored = {each.json()["id"] for each in replies if each.is_success}
    assert stored == set(app.rows.column("id"))
