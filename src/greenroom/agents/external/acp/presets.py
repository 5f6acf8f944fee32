"""What differs between the programs."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from greenroom.agents.external.acp import opencode
from greenroom.agents.external.acp.launch import Launch
from greenroom.agents.external.adapter import SetupField, Surroundings
from greenroom.agents.external.claude import options as claude
from greenroom.agents.external.handing import STARTUP_MS
from greenroom.agents.external.openclaw import INSTALL, installation
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Json


@dataclass(frozen=True, kw_only=True)
class Preset:
    name: str
    title: str
    programs: Sequence[str] = ()
    """The first that is installed is run."""
    arguments: Sequence[str] = ()
    fields: Sequence[SetupField] = ("folder", "model", "permission", "command", "env")
    install: str = ""
    sign_in: str = "Sign in from the program's own terminal"
    auth_method: str = ""
    """What to try when it asks for authentication."""
    resume: Sequence[str] = ()
    """What precedes a conversation's id in its own terminal."""
    session_key: Callable[[AgentSetup, str], str] | None = None
    """Names a task's new conversation, for a program whose own ids end with its process."""
    asking: Sequence[str] = ()
    """Its modes in which it asks before it writes, the best first."""
    planning: Sequence[str] = ()
    """Its read-only modes."""
    meta: Json = field(default_factory=dict)
    """The `_meta` with which a session is opened."""
    hides_moves: bool = False
    """Only a diff tells where a file would be moved to, and a large diff is left out."""
    takes_servers: bool = True
    """It opens a session that has `mcpServers`."""
    expands_variables: bool = False
    """It fills in `${NAME}` in a server's headers, which it puts on a command line."""
    prepare: Callable[[Launch, AgentSetup, Surroundings], Awaitable[Launch]] | None = None

    def resume_command(self, _: AgentSetup, resume_id: str) -> list[str]:
        return [*self.resume, resume_id]


async def _openclaw(launch: Launch, setup: AgentSetup, surroundings: Surroundings) -> Launch:
    installation.refuse_plan(setup)
    return replace(launch, environment=installation.environment(surroundings))


async def _cursor(launch: Launch, _: AgentSetup, __: Surroundings) -> Launch:
    """Nobody may be sitting at this machine to see a sign-in page."""
    return replace(launch, environment={"NO_OPEN_BROWSER": "1", **launch.environment})


_CLAUDE_OPTIONS = {
    "allowDangerouslySkipPermissions": False,
    # Or an `@path` in anyone's message would put that file in the prompt.
    "verbatimPrompts": True,
    "promptSuggestions": False,  # Each costs a model call, and nobody would see it.
    "settings": claude.SETTINGS,
    "allowedTools": claude.SEARCHING.split(","),
    "disallowedTools": claude.WITHHELD.split(","),
}

PRESETS = (
    Preset(
        name="acp",
        title="Any ACP program",
        asking=("default", "read-only"),
        planning=("plan", "read-only", "ask", "default"),
    ),
    Preset(
        name="claude-acp",
        title="Claude Code (ACP)",
        programs=("claude-agent-acp",),
        install="npm install -g @agentclientprotocol/claude-agent-acp",
        sign_in="Run `claude auth login`",
        resume=("claude", "--resume"),
        asking=("default",),
        planning=("plan",),
        meta={"claudeCode": {"options": _CLAUDE_OPTIONS}},
        expands_variables=True,
    ),
    Preset(
        name="codex-acp",
        title="Codex (ACP)",
        programs=("codex-acp",),
        install="npm install -g @agentclientprotocol/codex-acp",
        sign_in="Run `codex login`",
        resume=("codex", "resume"),
        asking=("read-only",),
        planning=("read-only",),
        meta={"mcpStartupAwaitTimeoutMs": STARTUP_MS},
        hides_moves=True,
    ),
    Preset(
        name="opencode",
        title="OpenCode",
        programs=("opencode",),
        arguments=("acp",),
        install="npm install -g opencode-ai",
        sign_in="Run `opencode auth login`",
        resume=("opencode", "--session"),
        asking=("build",),
        planning=("plan",),
        prepare=opencode.asking,
    ),
    Preset(
        name="openclaw-acp",
        title="OpenClaw (ACP)",
        programs=("openclaw",),
        arguments=("acp",),
        fields=("folder", "agent", "command", "env"),
        install=INSTALL,
        sign_in="Run `openclaw onboard`",
        resume=("openclaw", "tui", "--session"),
        session_key=installation.session_key,
        takes_servers=False,
        prepare=_openclaw,
    ),
    Preset(
        name="codebuddy",
        title="CodeBuddy",
        programs=("codebuddy", "codebuddy-headless"),
        arguments=("--acp",),
        install="npm install -g @tencent-ai/codebuddy-code",
        sign_in="Run `codebuddy` and type /login",
        resume=("codebuddy", "--resume"),
        asking=("default",),
        planning=("plan",),
    ),
    Preset(
        name="cursor-agent",
        title="Cursor",
        # Its installer makes `agent` too, a name that other programs also take.
        programs=("cursor-agent",),
        arguments=("acp",),
        install="Install the Cursor CLI from https://cursor.com/cli and sign in.",
        sign_in="Run `cursor-agent login`",
        auth_method="cursor_login",
        resume=("cursor-agent", "--resume"),
        asking=("agent",),
        planning=("ask", "plan"),
        prepare=_cursor,
    ),
)
