"""Kling's video."""

import time
from collections.abc import Mapping

from greenroom.core.wire import Json
from greenroom.models.media.line import Line, bearer
from greenroom.models.media.provider import MediaProvider

TASKS = "/v1/videos/text2video"
TOKEN_SECONDS, CLOCK_SLACK_SECONDS = 1800, 30


def sign(key: str) -> Mapping[str, str]:
    """The key is an API key, or `<access key>:<secret key>`, which signs a short-lived token."""
    import jwt

    access, _, secret = key.partition(":")
    if not secret:
        return bearer(key)
    now = int(time.time())
    claims = {"iss": access, "exp": now + TOKEN_SECONDS, "nbf": now - CLOCK_SLACK_SECONDS}
    return bearer(jwt.encode(claims, secret, algorithm="HS256"))


async def video(line: Line, prompt: str) -> bytes:
    def task_in(reply: Json) -> Json:
        if reply["code"]:
            raise line.refusal(reply)
        return dict(reply["data"])

    def address(reply: Json) -> str | None:
        task = task_in(reply)
        if task["task_status"] in ("submitted", "processing"):
            return None
        if task["task_status"] != "succeed":
            raise line.refusal(task.get("task_status_msg"))
        return str(task["task_result"]["videos"][0]["url"])

    look = {"mode": "std", "aspect_ratio": "16:9", "duration": "5"}
    task = task_in(await line.post(TASKS, {"model_name": line.model, "prompt": prompt} | look))
    return await line.download(await line.poll(f"{TASKS}/{task['task_id']}", address))


PROVIDERS = [
    MediaProvider(
        kind="video",
        id="kling",
        name="Kling",
        base_url="https://api-singapore.klingai.com",
        models=("kling-v2-6", "kling-v3", "kling-v2-5-turbo"),
        sign=sign,
        make=video,
    )
]
