"""Writing a project: its brief, its roles and its issues."""

from typing import Any

from pydantic import BaseModel

from greenroom.verticals.canvas.base import short_id
from greenroom.verticals.canvas.cleaning import clean_heading
from greenroom.verticals.canvas.drafts import Form, several
from greenroom.verticals.canvas.labels import unlabelled
from greenroom.verticals.lesson.document import Lesson
from greenroom.verticals.lesson.project import Issue, Project, ProjectRole
from greenroom.verticals.lesson.scenes import ProjectScene, Scene
from greenroom.verticals.lesson.writing.commission import Commission, Draft, Finish
from greenroom.verticals.lesson.writing.wording import line, say

ISSUES = 3


class Job(BaseModel):
    job_title: str
    responsibility: str


class Task(BaseModel):
    short_title: str
    question_to_answer: str
    a_good_answer_says: str


def _form(small: bool, free: bool) -> Form:
    # A small model's invitation would list issues other than those that it goes on to write.
    fields: dict[str, Any] = {} if small else {"teacher_invites_the_class": str}
    fields |= {
        "your_mission": str,
        "roles": several(Job, 2, 2 if small else 6),
        "issues": several(Task, 1, 12) if free and not small else several(Task, ISSUES, ISSUES),
    }
    asks = (
        "Write a small team project on it: a real-life mission, 2 roles, and 3 issues to solve. "
        "Use one short sentence for each."
        if small
        else "Write a project that puts the lesson to use. The teacher invites the class to it in "
        "two sentences. Give a realistic mission in a short paragraph, 2 to 4 roles to choose "
        f"from, and {ISSUES} issues that build on each other. A learner in any role settles an "
        "issue by writing a few sentences. A judge, who sees only that, checks it against what a "
        "good answer says: name two or three things that can be checked."
    )
    return Form(asks, fields)


async def write_project(commission: Commission) -> Finish:
    draft = await commission.fill("ProjectScene", _form(commission.small, commission.revising))

    def finish(scene: Scene, lesson: Lesson) -> Scene:
        project = _project(draft, scene.project if scene.type == "pbl" else Project())
        if not project.roles or not project.issues:
            return commission.fallback(scene, lesson)
        invitation = draft.get("teacher_invites_the_class", project.brief)
        fields = commission.ready(scene, draft, say(invitation))
        return ProjectScene(**fields, project=project)

    return finish


def _project(draft: Draft, old: Project) -> Project:
    """Learners' progress is stored under ids, so a role or an issue that stays keeps its own."""
    role_ids = {role.name: role.id for role in old.roles}
    issue_ids = {issue.description: issue.id for issue in old.issues}
    jobs = {line(clean_heading(job.job_title)): job for job in draft["roles"]}
    tasks = {line(task.question_to_answer): task for task in draft["issues"]}
    roles = [
        ProjectRole(
            id=role_ids.get(name, short_id()), name=name, description=line(job.responsibility)
        )
        for name, job in jobs.items()
        if name
    ]
    titles = unlabelled(task.short_title for task in tasks.values())
    issues = [
        Issue(
            id=issue_ids.get(asked, short_id()),
            title=line(clean_heading(title)) or asked,
            description=asked,
            criteria=line(task.a_good_answer_says),
        )
        for (asked, task), title in zip(tasks.items(), titles, strict=True)
        if asked
    ]
    return Project(brief=line(draft["your_mission"]), roles=roles, issues=issues)
