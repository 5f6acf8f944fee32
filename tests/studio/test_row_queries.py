"""Reading rows: filters, order, pages, relations and counts."""

import random

import pytest

from tests.support.rows import Collector, entity, faults, field
from tests.support.server import ok, refusal
from tests.support.tables import options

GUEST = entity(
    "guest",
    field("name", required=True),
    field("age", "integer", min=0),
    field("paid", "boolean"),
    field("day", "date"),
    field("at", "datetime"),
    field("meal", "choice", options=options("Fish", "Vegan", "Beef")),
    field("allergies", "multichoice", options=options("Nuts", "Egg", "Nut")),
)


@pytest.fixture
def party(room):
    party = Collector(room, "app", entities=[GUEST])
    add = party.rows.add
    add(name="Ada", age=36, paid=True, day="2026-03-01", meal="vegan", allergies=["nuts", "egg"])
    add(name="ZOË 王", age=9, paid=False, at="2026-03-01T23:30:00-08:00", allergies=["nut"])
    add(name="100%_'; DROP TABLE rooms; --", age=36, meal="fish", allergies=["egg"])
    add(name="Dee", day="2026-02-28", meal="vegan")
    return party


def test_it_describes_itself(party, room):
    described = ok(room.api.get(party.rows.path))
    [guest] = described["entities"]
    assert (described["modelVersion"], described["state"]) == (2, "draft")
    assert guest["actions"] == dict.fromkeys(["read", "create", "update", "delete"], "all")
    assert guest["schema"]["required"] == ["name"]
    assert guest["schema"]["properties"]["age"] == {"type": "integer", "title": "age", "minimum": 0}
    samples = {"allergies": ["egg"], "id": 1} | party.rows.get(1) | {"at": "2026-01-01T00:00:00Z"}
    for name, operators in guest["operators"].items():
        given = samples[name]
        one = given[0] if name == "allergies" else given
        special = {"in": [one], "contains": one, "isNull": True}
        party.rows.ask("count", where={name: {op: special.get(op, given) for op in operators}})
    assert refusal(room.api.get(f"{room.create().path}/data")) == (400, "no_data")


def test_filters(party):
    for where, expected in [
        ({"age": {"gte": 9.5, "lt": 2**40}}, [1, 3]),
        ({"age": {"ne": 36}}, [2, 4]),
        ({"age": {"in": [9, None]}}, [2, 4]),
        ({"age": {"in": []}}, []),
        ({"age": {"eq": 36}, "meal": {"eq": "vegan"}}, [1]),
        ({"paid": {"eq": False}}, [2]),
        ({"paid": {"isNull": True}}, [3, 4]),
        ({"day": {"lte": "2026-02-28"}}, [4]),
        ({"at": {"eq": "2026-03-02T16:30:00+09:00"}}, [2]),
        ({"name": {"contains": "aD"}}, [1]),
        ({"name": {"contains": "zoë 王"}}, [2]),
        ({"name": {"contains": "%_'"}}, [3]),
        ({"name": {"contains": "_"}}, [3]),
        ({"allergies": {"contains": "nut"}}, [2]),
        ({"allergies": {"in": ["nut", "nuts"]}}, [1, 2]),
        ({"allergies": {"eq": ["egg", "nuts"]}}, [1]),
        ({"allergies": {"ne": ["egg"]}}, [1, 2, 4]),
        ({"f_age": {"lt": 10}, "createdAt": {"gt": "2020-01-01T00:00:00Z"}}, [2]),
    ]:
        assert party.rows.column("id", where=where) == expected, where
        assert party.rows.ask("count", where=where) == {"count": len(expected)}


def test_a_bad_query_says_where_it_is_wrong(party):
    for request, path, code in [
        ({"entity": "ghost"}, "/entity", "unknown_entity"),
        ({"select": ["name", "a/b"]}, "/select/1", "unknown_field"),
        ({"where": {"a/b": {"eq": 1}}}, "/where/a~1b", "unknown_field"),
        ({"where": {"paid": {"gt": True}}}, "/where/paid/gt", "unknown_operator"),
        ({"where": {"age": {"eq": "36"}}}, "/where/age/eq", "invalid_value"),
        ({"where": {"age": {"in": 36}}}, "/where/age/in", "invalid_value"),
        ({"where": {"meal": {"eq": "Vegan"}}}, "/where/meal/eq", "unknown_option"),
        ({"order": ["allergies"]}, "/order/0", "invalid_order"),
        ({"after": "nonsense"}, "/after", "invalid_cursor"),
    ]:
        assert faults(party.rows.send("list", **request)) == {path: code}
    after = party.rows.ask("list", order=["age"], limit=1)["next"]
    assert refusal(party.rows.send("list", order=["-age"], after=after)) == (400, "invalid_cursor")
    assert refusal(party.rows.send("list", limit=201)) == (400, "invalid_request")
    assert refusal(party.rows.send("get", id=2**40)) == (400, "invalid_request")
    crowded = {name: {"in": [1] * 300} for name in ("id", "age")}
    assert refusal(party.rows.send("count", where=crowded)) == (413, "over_limit")
    assert refusal(party.rows.send("get")) == (400, "no_id")
    assert refusal(party.rows.send("get", id=9)) == (404, "no_such_row")


def test_pages_give_every_row_once_in_any_order(room):
    pools = {
        "integer": [1, 2, -5],
        "number": [0.1, 1e300, -2.5],
        "boolean": [True, False],
        "text": ["a", "b"],
        "datetime": ["2026-03-01T00:00:00.250Z", "2025-01-01T09:00:00Z"],
    }
    fields = (field(kind, kind) for kind in pools)
    rows, dice = Collector(room, "app", entities=[entity("t", *fields)]).rows, random.Random(5)
    for _ in range(18):
        rows.add(**{kind: dice.choice([None, *pool]) for kind, pool in pools.items()})
    everything = rows.ask("list")["rows"]
    for _ in range(8):
        order = [dice.choice(["", "-"]) + kind for kind in dice.sample(sorted(pools), 2)]
        expected = sorted(everything, key=lambda row: row["id"], reverse=order[-1][0] == "-")
        for term in reversed(order):
            name = term.removeprefix("-")
            filled = [row for row in expected if row[name] is not None]
            filled.sort(key=lambda row, name=name: row[name], reverse=term != name)
            expected = filled + [row for row in expected if row[name] is None]
        pages = [rows.ask("list", order=order, limit=4)]
        while pages[-1]["next"]:
            pages.append(rows.ask("list", order=order, limit=4, after=pages[-1]["next"]))
        assert [row for page in pages for row in page["rows"]] == expected, order

    newest = rows.ask("list", order=["-createdAt"], limit=2)
    rows.add()
    assert rows.column("id", order=["-createdAt"], limit=2, after=newest["next"]) == [16, 15]


def test_code_does_the_counting(party):
    by_meal = party.rows.ask("count", groupBy="meal")
    assert [tuple(each.values()) for each in by_meal["groups"]] == [
        ("vegan", 2),
        ("fish", 1),
        (None, 1),
    ]
    summary = party.result("invoke", op="app.summary")
    fields = {each["name"]: each for each in summary["fields"]}
    tallies = {
        name: [(tally["label"], tally["count"]) for tally in each["tallies"]]
        for name, each in fields.items()
    }
    assert (summary["count"], fields["allergies"]["answered"]) == (4, 3)
    assert tallies["allergies"] == [("Nuts", 1), ("Egg", 2), ("Nut", 1)]
    assert tallies["meal"] == [("Fish", 1), ("Vegan", 2), ("Beef", 0)]
    assert tallies["age"] == [("36", 2), ("9", 1)]
    assert [fields["age"][key] for key in ("answered", "min", "max", "mean")] == [3, 9, 36, 27]
    assert (fields["day"]["min"], fields["at"]["max"]) == ("2026-02-28", "2026-03-02T07:30:00Z")

    vegans = party.rows.ask("summary", where={"meal": {"eq": "vegan"}})
    assert (vegans["count"], vegans["fields"][1]["mean"]) == (2, 36)
    assert party.result("invoke", op="app.query", params={"op": "count"}) == {"count": 4}


def test_the_largest_numbers_do_not_spoil_a_summary(room):
    wide = entity("wide", field("whole", "integer"), field("real", "number"))
    rows = Collector(room, "app", entities=[wide]).rows
    for real in (1.7e308, 1.6e308, 5e-324):
        rows.add(whole=2**53 - 1, real=real)
    whole, real = rows.ask("summary")["fields"]
    assert (whole["mean"], real["max"]) == (pytest.approx(2**53), 1.7e308)


def test_names_are_any_text_and_former_ones_still_work(room):
    book = entity("book", field("title"))
    odd = {"id": "odd", "name": "-book.title", "type": "integer"}
    app = Collector(
        room, "app", entities=[book, entity("vote", field("book", "ref", to="book"), odd)]
    )
    books, votes = app.rows["book"], app.rows["vote"]
    for title, rank in [("Emma", 2), ("Dune", 1), ("Ulysses", 3)]:
        votes.add(book=books.add(title=title), odd=rank)
    assert refusal(app.rows.send("list")) == (400, "no_entity")
    assert votes.column("id", order=["-book.title"]) == [2, 1, 3]
    assert votes.column("id", order=["--book.title"]) == [3, 1, 2]
    dune = votes.ask("list", select=["book.title"], where={"book.title": {"lt": "E"}})
    assert dune["rows"] == [{"id": 2, "book.title": "Dune"}]
    assert votes.ask("summary")["fields"][0]["tallies"][0]["label"] == "Emma"

    app.change(entities=[book | {"name": "novel", "fields": [field("title") | {"name": "Title"}]}])
    books.add(title="Walden")
    walden = books.ask("list", select=["title"], where={"title": {"eq": "Walden"}})
    assert walden["rows"] == [{"id": 4, "Title": "Walden", "title": "Walden"}]
