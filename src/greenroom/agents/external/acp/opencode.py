"""Makes OpenCode ask: by itself it allows every edit, command and MCP tool.

Its last matching rule wins, so a blanket "ask" would also lift what the user has denied. Their
rules are therefore read first, and restated after it.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pydantic import ValidationError

from greenroom.agents.external.acp.launch import Launch
from greenroom.agents.external.adapter import Surroundings
from greenroom.core.errors import AgentFailed
from greenroom.core.setups import AgentSetup
from greenroom.core.wire import Wire

INLINE = "OPENCODE_CONFIG_CONTENT"

Rules = dict[str, str | dict[str, str]]


class _Agent(Wire):
    permission: Rules = {}


class _Config(Wire):
    permission: Rules = {}
    agent: dict[str, _Agent] = {}
    mcp: dict[str, object] = {}


async def asking(launch: Launch, setup: AgentSetup, _: Surroundings) -> Launch:
    config = await _resolved(launch)
    try:
        inline = json.loads(launch.environment.get(INLINE) or "{}")
    except ValueError:
        message = f"{INLINE} is not plain JSON."
        raise AgentFailed("agent_failed", message, "Take its comments out.") from None
    for name in {"build", "plan", "general", "explore", *config.agent}:
        # Its ACP server drops the requests of subagents, which would wait for ever.
        asks = name == ("plan" if setup.permission == "plan" else "build")
        own = [config.permission, config.agent.get(name, _Agent()).permission]
        agent = inline.setdefault("agent", {}).setdefault(name, {})
        agent["permission"] = own[1] | _tightened(own, list(config.mcp), "ask" if asks else "deny")
    inline.setdefault("experimental", {}).setdefault("continue_loop_on_deny", True)
    return replace(launch, environment={**launch.environment, INLINE: json.dumps(inline)})


async def _resolved(launch: Launch) -> _Config:
    program = launch.command[: launch.command.index("acp")]
    async with replace(launch, command=[*program, "debug", "config"]).start() as child:
        child.stdin.close()
        printed = await child.stdout.read()
        try:
            return _Config.model_validate_json(printed[printed.find(b"{") :])
        except ValidationError:
            raise await child.failure() from None


def _tightened(own: Sequence[Rules], servers: Sequence[str], action: str) -> Rules:
    """Keys that are new come last when configurations are merged, hence the extra `*`."""
    rules: Rules = {}
    given = [rule for layer in own for rule in layer.items()]
    for tool in ("edit", "bash", *(re.sub(r"[^\w-]", "_", name) + "_*" for name in servers)):
        patterns = {"*": action}
        for key, rule in given:
            if fnmatchcase(tool, key):
                for pattern, theirs in ({"*": rule} if isinstance(rule, str) else rule).items():
                    patterns.pop(pattern, None)
                    patterns[pattern] = "deny" if theirs == "deny" else action
        rules[f"{tool}*"] = patterns
        if tool.endswith("*"):
            denied = (key for key, rule in given if rule == "deny" and fnmatchcase(key, tool))
            rules |= {f"{key}*": "deny" for key in denied}
    return rules
