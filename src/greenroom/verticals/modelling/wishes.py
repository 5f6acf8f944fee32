"""The ways in which an instruction, in English or Chinese, can be read. The document decides."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from greenroom.verticals.modelling.finding import unquoted

Verb = Literal[
    "restyle",
    "describe",
    "reword",
    "require",
    "relax",
    "offer",
    "extend",
    "withdraw",
    "options",
    "remove",
    "condition",
    "rename",
    "change",
    "move",
    "add",
]
MOST_CHARS = 400
"""What is longer is no simple instruction, and would only keep the patterns busy."""


@dataclass(frozen=True)
class Wish:
    verb: Verb
    subject: str
    """What it is done to, as the person called it."""
    words: str


_POLITE = (
    r"^(?:(?:please|now|also|then|and|ok(?:ay)?|let['’]s|(?:can|could|would) you)[, ]+"
    r"|请你?|麻烦你?|帮我|再|然后|并且?)+|(?:,? please|,? thanks|吧|一下)?[\s.!。！]*$"
)
_VERBS = "rename|drop|remove|delete|add|make|move|change|set|use|call|only (?:ask|show)"
_BREAK = (
    rf"(?:[,;.] (?:and |then )*| and (?:then )?| then )(?=(?:also )?(?:{_VERBS}) )"
    r"|(?:[，；。,;]\s*|并且?|然后)(?=(?:再|并且?|然后)?(?:把|将|删|去掉|移除|添加|增加|加))"
)
_IT = r"(?:it|this|everything|th(?:e|is) (?:form|app|page))"
_LOOK = r"(?:theme|look|style|colou?rs?|accent|emoji)"
_FROM_IT = r"(?: from the (?:form|app))?"
_ZH_IT = r"[把将让]?(?:它|这个|(?:这个)?(?:表单|问卷|应用|页面))?"
_ZH_LOOK = r"(?:风格|主题|样式|配色|颜色|外观|样子)"
_ZH_INTO = r"(?:改|换|设置?|变|做|弄)[成为]"
_ZH_ADD = r"(?:添加|增加|新增|加上|加)(?:一?[个道项列])?"
_ZH_DROP = r"(?:删除|删掉|删去|去掉|移除)"
_DROP = r"(?:drop|remove|delete|get rid of|take out)"
_TEXTS = (
    r"title|description|intro(?:duction)?|thank[- ]?(?:you|s)(?: message| note)?|(?:submit )?button"
)
_S, _W = "(?P<subject>.+?)", "(?P<words>.+)"
_MAYBE_S = "(?P<subject>.*?)"

_PATTERNS: tuple[tuple[Verb, str], ...] = (
    ("restyle", rf"(?:make {_IT} (?:look|feel)|(?:re)?style {_IT}|restyle|theme)\b.*"),
    ("restyle", rf"(?:use|try|switch to|give {_IT}) .{{1,40}} {_LOOK}"),
    ("restyle", rf"(?:change|switch|set|make) the {_LOOK}\b.*"),
    ("restyle", rf"(?:(?=[让把将]){_ZH_IT}看起来|{_ZH_IT}[做弄改]得更?像).+|主题.+"),
    ("restyle", rf"{_ZH_IT}(?:{_ZH_INTO}|用|换个?).*{_ZH_LOOK}|[把将]?{_ZH_LOOK}{_ZH_INTO}.+"),
    ("reword", rf"(?:change|set|rename) the (?P<subject>{_TEXTS})(?: text)? to(?: say)?:? {_W}"),
    ("reword", rf"(?:call|retitle|rename) (?P<subject>the (?:form|app))(?: to| as)? {_W}"),
    ("reword", rf"[把将]?(?P<subject>标题|描述|说明|感谢语|(?:提交)?按钮){_ZH_INTO}{_W}"),
    ("relax", rf"(?:make |mark |set ){_MAYBE_S} ?(?:as |to )?(?:optional|not required)"),
    ("relax", rf"{_MAYBE_S}(?:^| should be )optional|(?:don['’]t|do not) require (?P<other>.+)"),
    ("relax", rf"[把将]?{_MAYBE_S}(?:{_ZH_INTO})?(?<!是)(?:选填|可选|非必填|不必填)项?"),
    ("require", rf"(?:make |mark |set ){_MAYBE_S} ?(?:as |to )?(?:required|mandatory|compulsory)"),
    ("require", rf"{_MAYBE_S}(?:^| should be )(?:required|mandatory)|require (?P<other>.+)"),
    ("require", rf"[把将]?{_MAYBE_S}(?:{_ZH_INTO})?(?<!是)必填项?"),
    ("offer", rf"add (?:an? |the )?(?:options?|choices?)(?: for|:)? (?P<words>.+?)(?: to {_S})?"),
    ("offer", rf"add (?:an? )?(?P<words>.+?) (?:as an? )?(?:option|choice)s?(?: to {_S})?"),
    ("offer", rf"(?:[给在为]{_S}[里中]?)?{_ZH_ADD}(?:选项[:：]?{_W}|(?P<more>.+?)的?选项)"),
    ("extend", rf"add (?P<words>.+?) to {_S}"),
    ("withdraw", rf"{_DROP} (?P<words>.+?) from {_S}"),
    ("withdraw", rf"{_DROP} (?P<words>.*\b(?:option|choice)\b.*)|{_ZH_DROP}(?P<more>.*选项.*)"),
    ("options", rf"(?:change|set) the (?:options|choices)(?: (?:of|for) {_S})? to:? {_W}"),
    ("options", rf"[把将]?{_MAYBE_S}的?选项{_ZH_INTO}{_W}"),
    ("remove", rf"(?:{_DROP}|(?:don['’]t|do not) ask(?: for| about)?)(?: {_S})?{_FROM_IT}"),
    ("remove", rf"{_ZH_DROP}{_MAYBE_S}|[把将](?P<other>.+?){_ZH_DROP}"),
    ("condition", rf"only (?:ask|show)(?: about| for)? {_MAYBE_S} ?\b(?:if|when) {_W}"),
    ("condition", rf"(?:ask|show)(?: about| for)? {_MAYBE_S} ?\bonly (?:if|when) {_W}"),
    ("condition", rf"(?:只有|仅当|只在){_W}才(?:显示|询?问){_MAYBE_S}"),
    ("move", rf"(?:move|put) {_MAYBE_S} ?\b(?P<words>(?:before|after|above|below) .+)"),
    (
        "move",
        rf"(?:move|put) {_MAYBE_S} ?(?:(?:to|at) the )?(?P<words>top|start|first|end|bottom|last)",
    ),
    ("move", rf"[把将]?{_MAYBE_S}(?:移|放|挪)[到在]{_W}"),
    ("rename", rf"[把将]?{_MAYBE_S}(?:重命名为|改名[为成叫]|改叫){_W}"),
    ("change", rf"[把将]?{_MAYBE_S}{_ZH_INTO}{_W}"),
    ("change", rf"(?:make|turn) {_S} (?:into )?(?P<words>an? .+)"),
    ("describe", rf"make {_IT} {_W}|{_ZH_IT}{_ZH_INTO}(?P<more>.+)"),
    (
        "add",
        rf"(?:add|include|insert) {_W}|(?P<more>ask (?:them |people )?(?:about|for) .+|问.*关于.+)",
    ),
    ("add", rf"(?:[给在为]{_S}[里中]?)?{_ZH_ADD}{_W}"),
)


def clauses(instruction: str) -> list[str]:
    """Its separate requests, without their courtesies. Quoted words are not taken apart."""
    text = " ".join(instruction.split())
    outside_quotes = r"(?=(?:[^\"“”「」]*[\"“「][^\"“”「」]*[\"”」])*[^\"“”「」]*$)"
    if len(text) > MOST_CHARS:
        return [text]
    if re.match(r"(?:can|could|would) you ", text, re.IGNORECASE):
        text = text.rstrip("?")
    pieces = re.split(f"(?:{_BREAK}){outside_quotes}", text, flags=re.IGNORECASE)
    return [bare for each in pieces if (bare := re.sub(_POLITE, "", each, flags=re.IGNORECASE))]


def readings(clause: str) -> Iterator[Wish]:
    """Likeliest first."""
    if len(clause) > MOST_CHARS:
        return
    for verb, pattern in _PATTERNS:
        if found := re.fullmatch(pattern, clause, re.IGNORECASE):
            said = found.groupdict()
            subject = said.get("subject") or said.get("other") or ""
            words = clause if verb == "restyle" else said.get("words") or said.get("more") or ""
            yield Wish(verb, subject.strip(), unquoted(words))
    if found := re.match(r"(rename|relabel|change|reword) ", clause, re.IGNORECASE):
        # A label may itself hold "to", so every one of them is tried.
        rest = clause[found.end() - 1 :]
        for joint in re.finditer(r" (?:to|as|into)(?: say)?:? ", rest, re.IGNORECASE):
            verb = "change" if found[1].lower() == "change" else "rename"
            yield Wish(verb, rest[: joint.start()].strip(), unquoted(rest[joint.end() :]))
