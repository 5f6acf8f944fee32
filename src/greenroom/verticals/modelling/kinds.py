"""The type of answer that words call for. A small model's own choice is little above chance."""

import re
from typing import Literal

Kind = Literal[
    "text",
    "longtext",
    "email",
    "phone",
    "url",
    "integer",
    "number",
    "rating",
    "date",
    "datetime",
    "boolean",
    "choice",
    "multichoice",
]

KINDS = (
    "text: a few words; longtext: sentences; integer: a count; number: an amount; rating: 1 to 5 "
    "stars; boolean: one box to tick; choice: one of its options; multichoice: any of them"
)

# The first match decides.
_BY_LABEL: tuple[tuple[Kind, str], ...] = (
    ("longtext", r"^if (?:yes|so|no|not)\b|^如果?[是有]"),
    ("email", r"\be-?mail|邮箱|电子邮件"),
    ("phone", r"\b(?:tele)?phone|\bmobile number|contact number|电话|手机"),
    ("text", r"\b(?:names?|title|author|address|location|isbn)\b|姓名|名字|名称|标题|作者|地址"),
    ("url", r"\b(?:url|link|website)\b|网址|链接"),
    ("rating", r"\b(?:rate|rating|stars|satisf\w+|scale|how (?:likely|well))\b|评分|打分|满意"),
    (
        "integer",
        r"how (?:many|old)|number of|\b(?:age|quantity|year|pages)\b|人数|几[位个人]|年龄|数量",
    ),
    ("longtext", r"\b(?:comments?|feedback|suggestions?|anything else|why)\b|建议|意见|备注|留言"),
    # A bare yes to these would tell nobody what to do.
    ("text", r"allerg|restriction|^(?:do|are|is) .*\bany\b|过敏|忌口"),
    (
        "boolean",
        r"^(?:do|does|did|are|is|will|would|can|have|has)\b(?! you (?:prefer|rather))|是否|吗",
    ),
    ("number", r"how much|\b(?:price|amount|cost|budget|weight|distance)\b|价格|金额|预算|费用"),
    ("date", r"\b(?:date|birthday|deadline|due)\b|日期|生日"),
    ("longtext", r"\b(?:descri\w+|notes?|details|summary|review|explain|tell us)\b|描述|说明|简介"),
    ("boolean", r"^(?:done|completed|finished|paid|packed)$|^已"),
    ("choice", r"\b(?:which|prefer\w*|choose|choice|select|size|how often)\b|哪[个种一]|选择|尺码"),
    ("choice", r"\b(?:status|category|genre|priority|level)\b|状态|类别|分类|优先级"),
    ("longtext", r"^(?:what|how) .*\b(?:did|could|would|can|should)\b|^(?:what|how) (?:did|could)"),
)
_BY_NAME: dict[Kind, str] = {
    "multichoice": r"multi-?(?:choice|select)|checkboxes|tick ?boxes|多选题?",
    "choice": r"(?:single |multiple )?choice|drop-?down|radio buttons|单选题?|选择题|下拉框?",
    "boolean": r"checkbox|tick ?box|yes(?:/| or )no|boolean|勾选框?|是非题",
    "longtext": r"long ?(?:text|answer)|paragraph|text ?area|多行文本|长文本",
    "text": r"(?:short |free |plain )?text|short answer|文本|填空题?",
    "rating": r"(?:star )?rating|stars|评分题?",
    "integer": r"whole number|integer|整数",
    "number": r"number|decimal|数字",
    "datetime": r"date and time|datetime|日期和?时间",
    "date": r"date|日期",
    "email": r"e-?mail(?: address)?|邮箱",
    "phone": r"phone(?: number)?|电话",
    "url": r"url|link|网址|链接",
}


def kind_for(label: str) -> Kind | None:
    return next((kind for kind, cue in _BY_LABEL if re.search(cue, label, re.IGNORECASE)), None)


def kind_named(words: str) -> Kind | None:
    """The type in "a long answer field"."""
    form = "(?:an? )?(?:{})(?: (?:question|field|input))?"
    named = (k for k, name in _BY_NAME.items() if re.fullmatch(form.format(name), words, re.I))
    return next(named, None)
