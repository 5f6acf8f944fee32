import base64
import io
import re
import subprocess
import sys
from typing import get_args
from zipfile import ZipFile

import pytest
from PIL import Image
from pptx import Presentation

from greenroom.verticals.canvas.elements import ChartType
from greenroom.verticals.slides import Deck
from tests.verticals.decks import chart, placed, sample
from tests.verticals.fakes import SLIDES

export = SLIDES.manifest.exports["pptx"]


def opened(exported):
    return Presentation(io.BytesIO(exported.data))


def part(exported, name="ppt/slides/slide1.xml"):
    return ZipFile(io.BytesIO(exported.data)).read(name).decode()


def alone(kind, **fields):
    return export(Deck(slides=[{"elements": [placed(kind, 0, 0, 600, 300, **fields)]}]))


def test_everything_is_native_and_editable():
    deck = sample()
    exported = export(deck)
    assert exported.warnings == []
    slides = dict(zip((slide.id for slide in deck.slides), opened(exported).slides, strict=True))
    assert [s.shapes.title.text for s in slides.values() if s.shapes.title] == [
        part.title for part in SLIDES.parts(deck) if part.title
    ]
    assert slides["title"].notes_slide.notes_text_frame.text == deck.slides[0].notes
    points = slides["bullets"].placeholders[1]
    assert len(points.element.xpath(".//a:buChar")) == 4
    assert [run.font.bold for run in points.text_frame.paragraphs[0].runs] == [False, True, False]
    [plot] = next(s for s in slides["chart"].shapes if s.has_chart).chart.plots
    assert (plot.categories[0], plot.series[0].values) == ("Fundy", (16, 15, 14, 2))
    assert next(s for s in slides["table"].shapes if s.has_table).table.cell(3, 0).text == "Diurnal"
    assert all(holder.text for slide in slides.values() for holder in slide.placeholders)


def test_the_theme_and_chinese_fonts_go_with_it():
    exported = export(sample("zh", "midnight"))
    assert 'lang="zh-CN"' in part(exported)
    assert '<a:ea typeface="Microsoft YaHei"/>' in part(exported)
    assert '<a:accent1><a:srgbClr val="62B5FF"/>' in part(exported, "ppt/theme/theme1.xml")


@pytest.mark.parametrize(
    "latex",
    [
        r"\sqrt{a^2+b^2}",
        r"\sqrt[3]{x} \leq \hat{y} + \vec{v}",
        r"\lim_{n\to\infty} \sum_{i=1}^n \frac{1}{i^2}",
        r"\text{R\&D <b>} < 1",
        r"\begin{aligned}a&=b\\c&=d\end{aligned}",
        r"\int_0^1 x\,dx = \binom{n}{k}",
        r"f(x)=\begin{cases}1&x>0\\0&x\le 0\end{cases}",
    ],
)
def test_formulas_become_equations_on_their_own_and_inline(latex):
    inline = [{"runs": [{"text": "so "}, {"text": latex, "math": True}]}]
    for exported in (alone("latex", latex=latex), alone("text", paragraphs=inline)):
        assert exported.warnings == []
        assert "<m:oMath>" in part(exported)
        assert "\\" not in part(exported)


def test_one_malformed_element_leaves_the_rest():
    broken = placed("image", 0, 0, 9, 9, id="photo", src="data:image/png;base64,AAAA")
    formula = placed("latex", 0, 0, 400, 90, id="half", latex=r"\frac{a}")
    slides = [{"content": {"title": f"Slide {n}"}} for n in range(3)]
    slides[1]["elements"] = [broken, formula]
    exported = export(Deck(slides=slides))
    assert [s.shapes.title.text for s in opened(exported).slides] == [
        "Slide 0",
        "Slide 1",
        "Slide 2",
    ]
    assert exported.warnings == [
        "Slide 2: the image element 'photo' was left out: its picture cannot be read.",
        "Slide 2: the latex element 'half' holds malformed LaTeX, which was exported as text.",
    ]


@pytest.mark.parametrize("kind", get_args(ChartType))
def test_chart_labels_stay_text_in_the_workbook(kind):
    exported = alone("chart", **chart(kind, ["=1+1", "{=A1}", "http://a.b"], **{"=B2": [1, 2, 3]}))
    assert exported.warnings == []
    book = ZipFile(
        io.BytesIO(opened(exported).slides[0].shapes[0].chart.part.chart_workbook.xlsx_part.blob)
    )
    assert not re.search("<f[ >]|hyperlink", book.read("xl/worksheets/sheet1.xml").decode())
    assert "=B2" in book.read("xl/sharedStrings.xml").decode()


def test_markup_and_control_characters_are_harmless():
    nasty = 'a</a:t><b>&"\x01\x0b\uffff'
    content = {"title": nasty, "points": [nasty], "table": [[nasty]], "code": nasty}
    content |= {"latex": "x\x01", "chart": chart("pie", [nasty], **{nasty: [1]})}
    layouts = ("table", "code", "chart", "formula")
    slides = [{"layout": layout, "content": content, "notes": nasty} for layout in layouts]
    exported = export(Deck(title=nasty * 50, slides=slides))
    assert exported.warnings == []
    assert {slide.shapes.title.text for slide in opened(exported).slides} == {'a</a:t><b>&"'}


@pytest.mark.parametrize(("fit", "crop", "shape"), [("cover", 0.25, 2), ("contain", 0, 1)])
def test_a_webp_picture_keeps_its_proportions(fit, crop, shape):
    file = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(file, "WEBP")
    source = "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
    [picture] = opened(alone("image", src=source, fit=fit)).slides[0].shapes
    assert (picture.crop_top, picture.width / picture.height) == (crop, shape)


def test_the_office_libraries_load_only_for_an_export():
    code = "import sys, greenroom.verticals.slides; print({'pptx', 'PIL', 'lxml'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
