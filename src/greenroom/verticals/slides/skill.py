"""What an agent with tools needs to know to edit a deck."""

from greenroom.studio.vertical import Skill
from greenroom.verticals.canvas.layouts import LAYOUTS
from greenroom.verticals.canvas.themes import MOODS

_LAYOUTS = "\n".join(
    f"- `{name}`: {layout.description}" + (f" ({', '.join(layout.fields)})" * bool(layout.fields))
    for name, layout in LAYOUTS.items()
)
_THEMES = "\n".join(f"- `{name}`: {mood}" for name, mood in MOODS.items())

SKILL = Skill(
    name="slides",
    description="Edit a slide deck: its words, layouts, theme, order, charts and single elements.",
    instructions=f"""\
# Editing a deck

Give a layout and its content, and the server places and sizes everything. Work with coordinates
only when asked to move or style one particular thing. Make a whole new deck with `studio_create`.

1. Read the deck: `studio_invoke` with the op `slides.listSlides`. It is far shorter than the
   document, and gives each slide's id, layout, content and notes, in order.
2. Change it with `studio_invoke`:
   - `slides.setContent` `{{slideId, content, layout?}}` changes only the keys that you give.
   - `slides.addSlide` `{{layout, content, notes?, position?}}`; `position` counts from 0.
   - `slides.setLayout` `{{slideId, layout}}` rearranges what a slide says.
   - `slides.setTheme` `{{name}}`
   - `slides.addElement` `{{slideId, type, properties?}}`; `type` is text, image, shape, line,
     chart, table, latex or code.
3. Mend what the diagnostics report, or call `studio_validate`. `small_text` means too many words.

Use `studio_apply_edit` for the rest:
- Reorder: `{{"op": "move", "from": "/slides/3", "path": "/slides/1"}}`
- Delete: `{{"op": "remove", "path": "/slides/2"}}`
- Notes: `{{"op": "replace", "path": "/slides/0/notes", "value": "Welcome everyone."}}`
- A brand colour: `{{"op": "replace", "path": "/theme/colors/accent", "value": "#b3261e"}}`
- One element: find it with `studio_get_document`, then patch its box (the canvas is 1000×562),
  `fontSize`, `color` (a key of `theme.colors`, or `#rrggbb`) or `paragraphs/0/runs/0/text`.
  The server owns `fittedSize`.

## Content

Every layout takes `title` and `subtitle`. Text may hold `**bold**` and `$inline LaTeX$`, never
HTML or list marks. Keep to five points of fifteen words, and put the rest in the notes.

{_LAYOUTS}

An example of each key:

```json
{{"title": "Tides", "points": ["Twice a day"], "emoji": "🌊",
 "items": [{{"heading": "Flood", "text": "The water rises"}}],
 "chart": {{"chartType": "column", "labels": ["A", "B"],
           "series": [{{"name": "Metres", "values": [2, 16]}}]}},
 "table": [["Kind", "Highs"], ["Diurnal", "1"]],
 "latex": "E = mc^2", "code": "print(1)", "codeLanguage": "python"}}
```

In `columns`, each line of an item's text is a bullet. In `numbers`, its heading is the figure. A
`statement` is its title. `picture` takes an upload (`asset:<name>`), never a web address.

## Themes

{_THEMES}
""",
)
