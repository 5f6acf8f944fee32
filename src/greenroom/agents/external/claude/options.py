"""How Claude Code is started: with the user's own settings, but asking before it acts."""

import json

from greenroom.agents.external.handing import NAME, VARIABLE, RoomServer
from greenroom.core.setups import AgentSetup

VARIABLES = {
    # It then says when it is idle. A result alone may be followed by a sub-agent's.
    "CLAUDE_CODE_SDK_READS_SESSION_STATE": "1"
}

READ_ONLY = (
    "You are read-only here: commands and edits are refused, and so is a plan file. Look with "
    "Read, Grep and Glob, and give your answer or your plan in your reply."
)
_LIFETIME = (
    "Your process and its background commands end when you finish your reply, so wait for any "
    "result that you need."
)

# A rule to ask outranks any rule to allow, in whichever settings file.
_ASKING = "Bash PowerShell Monitor Edit Write NotebookEdit EnterWorktree ExitWorktree mcp__*"
SETTINGS = {
    "permissions": {"ask": _ASKING.split()},
    "sandbox": {"autoAllowBashIfSandboxed": False},
}
# The owner sets the mode, and no process is there to be woken later.
WITHHELD = "EnterPlanMode,ExitPlanMode,ScheduleWakeup,CronCreate"
# Unless these are named it searches with commands, each of which would need approval.
SEARCHING = "Grep(./**),Glob(./**)"


def arguments(
    setup: AgentSetup, resume_id: str | None = None, server: RoomServer | None = None
) -> list[str]:
    """Values that people choose are joined to their flags, so that none passes for a flag."""
    return [
        *("-p", "--verbose", "--include-partial-messages"),
        *("--input-format", "stream-json", "--output-format", "stream-json"),
        *("--permission-prompt-tool", "stdio"),
        *("--permission-mode", "plan" if setup.permission == "plan" else "default"),
        *("--settings", json.dumps(SETTINGS)),
        *("--append-system-prompt", _LIFETIME),
        f"--allowedTools={SEARCHING}",
        f"--disallowedTools={WITHHELD}",
        *([f"--mcp-config={_config(server)}"] if server else []),
        *([f"--model={setup.model}"] if setup.model else []),
        *([f"--resume={resume_id}"] if resume_id else []),
    ]


def _config(server: RoomServer) -> str:
    """It fills in the variable itself: anyone on the machine can read its arguments."""
    headers = {"Authorization": f"Bearer ${{{VARIABLE}}}"}
    entry = {"type": "http", "url": server.url, "headers": headers}
    return json.dumps({"mcpServers": {NAME: entry}})
