"""What an agent with tools needs to know of looks, rows and renderers, in forms and apps alike."""

from greenroom.verticals.looks import MOODS

_STYLES = "\n".join(f"- `{name}`: {mood}" for name, mood in MOODS.items())

FIELDS = """\
Types: `text`, `longtext`, `email`, `url`, `phone`, `integer`, `number`, `boolean`, `date`,
`datetime`, `choice` and `multichoice` (with `options: [{id, label}]`), and `ref` (with `to`).
A field may have `required`, `unique`, `default`, and `min` and `max`: a value, a text's length,
a count of choices or an ISO date.

**Never change an id, or reuse one for something else.** Data belongs to ids, so rewording and
reordering are free. What you remove is archived and still exported, and returns with its id. Leave
the id out of anything new, and the server makes one. A new type is refused unless every stored
value survives it: add a new field instead."""


def looks(vertical: str) -> str:
    return f"""\
## Looks

`studio_invoke` with `{vertical}.setLook` `{{style, accent?, emoji?}}`. Prefer it to a renderer.

{_STYLES}"""


def renderer(vertical: str, specifics: str) -> str:
    return f"""\
# Writing a renderer for the {vertical}

Send one complete, self-contained page with `studio_set_renderer`; `null` restores the built-in
one. It runs in a sandbox: no network, `eval`, cookies, `alert` or `confirm`. Inline all CSS and
script. Make it work on a phone, with labelled controls.

- Draw from the document, so that the page survives later edits:
  `JSON.parse(document.getElementById("agentaily-doc").textContent)`. The server supplies that
  element, and reloads the page on each edit.
- Put labels and rows in with `textContent`, never `innerHTML`: strangers write them.
- `await greenroom.data(request)` is the query API. It rejects with an `Error` that has `code`,
  `hint` and `diagnostics: [{{message, path: "/values/<key>"}}]`. Show these to the person.
- `greenroom.onData(listener)` calls back when rows change. In an exported file there is no
  `greenroom`.

| Request | Reply |
|---|---|
| `{{op: "describe"}}` | `{{state, you, entities: [{{id, name, fields, actions}}]}}` |
| `{{op: "list", entity, where?, order?, select?, limit?, after?}}` | `{{rows, next}}` |
| `{{op: "count", entity, where?, groupBy?}}` | `{{count, groups: [{{value, count}}]}}` |
| `{{op: "create", entity, values, key}}` | `{{id, row}}` |
| `{{op: "update", entity, id, values}}`, `{{op: "delete", entity, id}}` | `{{id}}` |

Requests may name entities and fields by id, which outlasts a rename. Rows are keyed by name, and
have `id`, `createdAt` and `createdBy`. Values are typed: numbers as numbers, a choice as its
option's id, a `ref` as a row's id, a date as `2030-01-31`, a datetime with its offset. Leave out
what is blank. `key` is a random string that you keep across retries, so a row is stored once.
The page has only a visitor's rights: offer what `actions` lists.

{specifics}

Then call `studio_validate`, which reports what the page threw in an open browser, and
`studio_screenshot` to judge its looks.
"""
