"""Nano Banana's pictures and Veo's video, through the Gemini API."""

import base64
from collections.abc import Mapping

from greenroom.core.wire import Json
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider

GEMINI = "https://generativelanguage.googleapis.com/v1beta"


def sign(key: str) -> Mapping[str, str]:
    return {"x-goog-api-key": key}


async def picture(line: Line, prompt: str) -> bytes:
    body = {
        "contents": [{"role": "user", "parts": [{"text": prompt}]}],
        "generationConfig": {
            "responseModalities": ["IMAGE"],
            "imageConfig": {"aspectRatio": "1:1"},
        },
    }
    reply = await line.post(f"/models/{line.model}:generateContent", body)
    if not reply.get("candidates"):
        raise line.refusal(reply["promptFeedback"]["blockReason"])
    answer = reply["candidates"][0]
    for part in answer.get("content", {}).get("parts", []):
        if "inlineData" in part and not part.get("thought"):  # A thought is a draft.
            return base64.b64decode(part["inlineData"]["data"])
    raise line.refusal(answer.get("finishMessage") or answer["finishReason"])


async def video(line: Line, prompt: str) -> bytes:
    def address(operation: Json) -> str | None:
        if not operation.get("done"):
            return None
        if "error" in operation:
            raise line.refusal(operation["error"])
        made = operation["response"]["generateVideoResponse"]
        if not made.get("generatedSamples"):
            raise line.refusal(" ".join(made.get("raiMediaFilteredReasons", [])))
        return str(made["generatedSamples"][0]["video"]["uri"])

    body = {"instances": [{"prompt": prompt}], "parameters": {"aspectRatio": "16:9"}}
    operation = await line.post(f"/models/{line.model}:predictLongRunning", body)
    uri = await line.poll(f"/{operation['name']}", address)
    # The file needs the key, so it is asked for at the saved address, which may be a relay.
    return await line.download(uri[uri.index("/files/") :])


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="nano-banana",
        name="Nano Banana",
        base_url=GEMINI,
        models=("gemini-nano-banana-2.1", "gemini-nano-banana-3", "gemini-3.1-flash-lite-image"),
        sign=sign,
        make=picture,
        at_once=4,
    ),
    MediaProvider(
        kind="video",
        id="veo",
        name="Veo",
        base_url=GEMINI,
        models=(
            "veo-3.1-generate-preview",
            "veo-3.1-fast-generate-preview",
            "veo-3.1-generate-001",
        ),
        sign=sign,
        make=video,
    ),
]
