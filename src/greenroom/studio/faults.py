"""What a renderer threw in a browser, kept for `validate` until the artifact changes."""

from collections.abc import Sequence

from greenroom.core.phrase import clip
from greenroom.core.wire import storable
from greenroom.store.database import Transaction
from greenroom.studio import artifacts
from greenroom.studio.artifacts import Work
from greenroom.studio.framing import SETTINGS
from greenroom.studio.vertical import Diagnostic

MOST_FAULTS = 10


def keep(tx: Transaction, work: Work, errors: Sequence[Diagnostic]) -> None:
    hosts = SETTINGS.load(tx).hosts
    fresh = [_explained(error, hosts) for error in errors[:MOST_FAULTS]]
    known = {each.message: each for each in [*work.renderer_errors, *fresh]}
    if len(work.renderer_errors) < min(len(known), MOST_FAULTS):
        work.renderer_errors = list(known.values())[:MOST_FAULTS]
        artifacts.save(tx, work)


def _explained(error: Diagnostic, hosts: Sequence[str]) -> Diagnostic:
    return Diagnostic(
        code=storable(clip(error.code, 50)),
        message=storable(clip(error.message, 500)),
        hint=storable(_hint(error, hosts)),
        line=error.line,
        col=error.col,
    )


def _hint(error: Diagnostic, hosts: Sequence[str]) -> str:
    if error.code == "renderer_data":
        advice = clip(error.hint or "", 500) or 'The request {op: "describe"} lists what it may do.'
        return f"{advice} Catch failures of greenroom.data, and show them to the visitor."
    if error.code != "renderer_blocked":
        return "Repair the renderer: it has no network, no eval and no access to its parent."
    allowed = f"come only from {', '.join(hosts)}" if hosts else "cannot come from other hosts"
    return (
        f"Put it inside the page. Scripts, styles, fonts and pictures {allowed}; the owner "
        "can allow hosts under Settings, Renderers. Rows come only from greenroom.data, "
        "and eval is never allowed."
    )
