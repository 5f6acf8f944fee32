"""Grok's pictures and video."""

from greenroom.core.wire import Json
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider
from greenroom.models.media.vendors.openai import generate

BASE_URL = "https://api.x.ai/v1"


async def picture(line: Line, prompt: str) -> bytes:
    return await generate(line, prompt, aspect_ratio="1:1", response_format="b64_json")


async def video(line: Line, prompt: str) -> bytes:
    def address(task: Json) -> str | None:
        match task:
            case {"video": {"respect_moderation": False}}:
                raise line.refusal("The video did not pass moderation.")
            case {"video": {"url": str(url)}} if url:
                return url
            case {"status": "done" | "failed" | "expired" as status}:
                raise line.refusal(task.get("error") or status)
        return None

    body = {"model": line.model, "prompt": prompt, "aspect_ratio": "16:9", "duration": 5}
    task = await line.post("/videos/generations", body)
    return await line.download(await line.poll(f"/videos/{task['request_id']}", address))


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="grok",
        name="Grok",
        base_url=BASE_URL,
        models=("grok-imagine-image", "grok-imagine-image-2.0"),
        make=picture,
    ),
    MediaProvider(
        kind="video",
        id="grok",
        name="Grok",
        base_url=BASE_URL,
        models=("grok-imagine-video",),
        make=video,
    ),
]
