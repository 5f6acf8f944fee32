"""The first round of generation: one call that plans the deck."""

import re
from itertools import cycle
from typing import Any

from pydantic import BaseModel, create_model

from greenroom.core import limits
from greenroom.models.llm import Llm, Prompt
from greenroom.sources.reading import Reading, reading_of
from greenroom.studio.vertical import Brief
from greenroom.verticals.canvas.cleaning import clean_heading, clean_line, clean_titles
from greenroom.verticals.canvas.compose import lay_out
from greenroom.verticals.canvas.drafts import one_of, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.slide import Content, LayoutName, Slide
from greenroom.verticals.canvas.themes import MOODS, THEMES
from greenroom.verticals.slides import languages, prompts
from greenroom.verticals.slides.deck import Deck

_SOURCE_CHARS = {True: 1_700, False: 60_000}
"""By whether the model is small."""
_CHOSEN = [name for name in LAYOUTS if name not in ("title", "blank")]

# A small model's choice of layout is little better than chance, so the titles choose for it.
_TITLE_CUES: dict[LayoutName, str] = {
    "formula": r"formula|equation|theorem|公式|方程|定理",
    "columns": r"\bvs\b|versus|compar|differences?\b|pros and cons|对比|比较|区别|优缺点",
    "steps": r"\bhow\b|steps|process|timeline|history|stages|cycle|步骤|流程|过程|历史|如何",
    "cards": r"types|kinds|parts|benefits|uses|examples|effects|tips|factors|种类|类型|好处|应用",
}
_USUAL: tuple[LayoutName, ...] = ("bullets", "picture", "cards")
_PROGRAMMING = r"\b(programming|coding|python (?!snake)|javascript|typescript|sql)|编程|代码"
_CODE_CUES = r"example|syntax|function|loop|code|variable|quer|class|示例|语法|函数|循环|代码"
_FIGURE_CUES = r"revenue|sales|growth|results|statistics|data|numbers|收入|销售|增长|数据"
# "8 slides", "8-slide" and "做8页", but not "第8页" or "8页的报告".
_LENGTH = re.compile(
    r"(?<![\d.第])(?<!第 )(\d{1,3})"
    r"(?:[ -]slides?\b| ?[页张] ?(?=\W|$|左右|以内|关于|的?(?:幻灯|PPT|演示|课件)))",
    re.IGNORECASE,
)


def _matches(cues: str, text: str) -> bool:
    return bool(re.search(cues, text, re.IGNORECASE))


def layouts_for(titles: list[str], brief: Brief) -> list[LayoutName]:
    """Code needs a request about programming, and a chart needs figures to draw on."""
    cues = dict(_TITLE_CUES)
    if _matches(_PROGRAMMING, brief.text + " "):
        cues = {"code": _CODE_CUES, **cues}
    if len(re.findall(r"\d[\d,.]*", brief.text + brief.source[:20_000])) >= 6:
        cues = {"chart": _FIGURE_CUES, **cues}
    usual = cycle(_USUAL)
    layouts: list[LayoutName] = []
    for title in titles:
        layout = next((name for name, cue in cues.items() if _matches(cue, title)), None)
        while layout is None or (layouts[-1:] == [layout] and layout != "code"):
            layout = next(usual)
        layouts.append(layout)
    return [*layouts[:-1], "closing"] if len(layouts) >= 4 else layouts


def slides_asked(brief: str) -> int | None:
    asked = _LENGTH.search(brief)
    return (asked and int(asked[1])) or None


def _schema(brief: Brief, small: bool, least: int, most: int) -> type[BaseModel]:
    plan = create_model("PlannedSlide", title=str, layout=one_of(*_CHOSEN), covers=str)
    fields: dict[str, Any] = {
        "language": one_of(*languages.choices(brief.text, small=small)),
        "title": str,
        "slide_titles" if small else "slides": several(str if small else plan, least, most),
        "theme": one_of(*THEMES),
    }
    return create_model("Outline", **fields)


def _task(small: bool, wanted: int | None) -> str:
    if small:
        return (
            f"Plan the talk: a title, then {wanted or 5} different slide "
            "titles of under 6 words. The last slide is a summary."
        )
    count = f"exactly {wanted} slides" if wanted else "the slides that it needs, usually 6 to 11"
    layouts = "; ".join(f"{name}: {LAYOUTS[name].description}" for name in _CHOSEN)
    themes = "\n".join(f"- {name}: {mood}" for name, mood in MOODS.items())
    return (
        f"Plan the deck: a short title, then {count}. Leave out the title slide, which is added "
        "for you.\n"
        "Give each slide a title of under 8 words, a layout, and one sentence on what it covers, "
        "naming its key facts. Vary the layouts, but use chart, numbers, formula and code only "
        f"where the subject has such things.\nLayouts: {layouts}.\nThemes:\n{themes}"
    )


async def outline(brief: Brief, llm: Llm, reading: Reading | None = None) -> Deck:
    small, total = llm.profile.small, brief.parts
    limits.GENERATED_PARTS.check(total or 0)
    # A deck of one slide has no title slide.
    wanted = total and max(total - 1, 1)
    least, most = (4, 7) if small else (1, limits.GENERATED_PARTS.most - 1)
    source = (reading or reading_of(brief.source)).overview(brief.text, _SOURCE_CHARS[small])
    language = languages.evident(brief.text) or "the language of the topic"
    task = f"{prompts.quoted(source)}{_task(small, wanted)}\nWrite in {language}."
    prompt = Prompt(prompts.rules(llm.profile), prompts.topic(brief), task)
    schema = _schema(brief, small, wanted or least, wanted or most)
    tokens = 200 + 50 * (wanted or most) if small else None
    wrote = dict(await llm.fill(schema, prompt, max_tokens=tokens))
    # Figures in what was read allow a chart, as those in the brief's own text do.
    informed = brief.model_copy(update={"source": brief.source or source})
    return _deck(wrote, informed, cover=total != 1)


def _deck(wrote: dict[str, Any], brief: Brief, *, cover: bool) -> Deck:
    title = clean_heading(wrote["title"]) or clean_heading(brief.text[: limits.NAME_CHARS.most])
    deck = Deck(title=title, language=languages.TAGS[wrote["language"]], theme=wrote["theme"])
    if "slides" in wrote:
        titles = unlabelled(plan.title for plan in wrote["slides"])
        plans = [(t, it.layout, it.covers) for t, it in zip(titles, wrote["slides"], strict=True)]
    else:
        titles = clean_titles(wrote["slide_titles"])
        plans = [
            (t, layout, "") for t, layout in zip(titles, layouts_for(titles, brief), strict=True)
        ]
    for number, (heading, layout, covers) in enumerate([(title, "title", "")] * cover + plans, 1):
        slide = Slide(id=f"s{number}", status="pending", plan=clean_line(covers))
        content = Content(title=clean_heading(heading) or title)
        slide = lay_out(slide, "title" if layout == "title" else "blank", content, deck.theme.fonts)
        deck.slides.append(slide.model_copy(update={"layout": layout}))
    return deck
