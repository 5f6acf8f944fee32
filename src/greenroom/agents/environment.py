"""What the programs that agents start may inherit of the server's environment."""

import os
import re
import sys
from collections.abc import Mapping
from fnmatch import fnmatchcase

from greenroom.core.errors import Invalid
from greenroom.core.records import Name
from greenroom.core.wire import Wire
from greenroom.models.vendors import VENDORS
from greenroom.store.database import Transaction
from greenroom.store.settings import Setting

_GROUPS = {
    "account": "PATH HOME USER LOGNAME SHELL TERM TMPDIR TMP TEMP XDG_*",
    "locale": "LANG LANGUAGE LC_* TZ",
    "proxy": "HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY NODE_USE_ENV_PROXY",
    "certificates": "SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS NODE_USE_SYSTEM_CA"
    " REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO",
    "key agents": "SSH_AUTH_SOCK SSH_AGENT_PID GNUPGHOME DBUS_SESSION_BUS_ADDRESS",
    "toolchains": "JAVA_HOME GOPATH GOROOT CARGO_HOME RUSTUP_HOME NVM_DIR VOLTA_HOME PNPM_HOME"
    " BUN_INSTALL PYENV_ROOT ASDF_DATA_DIR",
    "agents' settings": "CLAUDE_CONFIG_DIR CLAUDE_CODE_GIT_BASH_PATH CODEX_HOME OPENCODE_CONFIG"
    " OPENCODE_CONFIG_DIR OPENCLAW_HOME OPENCLAW_STATE_DIR OPENCLAW_CONFIG_PATH"
    " CODEBUDDY_CONFIG_DIR CURSOR_CONFIG_DIR",
    "opting out": "DO_NOT_TRACK DISABLE_TELEMETRY DISABLE_ERROR_REPORTING DISABLE_AUTOUPDATER"
    " CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "Windows": "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT OS USERNAME USERDOMAIN USERPROFILE"
    " HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES* PROGRAMW6432"
    " COMMONPROGRAMFILES* PSMODULEPATH PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS",
}
USUAL = " ".join(_GROUPS.values()).split()

_PROVIDER_KEYS = {name for vendor in VENDORS.values() for name in vendor.key_variables}
_SECRET_NAME = re.compile(
    r"SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|(KEYS?|TOKEN|AUTH|HEADERS)$"
    r"|(^|_)(API_?KEY|KEY|TOKEN|PASS|PAT|JWT|DSN|AUTHORIZATION)(_|\d|$)|._PWD$",
    re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s:@]*:[^/\s]+(?=@)")
# Hiding a value such as `1` or `true` would garble a message and protect nothing.
_SHORTEST_SECRET = 6


class Inherited(Wire):
    names: list[Name] = USUAL
    """In any case. `*` and `?` are wildcards."""


class _InheritedSetting(Setting[Inherited]):
    def save(self, tx: Transaction, value: Inherited) -> None:
        check(value)
        super().save(tx, value)


INHERITED: Setting[Inherited] = _InheritedSetting("inherited_environment", Inherited)


def is_secret(name: str) -> bool:
    name = name.upper()
    return (
        name.startswith("GREENROOM_") or name in _PROVIDER_KEYS or bool(_SECRET_NAME.search(name))
    )


def check(inherited: Inherited) -> None:
    """Refuses a list that asks for what would not be passed."""
    for name in inherited.names:
        if "=" in name:
            hint = "To give a variable a value, set it on the one agent that needs it."
            raise Invalid("not_a_name", "The list takes names, without values.", hint)
        if is_secret(name):
            message = f"{name} may hold a secret, so it is not passed to every agent."
            raise Invalid("secret_variable", message, "Set it on the one agent that needs it.")


def child_environment(inherited: Inherited, own: Mapping[str, str]) -> dict[str, str]:
    """`own` is what the owner set for this one agent, and the only way to pass it a secret."""
    patterns = {name.upper() for name in inherited.names}
    wildcards = [pattern for pattern in patterns if not set(pattern).isdisjoint("*?[")]

    def is_listed(name: str, value: str) -> bool:
        matched = any(fnmatchcase(name, wildcard) for wildcard in wildcards)
        return name in patterns or (matched and not _URL_PASSWORD.search(value))

    if sys.platform == "win32":
        own = {name.upper(): value for name, value in own.items()}
    listed = {name: value for name, value in os.environ.items() if is_listed(name.upper(), value)}
    return {name: value for name, value in listed.items() if not is_secret(name)} | dict(own)


def redacted(text: str, environment: Mapping[str, str]) -> str:
    """A program's words, without the agent's own variables or the password of an address."""
    for name, value in sorted(environment.items(), key=lambda item: -len(item[1])):
        if len(value) >= _SHORTEST_SECRET and (is_secret(name) or os.environ.get(name) != value):
            text = text.replace(value, f"${name}")
    return _URL_PASSWORD.sub("…", text)
