"""A lesson as PPTX, GIFT and a ZIP that comes back."""

import io
import json
import zipfile
from urllib.parse import unquote

import pytest
from PIL import Image
from pptx import Presentation

from tests.support.lessons import sample_lesson, staged
from tests.support.server import ok, refusal


def warnings(response):
    return json.loads(unquote(response.headers.get("X-Export-Warnings", "[]")))


def quiz_of(*questions):
    return {"title": "Q", "scenes": [{"type": "quiz", "title": "Quiz", "questions": questions}]}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def bring_in(room, data):
    return room.api.post(f"{room.path}/imports", content=data)


def test_the_deck_has_every_scene_and_the_narration_as_notes(room):
    document = sample_lesson()
    document["scenes"][1]["citations"] = [{"name": "Biology.pdf", "page": 12}]
    response = staged(room, document).export("pptx")
    slides = list(Presentation(io.BytesIO(response.content)).slides)
    notes = [s.notes_slide.notes_text_frame.text if s.has_notes_slide else "" for s in slides]

    # Three slides, a whiteboard, a widget, three questions and a project's two.
    assert len(slides) == 10
    assert notes[1].startswith("First, light.")
    assert "\nClass clown: So plants do not eat soil?\n" in notes[1]
    assert notes[1].endswith("Sources: Biology.pdf, page 12")
    assert notes[2].endswith("Discuss: What if leaves stopped?")
    assert b"m:oMath" in slides[3].part.blob
    assert any(shape.has_table for shape in slides[3].shapes)
    assert "Answer: A. Water; C. Light" in notes[6]
    assert b"Answer" not in slides[6].part.blob
    assert warnings(response) == [
        "“Light and the rate” is interactive: its slide only describes it."
    ]


def test_every_kind_of_drawing_is_a_native_shape(room):
    data = {"labels": ["a", "b"], "legends": ["n"], "series": [[1], [2, 3, 4]]}
    ends = {"startX": 10, "startY": 10, "endX": 90, "endY": 20, "points": ["arrow", ""]}
    script = [
        {"type": "wb_draw_text", "content": r"v=\frac{s}{t}"},
        {"type": "wb_draw_chart", "chartType": "pie", "data": data},
        {"type": "wb_clear"},
        {"type": "wb_draw_shape", "shape": "circle"},
        {"type": "wb_draw_line", **ends},
        {"type": "wb_draw_table", "data": [["a", "b"], ["c"]]},
        {"type": "wb_draw_code", "code": "x = 1", "elementId": "c"},
        {"type": "wb_edit_code", "elementId": "c", "operation": "insert_after", "lineId": "L1"}
        | {"content": "y = 2"},
    ]
    response = staged(room, {"scenes": [{"type": "slide", "actions": script}]}).export("pptx")
    _, first, *later = Presentation(io.BytesIO(response.content)).slides

    assert warnings(response) == []
    assert b"<m:f>" in first.part.blob
    assert any(shape.has_chart for shape in first.shapes)
    assert sum(len(slide.shapes) for slide in later) == 4
    assert "y = 2" in "".join(s.text for slide in later for s in slide.shapes if s.has_text_frame)


def test_gift_has_each_type_of_question(room):
    response = staged(room).export("gift")
    single, multiple, short = response.content.decode().split("\n\n")

    assert response.headers["content-disposition"].endswith("Photosynthesis.gift.txt")
    assert single.startswith(r"::Check yourself 1::[html]A leaf uses \\(6n\\) molecules")
    assert single.splitlines()[1:4] == ["\t~\\\\(6n\\\\)", "\t=\\\\(n\\\\)", "\t~\\\\(n^2\\\\)"]
    assert r"\\(\\frac\{6n\}\{6\} \= n\\)" in single
    weights = ["~%50%Water", "~%-100%Oxygen", "~%50%Light", "~%-100%Soil"]
    assert multiple.split("\n\t")[1:5] == weights
    assert "cupboard? {\n\t####Without light" in short


def test_gift_keeps_text_as_text(room):
    texts = ["%50% of [it]", "<b>a</b> ~ b", "[plain]王"]
    options = [{"id": f"o{n}", "text": text} for n, text in enumerate(texts)]
    asked = {"question": "x = {1}: #2?\n\n// next", "options": options, "answer": ["o1"]}
    response = staged(room, quiz_of(asked, {"question": "No key", "options": options})).export(
        "gift"
    )

    assert response.content.decode().splitlines() == [
        r"::Quiz 1::[html]x \= \{1\}\: \#2?<br>// next {",
        "\t" r"~&\#37;50% of [it]",
        "\t" r"=&lt;b&gt;a&lt;/b&gt; \~ b",
        "\t" r"~&\#91;plain]王",
        "}",
    ]
    assert warnings(response) == ["“Quiz 2” was left out: it needs two options and a key."]


def test_gift_needs_a_quiz(room):
    assert refusal(room.create(vertical="lesson").export("gift")) == (400, "no_questions")


@pytest.fixture
def exported(room):
    """The files in the ZIP of a lesson with a picture, and its document."""
    lesson, picture = staged(room), io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(picture, "png")
    source = ok(room.api.post(f"{lesson.path}/files", content=picture.getvalue()))["src"]
    element = {"type": "image", "src": source, "x": 0, "y": 0, "width": 9, "height": 9}
    patch = [{"op": "add", "path": "/scenes/0/slide/elements/-", "value": element}]
    assert lesson.result("applyEdit", patch=patch)["ok"]
    return unzipped(lesson.export("zip").content), lesson.document()


def test_a_zip_comes_back_whole_even_when_zipped_again(server, exported):
    files, document = exported
    resaved = {f"Lesson/{name}": data for name, data in files.items()} | {"__MACOSX/._x": b"0"}
    resaved["Lesson/greenroom.json"] = b"\xef\xbb\xbf" + files["greenroom.json"].replace(
        b"\n", b"\r\n"
    )
    for archive in (files, resaved):
        elsewhere = server.room()
        assert ok(bring_in(elsewhere, zipped(archive)))["status"] == "ready"
        [copy] = elsewhere.artifacts()
        assert copy.document() == document
        assert unzipped(copy.export("zip").content) == files


def test_what_is_no_export_is_refused_with_the_reason(room, exported):
    files, _ = exported
    contents = json.loads(files["greenroom.json"])

    def holding(**changes):
        return zipped({"greenroom.json": json.dumps(contents | changes)})

    for data, reason in [
        (b"", "not a ZIP"),
        (zipped(files)[:-40], "cut short"),
        (zipped({"notes.txt": "Hello"}), "holds no greenroom.json"),
        (zipped({"greenroom.json": "{"}), "damaged"),
        (holding(formatVersion=2), "newer Greenroom"),
        (holding(schemaVersion=99), "newer Greenroom"),
        (holding(document={"scenes": [{"type": "dance"}]}), "/scenes/0"),
    ]:
        response = bring_in(room, data)
        assert response.status_code == 400
        assert reason in response.json()["error"]["message"]
    assert len(room.artifacts()) == 1


def test_a_zip_that_unpacks_past_the_limit_is_refused_unread(room):
    data = bytearray(zipped({"greenroom.json": "{}"}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (2**31).to_bytes(4, "little")
    assert refusal(bring_in(room, bytes(data))) == (413, "over_limit")
