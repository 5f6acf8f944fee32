"""The built-in themes. A document holds its own copy, so changing one here changes no deck."""

from typing import Literal

from greenroom.verticals.canvas.theme import Font, Fonts, Palette, Theme

ThemeName = Literal["daylight", "ocean", "forest", "paper", "sunset", "midnight", "ember", "aurora"]

# Each stack starts with fonts that have the same widths on Windows, macOS and Linux.
SANS = Font(
    family="Arial",
    fallbacks=[
        *("Liberation Sans", "Arimo", "Helvetica"),
        *("PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"),
    ],
)
SERIF = Font(
    family="Times New Roman",
    fallbacks=[
        *("Liberation Serif", "Tinos", "Times"),
        *("Songti SC", "SimSun", "Noto Serif CJK SC", "serif"),
    ],
    east_asian="SimSun",
)
MONO = Font(
    family="Courier New",
    fallbacks=[
        *("Liberation Mono", "Cousine", "Menlo"),
        *("PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "monospace"),
    ],
)


def _theme(name: str, *, page: str, accents: str, cover: str, heading: Font = SANS) -> Theme:
    """The three strings hold the palette's colours in the order of its fields."""
    colors = (f"#{color}" for color in f"{page} {accents} {cover}".split())
    return Theme(
        name=name,
        colors=Palette(**dict(zip(Palette.model_fields, colors, strict=True))),
        fonts=Fonts(heading=heading, body=SANS, code=MONO),
    )


THEMES: dict[ThemeName, Theme] = {
    "daylight": _theme(
        "daylight",
        page="ffffff f3f4fb dcdff0 171a33 585e7d",
        accents="4f46e5 0b7f8f c0267b b45309 15803d 64748b ffffff",
        cover="221d63 ffffff a9b4ff",
    ),
    "ocean": _theme(
        "ocean",
        page="fafdff e9f4fa c9e0ec 0b2a3f 476579",
        accents="0569a8 0a7d78 c8472b 6552c8 a16207 5a7184 ffffff",
        cover="07395c ffffff 63dbe8",
    ),
    "forest": _theme(
        "forest",
        page="fbfcf7 eef3e6 d5dfc9 1b2b1f 536555",
        accents="24713f 9a6208 1c6f85 a8452c 6d5a9c 66735f ffffff",
        cover="163d2a f7fbef c3e57e",
    ),
    "paper": _theme(
        "paper",
        page="fbf7ef f2ead9 dfd3bb 2a2019 6b5c4d",
        accents="a8341f 27566b 86620f 4d6b35 74436b 6f665c ffffff",
        cover="35241c fbf3e2 e9b567",
        heading=SERIF,
    ),
    "sunset": _theme(
        "sunset",
        page="fffbf8 fff0e8 f5d8ca 34162a 78566a",
        accents="cc2f58 b9500b 7e3bb5 0f7a7a 9a6700 7a6672 ffffff",
        cover="671646 fff6f0 ffb877",
    ),
    "midnight": _theme(
        "midnight",
        page="0d1528 18233d 2b3a5c eef3ff a3b1cf",
        accents="62b5ff 5fe0c0 ffc766 ff8fa3 b9a2ff 9fb0c9 0a1222",
        cover="122a5c ffffff 7cc8ff",
    ),
    "ember": _theme(
        "ember",
        page="171514 262220 403a36 f8f2ea b8ada1",
        accents="f5b04c ff8a6b 8fd0bd 9dbcf5 dba6e0 b5aca2 1c1408",
        cover="33200f fff6e8 f5b04c",
        heading=SERIF,
    ),
    "aurora": _theme(
        "aurora",
        page="150f28 231a40 3b2f63 f5f0ff b5a9d6",
        accents="bb9bff 5eead4 ff94c6 fcd670 82c0ff aaa2c4 170e30",
        cover="341a73 ffffff 6ff0d9",
    ),
}

MOODS: dict[ThemeName, str] = {
    "daylight": "light, white and indigo; business, general",
    "ocean": "light, blue; water, weather, health",
    "forest": "light, green; nature, food, environment",
    "paper": "light, cream with serif headings; history, literature",
    "sunset": "light, pink and orange; playful, arts, marketing",
    "midnight": "dark, navy; space, physics, technology",
    "ember": "dark, black and gold with serif headings; formal, dramatic",
    "aurora": "dark, purple; software, games, the future",
}
