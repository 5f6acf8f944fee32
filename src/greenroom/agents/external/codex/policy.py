"""What Codex may do unasked. A conversation remembers it, so every turn says it again."""

from pathlib import Path

from greenroom.agents.external.handing import NAME, STARTUP_MS, VARIABLE, RoomServer
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json

_PROFILE = "greenroom-plan"


def for_thread(setup: AgentSetup, home: Path) -> Json:
    """Always read-only, or Codex would mark the folder as trusted in the owner's settings."""
    if setup.permission != "plan":
        return _common(setup) | {"sandbox": "read-only"}
    # A command that the owner's own Codex rules allow leaves the sandbox, unless the sandbox
    # hides some path. Which one does not matter.
    profile = {"extends": ":read-only", "filesystem": {str(home.absolute() / "hidden"): "deny"}}
    config = {"default_permissions": _PROFILE, f"permissions.{_PROFILE}": profile}
    return _common(setup) | {"config": config}


def with_server(settings: Json, server: RoomServer) -> Json:
    """The token bounds what its tools can do, so they need no approval."""
    entry = {"url": server.url, "bearer_token_env_var": VARIABLE}
    entry["default_tools_approval_mode"] = "approve"
    added = {f"mcp_servers.{NAME}": entry, "mcp_optional_startup_grace_ms": STARTUP_MS}
    return settings | {"config": settings.get("config", {}) | added}


def for_turn(setup: AgentSetup) -> Json:
    """This keeps the hidden path but drops the profile's name, which no terminal would know."""
    sandbox = "readOnly" if setup.permission == "plan" else "workspaceWrite"
    return _common(setup) | {"sandboxPolicy": {"type": sandbox}}


def _common(setup: AgentSetup) -> Json:
    # Codex reads files by running commands. In plan mode it would be denied any that it asked
    # about, so there it asks only to leave the sandbox.
    approval = "on-request" if setup.permission == "plan" else "untrusted"
    settings = {"cwd": setup.folder, "approvalPolicy": approval, "approvalsReviewer": "user"}
    return settings | ({"model": setup.model} if setup.model else {})
