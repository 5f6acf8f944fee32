"""Tavily's web search."""

from greenroom.core.records import Citation
from greenroom.models.media.line import Line
from greenroom.models.media.provider import MediaProvider

RESULTS = 6


async def search(line: Line, query: str) -> list[Citation]:
    body = {"query": query, "search_depth": "basic", "max_results": RESULTS}
    return [
        Citation(name=page.get("title") or page["url"], url=page["url"], quote=page["content"])
        for page in (await line.post("/search", body))["results"]
        if page.get("content") and page["url"].startswith(("https://", "http://"))
    ]


PROVIDERS = [
    MediaProvider(
        kind="search",
        id="tavily",
        name="Tavily",
        base_url="https://api.tavily.com",
        make=search,
        at_once=8,
    )
]
