"""Schema versions: what changed between two, and reading what was stored under an older one."""

from collections.abc import Sequence

from pydantic import ValidationError

from greenroom.core.errors import Conflict
from greenroom.core.wire import Json
from greenroom.studio.data.model import Strict
from greenroom.studio.vertical import Doc, SchemaChange, Vertical

AS_TEXT = """<!doctype html><meta name="viewport" content="width=device-width">
<pre style="margin: 16px; white-space: pre-wrap; overflow-wrap: anywhere"></pre><script>
const stored = JSON.parse(document.getElementById("agentaily-doc").textContent);
document.querySelector("pre").textContent = JSON.stringify(stored, null, 2);
</script>"""
"""Shows an outdated document, which the built-in renderer can no longer read."""


class SchemaDiff(Strict):
    from_version: int
    to_version: int
    changes: list[SchemaChange]
    """Oldest first."""
    breaking: bool


def schema_diff(changelog: Sequence[SchemaChange], after: int, through: int) -> SchemaDiff:
    changes = [change for change in changelog if after < change.version <= through]
    return SchemaDiff(
        from_version=after,
        to_version=through,
        changes=sorted(changes, key=lambda change: change.version),
        breaking=any(change.breaking for change in changes),
    )


def since(vertical: Vertical[Doc], version: int) -> SchemaDiff:
    return schema_diff(vertical.manifest.changelog, version, vertical.manifest.schema_version)


def read(vertical: Vertical[Doc], stored: Json, version: int) -> tuple[Doc, Json | None]:
    """The document and `None`; or, if it no longer fits, a blank stand-in and what is stored."""
    # A model that ignores unknown keys would drop a renamed one without a word.
    strict = version < vertical.manifest.schema_version and since(vertical, version).breaking
    try:
        return vertical.document.model_validate(stored, extra="forbid" if strict else None), None
    except ValidationError:
        return vertical.blank("en"), stored


def needs_upgrade() -> Conflict:
    return Conflict(
        "outdated",
        "This was made for an older schema, and must be upgraded first.",
        "An editor can run /upgrade, or set a whole document that fits the present schema.",
    )
