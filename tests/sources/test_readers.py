import base64
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from greenroom.core import limits
from tests.support.documents import pdf, picture, png, upload
from tests.support.server import ok, refusal

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
M = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
ROOT_OVER_TWO = f"""<m:oMath {M}><m:f>
  <m:num><m:rad><m:deg/><m:e><m:sSup>
    <m:e><m:r><m:t>𝑥</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup>
  </m:sSup></m:e></m:rad></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"""
PASSWORD = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def texts(parsed):
    return [page["text"] for page in parsed["pages"]]


def chapters(parsed):
    return [
        (it["title"], it["level"], it["firstPage"], it["lastPage"]) for it in parsed["chapters"]
    ]


def images(room, source, number):
    return ok(room.api.get(f"/api/sources/{source['id']}/pages/{number}"))["images"]


def test_a_pdf_keeps_its_pages_and_bookmarks(parse):
    midway = "The rest of the first chapter. " * 9 + "\n海洋\n潮汐由月球引起。"
    pages = ["Leaves\nPhoto-\nsynthesis makes sugar.", "", midway, "The end."]
    parsed = ok(parse("Book.PDF", pdf(pages, title="Nature", bookmarks={1: "Leaves", 3: "海洋"})))
    assert texts(parsed)[:2] == ["Leaves\nPhotosynthesis makes sugar.", ""]
    assert texts(parsed)[2].endswith("潮汐由月球引起。")
    assert chapters(parsed) == [("Leaves", 1, 1, 3), ("海洋", 1, 3, 4)]
    assert (parsed["title"], parsed["pageCount"], parsed["unreadPages"]) == ("Nature", 4, [])


def test_a_pdf_without_bookmarks_or_extension_still_has_chapters(parse):
    contents = "Chapter 1 Air 2\nChapter 2 Sea 4\nChapter 3 Land 5"
    pages = [contents, "Chapter 1 Air\nWind.", "Chapter 1 Air\n1.1 Rain\n2.5 km", "第二章 海"]
    parsed = ok(parse("download", pdf(pages, title="Microsoft Word - draft3.doc")))
    assert chapters(parsed) == [
        ("Chapter 1 Air", 1, 2, 3),
        ("1.1 Rain", 2, 3, 3),
        ("第二章 海", 1, 4, 4),
    ]
    assert parsed["title"] == "download"


def test_word_gives_headings_equations_tables_and_pictures(room, parse):
    document = docx.Document()
    document.add_heading("Waves", 0)
    document.add_heading("Size", 1)
    line = document.add_paragraph("A wave holds 10")
    line.add_run("3").font.superscript = True
    line.add_run(" J, or ")
    line._p.append(parse_xml(ROOT_OVER_TWO))
    line._p.append(parse_xml(f"<w:del {W}><w:r><w:t>struck out</w:t></w:r></w:del>"))
    line._p.append(parse_xml(f"<w:ins {W}><w:r><w:t>.</w:t></w:r></w:ins>"))
    document.add_picture(io.BytesIO(png(picture())))
    document.add_picture(io.BytesIO(png(picture(size=(24, 24)))))
    document.add_heading("Places", 1)
    document.add_paragraph("Coasts", style="List Bullet")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Fundy", "16 m"], strict=True):
        cell.text = text
    parsed = ok(parse("waves.docx", saved(document)))
    assert texts(parsed)[1:] == [
        "# Size\n\nA wave holds 10³ J, or $\\frac{\\sqrt{x^{2}}}{2}$.",
        "# Places\n\n- Coasts\n\n| Fundy | 16 m |",
    ]
    assert (parsed["title"], chapters(parsed)) == (
        "Waves",
        [("Size", 1, 2, 2), ("Places", 1, 3, 3)],
    )
    (address,) = images(room, ok(upload(room, "waves.docx", saved(document))), 2)
    assert room.api.get(address).headers["content-type"] == "image/png"


def test_a_file_that_word_saved_has_the_pages_that_word_showed(parse):
    document = docx.Document()
    document.add_heading("One", 1)
    document.add_paragraph("First.")
    document.add_heading("Two", 1)
    line = document.add_paragraph("It runs ")
    line._p.append(parse_xml(f"<w:r {W}><w:lastRenderedPageBreak/><w:t>over.</w:t></w:r>"))
    assert texts(ok(parse("a.docx", saved(document)))) == [
        "# One\n\nFirst.\n\n# Two\n\nIt runs",
        "over.",
    ]


def test_powerpoint_gives_groups_tables_charts_notes_and_no_logo(room, parse):
    deck, box = Presentation(), (0, 0, 10**6, 10**6)
    slides = [deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3)]
    for slide, title in zip(slides, ["Tides", "Heights", "Trend"], strict=True):
        slide.shapes.title.text = title
        slide.shapes.add_picture(io.BytesIO(png(picture(1))), *box)
    group = slides[0].shapes.add_group_shape().shapes
    words = group.add_textbox(*box).text_frame.paragraphs[0]
    words.text = "Grouped "
    words._p.append(parse_xml(ROOT_OVER_TWO))
    group.add_picture(io.BytesIO(png(picture(2))), *box)
    slides[0].notes_slide.notes_text_frame.text = "Say hello."
    slides[1].shapes.add_table(1, 2, *box).table.cell(0, 1).text = "16 m"
    data = CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Range", [4, 6])
    slides[2].shapes.add_chart(XL_CHART_TYPE.LINE, *box, data)
    assert texts(ok(parse("tides.pptx", saved(deck)))) == [
        "# Tides\n\nGrouped $\\frac{\\sqrt{x^{2}}}{2}$\n\nNotes: Say hello.",
        "# Heights\n\n|  | 16 m |",
        "# Trend\n\n|  | May | June |\n| Range | 4 | 6 |",
    ]
    source = ok(upload(room, "tides.pptx", saved(deck)))
    assert [len(images(room, source, number)) for number in (1, 2, 3)] == [1, 0, 0]


def test_markdown_is_paged_by_its_headings(room, parse):
    inline = base64.b64encode(png(picture())).decode()
    text = (
        f"\ufeff# Guide\n\n## Setup\n\n{'Install it. ' * 20}\n\n```\n# no heading\n```\n\n"
        f"Use\n---\n\n![A map][map]\n\n[map]: <data:image/png;base64,{inline}>\n"
    ).replace("\n", "\r\n")
    parsed = ok(parse("guide.md", text.encode()))
    assert (parsed["title"], chapters(parsed)) == ("Guide", [("Setup", 1, 1, 1), ("Use", 1, 2, 2)])
    assert texts(parsed)[1] == "## Use\n\n![A map]()"
    assert len(images(room, ok(upload(room, "guide.md", text.encode())), 2)) == 1


def test_text_is_paged_by_form_feeds_or_by_length_and_loses_nothing(parse):
    assert texts(ok(parse("a.txt", b"One\fTwo\f\fFour"))) == ["One", "Two", "", "Four"]
    for whole in (" ".join(f"word{n}" for n in range(3000)), "潮" * 7000 + "汐"):
        pages = texts(ok(parse("a.csv", whole.encode())))
        assert len(pages) > 2
        assert "".join("".join(pages).split()) == whole.replace(" ", "")


@pytest.mark.parametrize(
    ("name", "data", "code", "reason"),
    [
        ("notes.pdf", b"Just some notes.", "misnamed", "is text, not a PDF"),
        ("notes.docx", pdf(["Hello"]), "misnamed", "is a PDF, not a Word document"),
        ("nothing.pdf", b"", "empty", "is empty"),
        ("blank.pdf", pdf(["", ""]), "empty", "is empty"),
        ("blank.md", b" \r\n\n", "empty", "is empty"),
        ("half.pdf", pdf(["Hello"] * 9)[:3000], "truncated", "is cut short"),
        ("half.docx", saved(docx.Document())[:9000], "truncated", "is cut short"),
        ("secret.pdf", pdf(["Hello"], trailer=PASSWORD), "locked", "is locked"),
        (
            "secret.docx",
            COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"),
            "locked",
            "is lock",
        ),
        ("old.ppt", COMPOUND_FILE, "outdated", "is in an old Office format"),
        ("noise.pdf", b"%PDF-1.7\nnoise\n%%EOF", "damaged", "is damaged"),
        ("hollow.pptx", zipped({"ppt/presentation.xml": "<"}), "damaged", "is damaged"),
        ("sheet.xlsx", zipped({"xl/workbook.xml": ""}), "unsupported", "is an archive"),
        ("photo.png", png(picture()), "unsupported", "is a picture"),
        ("笔记.txt", "潮汐".encode("gbk"), "not_utf8", "is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(room, name, data, code, reason):
    response = upload(room, name, data)
    assert refusal(response) == (400, f"source_{code}")
    assert response.json()["error"]["message"].startswith(f"{name} {reason}")
    assert not list(room.server.home.glob("files/sources/*"))


def test_what_is_over_a_limit_is_refused_and_never_cut(room):
    bomb = bytearray(zipped({"word/document.xml": "x"}))
    unpacked_size = bomb.rindex(b"PK\x01\x02") + 24
    bomb[unpacked_size : unpacked_size + 4] = (2**30).to_bytes(4, "little")
    for name, data, limit in [
        ("bomb.docx", bytes(bomb), limits.SOURCE_UNPACKED_BYTES),
        ("long.txt", b"page\f" * (limits.SOURCE_PAGES.most + 1), limits.SOURCE_PAGES),
    ]:
        response = upload(room, name, data)
        assert refusal(response) == (413, "over_limit")
        assert response.json()["error"]["message"] == f"{name} is too large. {limit}"


def test_an_upload_may_be_larger_than_other_requests(room):
    padding = f"/Padding 0 %{'x' * limits.REQUEST_BYTES.most}\n"
    source = ok(upload(room, "big.pdf", pdf(["Hello"], trailer=padding)))
    assert source["size"] > limits.REQUEST_BYTES.most
