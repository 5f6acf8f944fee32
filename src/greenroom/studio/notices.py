"""How a job tells the room what became of an artifact."""

from greenroom.core.errors import Problem
from greenroom.core.phrase import Phrase, clip
from greenroom.store import messages, rooms
from greenroom.store.database import Transaction
from greenroom.studio.artifacts import Work

TITLE_CHARS = 80


def tell(
    tx: Transaction,
    work: Work,
    notice_id: str,
    phrase: Phrase,
    *,
    title: str = "",
    problem: Problem | None = None,
    offer: str | None = None,
) -> None:
    """`phrase` may hold `{title}`, by default the artifact's, and the problem's `{reason}`."""
    language, title = rooms.get(tx, work.room_id).language, clip(title or work.title, TITLE_CHARS)
    text = phrase(language, title=title, reason=problem and problem.message)
    offer = offer and f"{offer} {work.id}"
    notice = messages.notice(notice_id, text, artifact_id=work.id, error=problem, offer=offer)
    messages.add(tx, work.room_id, notice)
