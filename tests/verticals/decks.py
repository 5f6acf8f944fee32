"""Decks that show every layout and every kind of element."""

# ruff: noqa: E501

from greenroom.verticals.slides.deck import Deck


def slide(layout, title, notes="", **content):
    return {"id": layout, "layout": layout, "notes": notes, "content": {"title": title, **content}}


def items(*pairs):
    return [{"heading": heading, "text": text} for heading, text in pairs]


def chart(kind, labels, **series):
    values = [{"name": name, "values": values} for name, values in series.items()]
    return {"chartType": kind, "labels": labels, "series": values}


CODE = '''from math import cos, tau

def height(hours, amplitude=2.5):
    """Metres above mean sea level."""
    # One cycle takes 12 h 25 min
    return amplitude * cos(tau * hours / 12.42)'''
LATEX = r"a \approx \frac{2GMr}{d^3}"

ENGLISH = [
    slide("title", "Why the sea breathes", "Ask who has lost a sandcastle.", subtitle="Ocean tides, explained in ten minutes", emoji="🌊"),
    slide("bullets", "What is a tide?", points=["The sea **rises and falls** about twice a day", "The Moon's gravity does most of the pulling", "The Sun helps, with a little under half the effect", "High tide comes about 50 minutes later each day"]),
    slide("columns", "Spring tides and neap tides", items=items(("Spring tide", "Sun, Moon and Earth line up\nTheir pulls add together\nThe highest highs and lowest lows"), ("Neap tide", "Sun and Moon pull at right angles\nTheir pulls partly cancel\nThe gentlest tides of the month"))),
    slide("cards", "Who depends on tides?", items=items(("Wildlife", "Crabs and wading birds feed when the water leaves."), ("Sailors", "Big ships wait for high water to enter a harbour."), ("Engineers", "Turbines turn the moving water into electricity."))),
    slide("steps", "Half a day on the shore", items=items(("Low tide", "Rock pools are uncovered"), ("Flood", "Water creeps up the beach"), ("High tide", "The sea pauses at the top"), ("Ebb", "It all drains away again"))),
    slide("numbers", "Tides in numbers", items=items(("16 m", "The largest range, in the Bay of Fundy"), ("12.4 h", "From one high tide to the next"), ("46%", "The Sun's effect beside the Moon's"))),
    slide("picture", "The Moon pulls the water", emoji="🌙", points=["Water bulges towards the Moon", "A second bulge forms on the far side", "Earth turns through both each day"]),
    slide("chart", "Some coasts see giant tides", chart=chart("column", ["Fundy", "Severn", "Mont-Saint-Michel", "Sydney"], Metres=[16, 15, 14, 2]), points=["Funnel-shaped bays squeeze the water higher", "Open coasts see far less"]),
    slide("table", "Three kinds of tide", table=[["Kind", "Highs a day", "Where"], ["Semidiurnal", "Two, alike", "Atlantic coasts"], ["Mixed", "Two, unequal", "Western North America"], ["Diurnal", "One", "Gulf of Mexico"]], points=["The shape of an ocean basin decides which kind a coast gets."]),
    slide("formula", "Distance matters most", latex=LATEX, points=["$M$ is the Moon's mass and $d$ its distance", "Twice as far means $2^3 = 8$ times weaker", "A tide table costs $5 or $6"]),
    slide("code", "Predict it yourself", code=CODE, codeLanguage="python", points=["A cosine is a fair first guess", "Real tables add dozens of waves"]),
    slide("statement", "Time and tide wait for no one.", subtitle="English proverb"),
    slide("closing", "What to remember", emoji="🐚", points=["Gravity from the Moon and Sun makes tides", "Most coasts get two a day", "Check the tide table before you explore"]),
]  # fmt: skip

CHINESE = [
    slide("title", "大海为什么会呼吸", "先问问谁的沙堡被冲走过。", subtitle="十分钟读懂潮汐", emoji="🌊"),
    slide("bullets", "什么是潮汐？", points=["海水每天大约**涨落两次**", "月球的引力是主要原因", "太阳也有影响，但不到月球的一半", "高潮每天推迟约50分钟"]),
    slide("columns", "大潮与小潮", items=items(("大潮", "日、月、地排成一线\n引潮力相互叠加\n潮差最大"), ("小潮", "日、月方向互相垂直\n引潮力部分抵消\n潮差最小"))),
    slide("cards", "谁离不开潮汐？", items=items(("动物", "退潮时，螃蟹和水鸟出来觅食。"), ("船员", "大船要等到高潮才能进港。"), ("工程师", "涡轮机把潮流变成电。"), ("渔民", "赶海的人按潮汐表出门。"))),
    slide("steps", "海边的半天", items=items(("低潮", "礁石露出水面"), ("涨潮", "海水漫上沙滩"), ("高潮", "水位到达顶点"), ("平潮", "海面暂时不涨不落"), ("落潮", "海水慢慢退去"), ("停潮", "等待下一次上涨"))),
    slide("numbers", "数字里的潮汐", items=items(("16米", "芬迪湾的最大潮差"), ("12.4小时", "两次高潮的间隔"), ("46%", "太阳与月球引潮力之比"))),
    slide("picture", "月球牵动海水", emoji="🌙", points=["朝向月球的一侧海水隆起", "背向的一侧也会隆起", "地球每天转过这两处"]),
    slide("chart", "引潮力从哪里来", chart=chart("ring", ["月球", "太阳"], 占比=[68, 32]), points=["月球虽小，却近得多"]),
    slide("table", "三种潮汐", table=[["类型", "每天高潮", "常见地点"], ["半日潮", "两次，高度相近", "大西洋沿岸"], ["混合潮", "两次，高度不同", "北美西海岸"], ["全日潮", "一次", "北部湾"]]),
    slide("formula", "距离最关键", latex=LATEX, points=["$M$ 是月球的质量，$d$ 是距离", "距离加倍，引潮力只剩 $\\frac{1}{8}$"]),
    slide("code", "自己算一算", code=CODE.replace("One cycle takes 12 h 25 min", "一个周期约12小时25分"), codeLanguage="python"),
    slide("statement", "春江潮水连海平，海上明月共潮生。", subtitle="张若虚《春江花月夜》"),
    slide("closing", "记住三件事", emoji="🐚", points=["潮汐来自月球和太阳的引力", "多数海岸每天两涨两落", "赶海之前先查潮汐表"]),
]  # fmt: skip

PIXELS = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAQAAAACCAIAAADwyuo0AAAAGUlEQVR42mNkzVzBKnJh36nNupmKTAxIAABfAwT1n+xyAAAAAABJRU5ErkJggg=="
RUNS = [
    {"text": "Bold ", "bold": True},
    {"text": "italic ", "italic": True},
    {"text": "underlined", "underline": True, "color": "accent3"},
]


def placed(kind, x, y, width, height, **fields):
    return {"type": kind, "x": x, "y": y, "width": width, "height": height, **fields}


BY_HAND = {
    "id": "blank",
    "layout": "blank",
    "elements": [
        placed("text", 40, 40, 420, 190, fill="surface", radius=12, padding=20, paragraphs=[{"runs": RUNS}, {"runs": [{"text": "First"}], "bullet": "number"}, {"runs": [{"text": "Second"}], "bullet": "number"}, {"runs": [{"text": "Nested"}], "bullet": "dot", "level": 1}]),
        placed("image", 500, 40, 200, 190, src=PIXELS, radius=16, alt="Four colours"),
        placed("shape", 740, 40, 100, 90, shape="triangle", fill="accent2"),
        placed("shape", 860, 40, 100, 90, shape="diamond", fill=None, stroke="#d97706"),
        placed("line", 740, 160, 220, 60, flipY=True, dashed=True, arrow="both", strokeWidth=3),
        placed("chart", 40, 260, 460, 270, **chart("line", ["0 h", "3 h", "6 h", "9 h", "12 h"], Spring=[5, 2.5, 0, 2.4, 5], Neap=[3.6, 2.5, 1.4, 2.4, 3.6])),
        placed("latex", 540, 300, 420, 180, latex=r"c = \sqrt{a^2+b^2}", fontSize=40, color="accent"),
    ],
}  # fmt: skip


def sample(language="en", theme="ocean"):
    slides = CHINESE if language == "zh" else ENGLISH
    title = slides[0]["content"]["title"]
    return Deck(title=title, language=language, theme=theme, slides=[*slides, BY_HAND]).settled()
