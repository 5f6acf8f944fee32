"""Seedream's pictures and Seedance's video, through Volcengine Ark."""

from greenroom.core.wire import Json
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider
from greenroom.models.media.vendors.openai import generate

ARK = "https://ark.cn-beijing.volces.com/api/v3"
TASKS = "/contents/generations/tasks"


async def picture(line: Line, prompt: str) -> bytes:
    # Its newer models refuse anything much smaller.
    return await generate(line, prompt, size="2048x2048", watermark=False)


async def video(line: Line, prompt: str) -> bytes:
    def address(task: Json) -> str | None:
        if task["status"] in ("queued", "running"):
            return None
        if task["status"] != "succeeded":
            raise line.refusal(task.get("error") or task["status"])
        return str(task["content"]["video_url"])

    body = {"model": line.model, "content": [{"type": "text", "text": prompt}]}
    look = {"ratio": "16:9", "resolution": "720p", "duration": 5, "watermark": False}
    task = await line.post(TASKS, {**body, **look})
    return await line.download(await line.poll(f"{TASKS}/{task['id']}", address))


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="seedream",
        name="Seedream",
        base_url=ARK,
        models=("doubao-seedream-5-0-flash-260915", "doubao-seedream-5-0-pro-260628"),
        make=picture,
        at_once=4,
    ),
    MediaProvider(
        kind="video",
        id="seedance",
        name="Seedance",
        base_url=ARK,
        models=("doubao-seedance-2-0-fast-260128", "doubao-seedance-2-0-260128"),
        make=video,
    ),
]
