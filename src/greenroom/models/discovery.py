"""Asking a provider which models it has."""

import asyncio
import re

import httpx2

from greenroom.core.errors import GreenroomError
from greenroom.core.wire import Wire
from greenroom.models import failures
from greenroom.models.endpoints import Endpoint, ollama_address
from greenroom.models.http import http_client
from greenroom.models.vendors import OLLAMA

LIST_SECONDS = 15
DETECT_SECONDS = 2
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|whisper|tts|transcribe|moderation|dall-e|image|realtime|guard", re.IGNORECASE
)


class Ollama(Wire):
    running: bool
    base_url: str
    models: list[str]


async def list_models(endpoint: Endpoint, seconds: float = LIST_SECONDS) -> list[str]:
    url, headers = f"{endpoint.base_url}/models", endpoint.credentials
    if endpoint.api_format == "anthropic":
        url = f"{endpoint.base_url.removesuffix('/v1')}/v1/models?limit=1000"
        headers["anthropic-version"] = "2023-06-01"
    elif endpoint.api_format == "google":
        url = f"{endpoint.base_url}/v1beta/models?pageSize=1000"
    try:
        async with await asyncio.to_thread(http_client, endpoint) as http, asyncio.timeout(seconds):
            response = await http.get(url, headers=headers)
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError):
        raise failures.unreachable(endpoint) from None
    try:
        body = response.json()
    except ValueError:
        body = response.text
    if not response.is_success:
        raise failures.refused(endpoint, response.status_code, body)
    return [name for name in _names(endpoint, body) if not _NOT_FOR_CHAT.search(name)]


def _names(endpoint: Endpoint, body: object) -> list[str]:
    match body:
        case {"data": list(models)} if all(isinstance(m, dict) and "id" in m for m in models):
            return [str(model["id"]) for model in models]
        case {"data": None}:  # Ollama, before any model is pulled.
            return []
        case {"models": list(models)} if endpoint.api_format == "google":
            return [
                model["name"].removeprefix("models/")
                for model in models
                if "generateContent" in model.get("supportedGenerationMethods", ())
            ]
    raise failures.unreadable(endpoint)


async def detect_ollama() -> Ollama:
    address = OLLAMA.base_url
    try:
        address = ollama_address()
        endpoint = Endpoint(vendor=OLLAMA, label=OLLAMA.name, model="", base_url=address)
        models = await list_models(endpoint, DETECT_SECONDS)
    except GreenroomError:
        return Ollama(running=False, base_url=address, models=[])
    return Ollama(running=True, base_url=address, models=models)
