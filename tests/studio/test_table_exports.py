"""Collected rows, as files."""

import io
import zipfile

import pytest
from lxml import etree

from tests.support.server import ok, refusal
from tests.support.tables import add, exported, field, options, remodel, sheet

FORMULAS = ["=1+1", "+44 20", "-x", "@a", "\tb", "\rc"]
TEXTS = ["Zoë 王", 'a,"b"\nc', "007", "'); DROP TABLE rooms; --", "<r>x</r>", *FORMULAS]


@pytest.fixture
def app(room):
    return room.create(vertical="app")


def worksheets(response):
    """For each sheet's name, its rows: the text of a string, and the number of anything else."""
    book = zipfile.ZipFile(io.BytesIO(response.content))
    names = etree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    found = {}
    for number, name in enumerate(names, 1):
        cells = etree.fromstring(book.read(f"xl/worksheets/sheet{number}.xml"))
        assert cells.find(".//{*}f") is None
        found[name.get("name")] = [
            [c.findtext(".//{*}t") or float(c.findtext("{*}v")) for c in row]
            for row in cells.iterfind(".//{*}row")
        ]
    return found


def test_text_stays_text(app):
    remodel(app, field("a") | {"name": "=SUM(A1)"}, field("n", "integer"))
    for text in TEXTS:
        add(app, {"a": text, "n": -5})

    assert [row["=SUM(A1)"] for row in exported(app)] == TEXTS
    rows = sheet(app.export("csv"))
    assert [row["'=SUM(A1)"] for row in rows] == ["'" * (x in FORMULAS) + x for x in TEXTS]
    assert rows[0]["n"] == "-5"
    heading, *cells = worksheets(app.export("xlsx"))["things"]
    assert heading[2] == "=SUM(A1)"
    assert [row[2] for row in cells] == [text.replace("\r", "_x000D_") for text in TEXTS]


def test_each_type_in_each_format(app):
    drinks = options("Tea", "Coffee")
    kinds = ("boolean", "date", "datetime", "integer", "number")
    others = [field(kind, kind) for kind in kinds]
    remodel(app, field("drinks", "multichoice", options=drinks), *others)
    values = [False, "2026-03-01", "2026-03-01T03:00:00Z", 2**53 - 1, 0.5]
    given = {"drinks": ["tea", "coffee"], **dict(zip(kinds, values, strict=True))}
    add(app, given | {"datetime": "2026-03-01T12:00:00+09:00"})
    remodel(app, field("drinks", "multichoice", options=drinks[:1]), *others)

    assert given.items() <= exported(app)[0].items()
    assert ok(app.export("json"))["entities"][0]["fields"][0]["options"] == drinks
    words = ["Tea; Coffee", "false", "2026-03-01", "2026-03-01T03:00:00Z", str(2**53 - 1), "0.5"]
    assert [*sheet(app.export("csv"))[0].values()][2:8] == words
    cells = worksheets(app.export("xlsx"))["things"][1]
    assert cells[2:8] == ["Tea; Coffee", 0, 46082, 46082.125, str(2**53 - 1), 0.5]


def test_several_entities(room, app):
    books = {
        "id": "books",
        "name": "Books: read/unread",
        "fields": [field("title"), field("Title")],
    }
    votes = {"id": "votes", "name": "votes", "fields": [field("book", "ref", to="books")]}
    app.result("setDocument", document={"entities": [books, votes]})
    add(app, {"book": add(app, {"title": "Emma"}, entity="books")}, entity="votes")

    def export(api, **params):
        return api.get(f"{app.path}/export", params={"format": "csv"} | params)

    assert refusal(export(room.api)) == (400, "which_entity")
    assert refusal(export(room.api, entity="films")) == (404, "no_such_entity")
    assert [*sheet(export(room.api, entity="books"))[0]][2:4] == ["title", "Title (2)"]
    assert [*worksheets(app.export("xlsx"))] == ["Books  read unread", "votes"]
    app.result("setDocument", document={"entities": [books]})
    assert sheet(export(room.api, entity="votes"))[0]["book.title"] == "Emma"
    assert len(exported(app, "votes (archived)")) == 1

    guest = room.join().api
    assert refusal(export(guest)) == refusal(export(guest, format="xlsx")) == (403, "forbidden")
    assert "Emma" not in export(guest, format="json").text


def test_a_forms_csv_is_its_answers(room):
    form = room.create(vertical="form")
    fields = [{"id": "wine", "type": "ref", "label": "Wine", "to": "wines"}]
    lists = [{"id": "wines", "name": "Wines"}]
    form.result("setDocument", document={"fields": fields, "lists": lists})
    add(form, {"Wine": add(form, {"label": "Red"}, entity="Wines")})
    assert sheet(form.export("csv"))[0]["Wine.label"] == "Red"
