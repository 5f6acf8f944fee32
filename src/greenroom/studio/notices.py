"""How a job tells the room what became of an artifact."""

from collections.abc import Sequence

from greenroom.core.errors import Problem
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase, clip
from greenroom.core.records import Language
from greenroom.sources import catalog
from greenroom.store import messages, rooms
from greenroom.store.database import Transaction
from greenroom.studio.artifacts import Work
from greenroom.studio.data.planning import Step
from greenroom.studio.vertical import Part

TITLE_CHARS = 80
MOST_NAMED = 3
MOST_STEPS = 8

NAMED = Phrase("“{title}”", "「{title}」")
COMMA = Phrase(", ", "、")
MORE = Phrase(" and {count} more", "和另外 {count} 个部分")
MORE_STEPS = Phrase("And {count} more.", "另有 {count} 项。")
SOURCE_GONE = Phrase(
    "“{title}” was built from {name}, which has been deleted, so this is written without it. "
    "To use it again, upload the same file.",
    "「{title}」所依据的资料 {name} 已被删除，本次生成不会参考它。如需使用，请重新上传同一文件。",
)
UNNAMED = Phrase("a source", "（名称未知）")


def tell(
    tx: Transaction,
    work: Work,
    notice_id: str,
    phrase: Phrase,
    *,
    title: str = "",
    parts: Sequence[Part] = (),
    problem: Problem | None = None,
    offer: str | None = None,
) -> None:
    """`phrase` may hold `{title}`, by default the artifact's, `{parts}` and `{reason}`."""
    language, title = rooms.get(tx, work.room_id).language, clip(title or work.title, TITLE_CHARS)
    text = phrase(
        language, title=title, parts=_listed(parts, language), reason=problem and problem.message
    )
    if work.migrated and not problem:
        text += _steps(work.migrated.steps, language)
    offer = offer and f"{offer} {work.id}"
    notice = messages.notice(notice_id, text, artifact_id=work.id, error=problem, offer=offer)
    messages.add(tx, work.room_id, notice)


def tell_of_deleted_sources(tx: Transaction, work: Work, job: str) -> None:
    """Before a job writes without them."""
    if not work.brief:
        return
    for source_id in dict.fromkeys(excerpt.source_id for excerpt in work.brief.sources):
        if not catalog.find(tx, source_id):
            language = rooms.get(tx, work.room_id).language
            name = work.brief.source_names.get(source_id, UNNAMED(language))
            text = SOURCE_GONE(language, title=clip(work.title, TITLE_CHARS), name=name)
            notice = messages.notice(derived_id(job, source_id), text, artifact_id=work.id)
            messages.add(tx, work.room_id, notice)


def _steps(steps: Sequence[Step], language: Language) -> str:
    lines = [step.text for step in steps[:MOST_STEPS]]
    if len(steps) > MOST_STEPS:
        lines.append(MORE_STEPS(language, count=len(steps) - MOST_STEPS))
    return "".join(f"\n- {line}" for line in lines)


def _listed(parts: Sequence[Part], language: Language) -> str:
    names = (NAMED(language, title=clip(part.title, TITLE_CHARS)) for part in parts[:MOST_NAMED])
    more = len(parts) - MOST_NAMED
    return COMMA(language).join(names) + (MORE(language, count=more) if more > 0 else "")
