"""Changes of relationships in words, for the timeline and the room's notices."""

from collections.abc import Sequence

from greenroom.core.phrase import Phrase
from greenroom.core.records import Language, Room
from greenroom.core.relations import Cause, RelationshipChange
from greenroom.rooms.relations.edge import Ends

DEEDS: dict[Cause, Phrase] = {
    "chat.agreement": Phrase("{source} agreed with {target}", "{source} 赞同 {target}"),
    "chat.disagreement": Phrase("{source} disagreed with {target}", "{source} 反对 {target}"),
    "chat.collaboration": Phrase("{source} built on {target}'s idea", "{source} 补充了 {target}"),
    "chat.consensus": Phrase(
        "{source} found common ground with {target}", "{source} 与 {target} 达成共识"
    ),
}
EDITED = Phrase(
    "{person} changed how {source} regards {target}", "{person} 修改了 {source} 对 {target} 的看法"
)
REMOVED = Phrase(
    "{person} removed {source}'s relationship with {target}",
    "{person} 删除了 {source} 对 {target} 的关系",
)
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


def deed(room: Room, cause: Cause, ends: Ends, sentence: str) -> str:
    told = DEEDS[cause](room.language, **_names(room, ends))
    return QUOTING(room.language, deed=told, sentence=sentence) if sentence else told


def edit(room: Room, ends: Ends, person: str, *, removed: bool) -> str:
    return (REMOVED if removed else EDITED)(room.language, **_names(room, ends), person=person)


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
    if change.removed or not effects:
        return change.description
    return EFFECTS(language, deed=change.description, effects=COMMA(language).join(effects))


def _names(room: Room, ends: Ends) -> dict[str, str]:
    return {"source": room.agent(ends[0]).name, "target": room.agent(ends[1]).name}
