"""For each program, the variables that give it a home of its own and the scripted model."""

import json
import shutil

CODEX_MODEL = "gpt-5.5"

CODEX_CONFIG = """\
model = "{model}"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features.plugins = false

[model_providers.scripted]
name = "Scripted"
base_url = "{url}/v1"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
"""


def claude_env(home, url):
    """For Claude Code, its SDK and its ACP bridge."""
    return _common(home) | {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "scripted",
        "CLAUDE_CODE_EXECUTABLE": shutil.which("claude"),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_MAX_RETRIES": "0",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_ERROR_REPORTING": "1",
        "DISABLE_TELEMETRY": "1",
    }


def codex_env(home, url):
    """For Codex and its ACP bridge."""
    settings = home / ".codex"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "config.toml").write_text(CODEX_CONFIG.format(model=CODEX_MODEL, url=url))
    # It makes its helper programs only in a home that is outside its temporary folder.
    (home / "tmp").mkdir(exist_ok=True)
    own = {"CODEX_HOME": str(settings), "TMPDIR": str(home / "tmp")}
    return _common(home) | own | {"CODEX_PATH": shutil.which("codex")}


def opencode_env(home, url):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "scripted"},
        "models": {"mock": {"name": "Mock", "tool_call": True}},
    }
    config = {"model": "scripted/mock", "provider": {"scripted": provider}}
    config |= {"enabled_providers": ["scripted"], "autoupdate": False, "share": "disabled"}
    settings = home / ".config" / "opencode"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "opencode.json").write_text(json.dumps(config))
    off = ("AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH")
    return _common(home) | {f"OPENCODE_DISABLE_{name}": "1" for name in off}


def _common(home):
    home.mkdir(parents=True, exist_ok=True)
    return {"HOME": str(home), "DO_NOT_TRACK": "1"}
