"""Changes of relationships in words, for the timeline and the room's notices."""

from collections.abc import Sequence

from greenroom.core.phrase import Phrase
from greenroom.core.records import Language, Room
from greenroom.core.relations import Cause, RelationshipChange

DEEDS: dict[Cause, Phrase] = {
    "chat.agreement": Phrase("{source} agreed with {target}", "{source} 赞同 {target}"),
    "chat.disagreement": Phrase("{source} disagreed with {target}", "{source} 反对 {target}"),
    "chat.collaboration": Phrase("{source} built on {target}'s idea", "{source} 补充了 {target}"),
    "chat.consensus": Phrase(
        "{source} found common ground with {target}", "{source} 与 {target} 达成共识"
    ),
    "manual.correction": Phrase(
        "{person} changed how {source} regards {target}",
        "{person} 修改了 {source} 对 {target} 的看法",
    ),
}
QUOTING = Phrase("{deed}: “{sentence}”", "{deed}：“{sentence}”")
CONSENSUS = Phrase("{names} found common ground", "{names} 达成共识")
EFFECTS = Phrase("{deed} ({effects})", "{deed}（{effects}）")
COMMA = Phrase(", ", "、")
NO_TYPE = Phrase("no type", "无类型")
CHINESE = {
    "trust": "信任",
    "affinity": "亲近",
    "rivalry": "竞争",
    "respect": "尊重",
    "synergy": "默契",
    "loyalty": "忠诚",
    "peer": "同伴",
    "ally": "盟友",
    "competitive": "竞争者",
    "rival": "对手",
}
_MARKUP = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>$~|"})


def description(
    room: Room, cause: Cause, source: str, target: str, *, sentence: str = "", person: str = ""
) -> str:
    names = {"source": room.agent(source).name, "target": room.agent(target).name}
    deed = DEEDS[cause](room.language, **names, person=person)
    return QUOTING(room.language, deed=deed, sentence=sentence) if sentence else deed


def notice_text(room: Room, changes: Sequence[RelationshipChange]) -> str:
    """Markdown: a line for each change, and one for all the pairs of a consensus."""
    language = room.language
    shared = [each for each in changes if each.type == "chat.consensus"]
    lines = [_line(each, language) for each in changes if each not in shared or each.retyping]
    if shared:
        names = (room.agent(agent).name for agent in dict.fromkeys(c.source for c in shared))
        lines.append(CONSENSUS(language, names=COMMA(language).join(names)))
    lines = [line.translate(_MARKUP) for line in lines]
    return "\n".join(f"- {line}" for line in lines) if len(lines) > 1 else lines[0]


def _line(change: RelationshipChange, language: Language) -> str:
    def word(name: str) -> str:
        return (CHINESE.get(name) if language == "zh" else None) or name or NO_TYPE(language)

    effects = [
        f"{word(name)} {shift.before:.2f} → {shift.after:.2f}"
        for name, shift in change.dimension_changes.items()
    ]
    if retyping := change.retyping:
        effects.append(f"{word(retyping.before)} → {word(retyping.after)}")
    if not effects:
        return change.description
    return EFFECTS(language, deed=change.description, effects=COMMA(language).join(effects))
