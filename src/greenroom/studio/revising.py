"""The job in which a model rewrites one part of an artifact, or its theme."""

from functools import partial
from typing import Any

from greenroom.core.errors import Problem, explain
from greenroom.core.ids import derived_id
from greenroom.core.phrase import Phrase, clip
from greenroom.engine.jobs import Engine, Job
from greenroom.models.service import Models
from greenroom.store import messages
from greenroom.store.database import Database, Transaction
from greenroom.studio import artifacts
from greenroom.studio.artifacts import Revision, Work
from greenroom.studio.notices import tell
from greenroom.studio.registry import Verticals
from greenroom.studio.supplier import Supply, unsupplied
from greenroom.studio.vertical import Change

SUMMARY = "/edit "
"""Begins the summary of each version that a revision made."""
STOPPED = Problem(code="stopped", message="It was stopped.")

REVISED = Phrase("Changed “{title}”.", "已修改「{title}」。")
NOT_REVISED = Phrase("“{title}” was not changed. {reason}", "「{title}」未修改。{reason}")


class Reviser:
    def __init__(
        self,
        db: Database,
        engine: Engine,
        models: Models,
        verticals: Verticals,
        supply: Supply = unsupplied,
    ) -> None:
        self._db, self._engine, self._models, self._verticals = db, engine, models, verticals
        self._supply = supply
        engine.register("revise", self._revise)

    async def resume(self) -> None:
        for job, artifact_id in (await self._db.run(artifacts.revisions)).items():
            self._launch(job, artifact_id)

    def begin(self, tx: Transaction, job: str, artifact_id: str, revision: Revision) -> None:
        """A `job` that was begun before begins nothing."""
        work = artifacts.load(tx, self._verticals, artifact_id)
        if not messages.number_of(tx, work.room_id, derived_id(job)):
            work.revisions[job] = revision
            artifacts.save(tx, work)
            tx.after_commit.append(partial(self._launch, job, artifact_id))

    def stop(self, tx: Transaction, job: str, artifact_id: str) -> None:
        tx.after_commit.append(partial(self._engine.interrupt, job))
        self._fail(tx, job, artifact_id, STOPPED)

    def _launch(self, job: str, artifact_id: str) -> None:
        self._engine.launch("revise", job, artifact_id)

    async def _revise(self, job: Job, artifact_id: str) -> None:
        await job.step(self._rewrite, job.key, artifact_id)

    async def _rewrite(self, job: str, artifact_id: str) -> None:
        work = await self._db.run(artifacts.load, self._verticals, artifact_id)
        if (asked := work.revisions.get(job)) is None:
            return
        try:
            vertical, llm = await self._supply(work), self._models.llm(work.room_id)
            change = await vertical.revise(work.document, asked.part_id, asked.instruction, llm)
            await self._db.run(self._apply, job, artifact_id, change)
        except Exception as error:
            await self._db.run(self._fail, job, artifact_id, explain(error))

    def _apply(self, tx: Transaction, job: str, artifact_id: str, change: Change[Any]) -> None:
        work = artifacts.load(tx, self._verticals, artifact_id)
        if asked := work.revisions.pop(job, None):
            title, summary = _title(work, asked), SUMMARY + clip(asked.instruction, 100)
            artifacts.commit(tx, work, work.holding(change(work.document)), asked.author, summary)
            tell(tx, work, derived_id(job), REVISED, title=title, offer="/undo")

    def _fail(self, tx: Transaction, job: str, artifact_id: str, why: Problem) -> None:
        work = artifacts.load(tx, self._verticals, artifact_id)
        if asked := work.revisions.pop(job, None):
            artifacts.save(tx, work)
            tell(tx, work, derived_id(job), NOT_REVISED, title=_title(work, asked), problem=why)


def _title(work: Work, asked: Revision) -> str:
    parts = work.vertical.parts(work.document)
    return next((part.title for part in parts if part.id == asked.part_id), "")
