"""Nano Banana's pictures, through the Gemini API, and Veo's video, through Google Cloud."""

import base64
from collections.abc import Mapping

from greenroom.core.wire import Json
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider

GEMINI = "https://generativelanguage.googleapis.com/v1"
# The owner puts in the project's id.
CLOUD = "https://us-central1-aiplatform.googleapis.com/v1/projects/PROJECT/locations/us-central1"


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
    def encoded(operation: Json) -> str | None:
        if not operation.get("done"):
            return None
        if "error" in operation:
            raise line.refusal(operation["error"])
        made = operation["response"]
        if not made.get("videos"):
            raise line.refusal(" ".join(made.get("raiMediaFilteredReasons", [])))
        return str(made["videos"][0]["bytesBase64Encoded"])

    model, look = (
        f"/publishers/google/models/{line.model}",
        {"aspectRatio": "16:9", "sampleCount": 1},
    )
    body = {"instances": [{"prompt": prompt}], "parameters": look}
    asking = {"operationName": (await line.post(f"{model}:predictLongRunning", body))["name"]}
    return base64.b64decode(await line.poll(f"{model}:fetchPredictOperation", encoded, body=asking))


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
        base_url=CLOUD,
        models=("veo-3.1-generate-001", "veo-3.1-lite-generate-001"),
        sign=sign,
        make=video,
    ),
]
