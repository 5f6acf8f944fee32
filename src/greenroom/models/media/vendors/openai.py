"""OpenAI's pictures, and those of any address that speaks its format."""

import base64

from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider


async def generate(line: Line, prompt: str, **options: object) -> bytes:
    reply = await line.post(
        "/images/generations", {"model": line.model, "prompt": prompt} | options
    )
    match reply:
        case {"data": [{"b64_json": str(encoded)}, *_]} if encoded:
            return base64.b64decode(encoded)
        case {"data": [{"url": str(url)}, *_]} if url:
            return await line.download(url)
    raise line.refusal(reply)


async def picture(line: Line, prompt: str) -> bytes:
    # GPT Image refuses `response_format`, so it is left to the provider.
    return await generate(line, prompt, size="1024x1024")


PROVIDERS = [
    MediaProvider(
        kind="image",
        id="openai",
        name="OpenAI",
        base_url="https://api.openai.com/v1",
        models=("gpt-image-2.6-flare", "gpt-image-2.6-sunburst"),
        make=picture,
        at_once=4,
    ),
    MediaProvider(
        kind="image", id="compatible", name="Compatible address", needs_key=False, make=picture
    ),
]
