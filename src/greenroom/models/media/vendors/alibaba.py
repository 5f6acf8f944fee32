"""Qwen's pictures, through DashScope."""

from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider


async def picture(line: Line, prompt: str) -> bytes:
    body = {
        "model": line.model,
        "input": {"messages": [{"role": "user", "content": [{"text": prompt}]}]},
        "parameters": {"size": "1328*1328", "watermark": False},
    }
    reply = await line.post("/services/aigc/multimodal-generation/generation", body)
    parts = reply["output"]["choices"][0]["message"]["content"]
    images = [part["image"] for part in parts if "image" in part]
    return await line.download(images[0])


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="qwen",
        name="Qwen",
        base_url="https://dashscope.aliyuncs.com/api/v1",
        models=("qwen-image-2.0-pro", "qwen-image-max", "qwen-image-plus"),
        make=picture,
    )
]
