"""From a model's name to the address and key that serve it."""

import importlib.util
import os
import pkgutil
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from greenroom.core.errors import Invalid
from greenroom.models.settings import Choices, SavedProvider, check_key, web_address
from greenroom.models.vendors import EMBEDDED, OLLAMA, VENDORS, ApiFormat, Vendor

INFERRED = Vendor(id="inferred", name="")
"""Any other provider of pydantic-ai's, which finds its own address and key."""


@dataclass(frozen=True, kw_only=True)
class Endpoint:
    vendor: Vendor
    label: str
    """The provider, as an error names it."""
    model: str
    api_format: ApiFormat = "openai"
    base_url: str = ""
    api_key: str = field(default="", repr=False)
    tools: bool = True
    small: bool = False
    saved: bool = False
    """Its address was typed in the settings, so nothing from the environment may reach it."""

    @property
    def loopback(self) -> bool:
        return urlsplit(self.base_url).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def credentials(self) -> dict[str, str]:
        if not self.api_key:
            return {}
        header = {"anthropic": "x-api-key", "google": "x-goog-api-key"}.get(self.api_format)
        return {header: self.api_key} if header else {"authorization": f"Bearer {self.api_key}"}


def resolve(name: str, choices: Choices) -> Endpoint:
    """Find a hosted model. An address and its key always come from the same place."""
    prefix, _, model = name.partition(":")
    if model.strip():
        for provider in choices.providers:
            if provider.id == prefix:
                return saved_endpoint(provider, model)
        for vendor in VENDORS.values():
            if prefix in vendor.prefixes:
                return _by_vendor(vendor, model, choices)
        if re.split("[-/]", prefix)[0] in _library_providers():
            return Endpoint(vendor=INFERRED, label=prefix, model=name)
    raise Invalid(
        "unknown_model",
        f"“{name}” names no model that is set up.",
        "Choose one in Settings, or write local or provider:model, such as ollama:qwen3.",
    )


def saved_endpoint(provider: SavedProvider, model: str) -> Endpoint:
    return Endpoint(
        vendor=VENDORS[provider.vendor],
        label=provider.name,
        model=model,
        api_format=provider.api_format,
        base_url=provider.base_url,
        api_key=provider.api_key,
        tools=provider.tools,
        small=provider.small,
        saved=True,
    )


def embedded_endpoint(address: str, key: str) -> Endpoint:
    return Endpoint(
        vendor=EMBEDDED, label=EMBEDDED.name, model="local", base_url=f"{address}/v1", api_key=key
    )


def ollama_address() -> str:
    """Ollama's own variable may hold as little as a host or a port."""
    if address := os.environ.get("OLLAMA_BASE_URL"):
        return web_address(address).removesuffix("/v1") + "/v1"
    host = os.environ.get("OLLAMA_HOST", "").strip().rstrip("/")
    if "://" not in host:
        host = "http://" + (host if re.search(r":\d+$", host) else f"{host}:11434")
    return web_address(re.sub(r"//(0\.0\.0\.0)?:", "//127.0.0.1:", host)) + "/v1"


def _by_vendor(vendor: Vendor, model: str, choices: Choices) -> Endpoint:
    """The environment's settings for `vendor`, or else the first saved provider of its kind."""
    key = next(filter(None, map(os.environ.get, vendor.key_variables)), "").strip()
    address = os.environ.get(vendor.url_variable or "")
    if not key and not address:
        for provider in choices.providers:
            if provider.vendor == vendor.id:
                return saved_endpoint(provider, model)
        if vendor.needs_key:
            raise Invalid(
                "key_needed",
                f"There is no API key for {vendor.name}.",
                f"Add the provider in Settings, or set {vendor.key_variables[0]}.",
            )
    check_key(key)
    return Endpoint(
        vendor=vendor,
        label=vendor.name,
        model=model,
        api_format=vendor.api_format,
        base_url=ollama_address() if vendor is OLLAMA else web_address(address or vendor.base_url),
        api_key=key,
        tools=vendor.tools,
        small=vendor.small,
    )


@cache
def _library_providers() -> frozenset[str]:
    """Read from pydantic-ai's folder, since importing it takes a second."""
    spec = importlib.util.find_spec("pydantic_ai")
    assert spec and spec.origin
    folder = Path(spec.origin).with_name("providers")
    return frozenset(module.name for module in pkgutil.iter_modules([str(folder)]))
