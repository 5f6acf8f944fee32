"""How many scenes a request asks for in words."""

import re

from greenroom.core import limits

MINUTES_A_SCENE = 2.5

_ENGLISH = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = (
    {word: value for value, word in enumerate(_ENGLISH.split(), 1)}
    | {word: value for value, word in enumerate("一二三四五六七八九十", 1)}
    | {"两": 2, "an": 1, "半": 0.5, "half": 0.5, "half an": 0.5}
)
_COUNT = (
    r"(?<![\d.第十])(?<!第 )(?<!act )"
    r"(\d{1,3}(?:\.\d)?|[二三四五六]?十[一二三四五六七八九]?|[一二两三四五六七八九半]"
    rf"|\b(?:half an|half|an|{_ENGLISH.replace(' ', '|')}))"
)
_UNIT = r"[ -]?个? ?(min(?:ute)?s?\b|hours?\b|分钟|小时)"
_SCENES = re.compile(
    rf"{_COUNT}(?:[ -](?:scenes?|slides?)\b(?! \d)| ?个? ?(?:场景|环节)| ?[页张]幻灯片)", re.I
)
# "A 20-minute lesson" and "tides, in 20 minutes", but not "the 15-minute city".
_DURATIONS = [
    re.compile(rf"{_COUNT}{_UNIT}(?:[ -]long)? ?(?:\w+ )?(?:lesson|class|lecture)\b", re.I),
    re.compile(rf"{_COUNT}{_UNIT}(?:左右|以内)?(?:的[^，。]{{0,12}}课|课|讲)"),
    re.compile(
        r"(?:[,;(，；（]|\b(?:(?<!minutes )(?<!seconds )in|about|lasting|lesson of)|时长|约) ?"
        rf"{_COUNT}{_UNIT}(?: long|左右|以内)?(?=$|[,;.)，；。）]| for | on )",
        re.I,
    ),
]


def _number(text: str) -> float:
    tens, ten, units = text.partition("十")
    if ten:
        return 10 * _WORDS.get(tens, 1) + _WORDS.get(units, 0)
    return _WORDS.get(text.lower()) or float(text)


def scenes_asked(text: str) -> int | None:
    if asked := _SCENES.search(text):
        return int(_number(asked[1])) or None
    for pattern in _DURATIONS:
        if asked := pattern.search(text):
            minutes = _number(asked[1]) * (60 if asked[2][0] in "hH小" else 1)
            return min(max(round(minutes / MINUTES_A_SCENE), 2), limits.GENERATED_PARTS.most)
    return None
