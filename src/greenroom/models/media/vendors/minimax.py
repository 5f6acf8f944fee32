"""MiniMax's pictures and video."""

from greenroom.core.wire import Json
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider

BASE_URL = "https://api.minimax.io/v1"
_STATUSES = {1002: 429, 1004: 401, 1008: 402, 2049: 401}


def _checked(line: Line, reply: Json) -> Json:
    """It answers 200 whatever happens, with a code of its own."""
    outcome = reply["base_resp"]
    if code := outcome["status_code"]:
        raise line.refusal(outcome.get("status_msg"), _STATUSES.get(code, 400))
    return reply


async def picture(line: Line, prompt: str) -> bytes:
    body = {"model": line.model, "prompt": prompt, "aspect_ratio": "1:1", "n": 1}
    reply = _checked(line, await line.post("/image_generation", body))
    return await line.download(reply["data"]["image_urls"][0])


async def video(line: Line, prompt: str) -> bytes:
    def file_of(task: Json) -> str | None:
        if _checked(line, task)["status"] == "Fail":
            raise line.refusal(None)
        return str(task["file_id"]) if task["status"] == "Success" else None

    body = {"model": line.model, "prompt": prompt}
    task = _checked(line, await line.post("/video_generation", body))
    file_id = await line.poll("/query/video_generation", file_of, task_id=task["task_id"])
    found = _checked(line, await line.ask("/files/retrieve", file_id=file_id))
    return await line.download(found["file"]["download_url"])


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="minimax",
        name="MiniMax",
        base_url=BASE_URL,
        models=("image-01",),
        make=picture,
    ),
    MediaProvider(
        kind="video",
        id="minimax",
        name="MiniMax",
        base_url=BASE_URL,
        models=("MiniMax-Hailuo-2.3", "MiniMax-Hailuo-02"),
        make=video,
    ),
]
