"""What an agent with tools needs to know to edit a lesson."""

from greenroom.studio.vertical import Skill
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.themes import THEMES

SKILL = Skill(
    name="lesson",
    description="Edit a lesson: add, rewrite or reorder scenes; change quizzes, widgets or speech.",
    instructions=f"""\
# Editing a lesson

A lesson is a cast and a list of scenes: `slide`, `quiz`, `interactive` or `pbl` (a project). Each
has content, and a script of `actions`. Make a whole new one with `studio_create`; with
`review: true` it stops at the outline, for the teacher to change and build.

Read it first with `studio_invoke`: `lesson.listScenes` gives the cast and the outline, and
`lesson.getScene` `{{sceneId}}` one scene with its `path`. The whole document is far longer.

## Having a scene written

The lesson's writer reads its sources and cites them, so prefer it for a whole scene. It works in
the background: say that the scene is coming, and do not wait for it.

- `lesson.planScene` `{{type, description, title?, keyPoints?, widgetKind?, position?}}` adds a
  scene and has it written. `position` counts from 0. With `write: false` it stays `pending`.
- `lesson.writeScene` `{{sceneId, wish?}}` writes a `pending` or `failed` scene. A `ready` one is
  written afresh, and stays as it is if that fails.
- `lesson.setType` `{{sceneId, type, widgetKind?}}` changes what a pending scene is to be.

## Changing a scene yourself

- `lesson.setContent` `{{slideId, content, layout?}}` changes the keys of a slide that you give.
  `slideId` is the scene's id. The skill `slides` explains `content`.
- `lesson.addSlide` `{{layout, content, actions, position?}}`. Layouts: {", ".join(LAYOUTS)}.
- `lesson.setScript` `{{sceneId, actions}}`. When you change a slide, keep its script true to it.
- `lesson.setTheme` `{{name}}`: {", ".join(THEMES)}.

Use `studio_apply_edit` for the rest, then mend what the diagnostics report:
- Reorder: `{{"op": "move", "from": "/scenes/3", "path": "/scenes/1"}}`
- Delete: `{{"op": "remove", "path": "/scenes/2"}}`
- A question: `{{"op": "add", "path": "/scenes/4/questions/-", "value": {{…}}}}`

```json
{{"type": "single", "question": "Which gas do leaves take in?", "answer": ["b"],
 "options": [{{"id": "a", "text": "Oxygen"}}, {{"id": "b", "text": "Carbon dioxide"}}],
 "explanation": "It supplies the carbon in sugar.", "points": 1}}
```

`multiple` has several ids in `answer`. `short_answer` has no options, one model answer and a
`rubric`. Never tell a learner a key. Rewording keeps a question's answers; a new `id` drops them.

An interactive scene's `widget` is one of:
- `{{"kind": "plot", "expression": "a * sin(x)", "sliders": [{{"name": "a", "min": 0, "max": 3}}]}}`
- `{{"kind": "ordering", "items": ["first", "second"]}}`
- `{{"kind": "matching", "pairs": [{{"front": "…", "back": "…"}}]}}`, and `cards` likewise
- `{{"kind": "html", "html": "…"}}`: one page, with no network

A `project` has a `brief`, `roles` (`name`, `description`) and ordered `issues` (`title`,
`description`, and the `criteria` that the judge applies).

## Scripts

Actions play in order. The server places drawings, so leave positions out. A line without `agentId`
is the teacher's. A spotlight names one of the scene's `elementIds`. A discussion comes last.

```json
[{{"type": "spotlight", "elementId": "title-1"}},
 {{"type": "speech", "text": "A leaf turns light into sugar."}},
 {{"type": "wb_draw_latex", "latex": "6CO_2 + 6H_2O"}},
 {{"type": "wb_draw_text", "content": "Light is the fuel"}},
 {{"type": "speech", "agentId": "default-3", "text": "So plants eat sunlight?"}},
 {{"type": "wb_close"}},
 {{"type": "discussion", "topic": "Could a plant live under a lamp?"}}]
```
""",
)
