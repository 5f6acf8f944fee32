"""Pictures, video and web search: what is on offer, and the owner's settings for them."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from greenroom.access.permissions import Right, enter
from greenroom.core import limits
from greenroom.core.records import Citation, Name
from greenroom.core.wire import Wire
from greenroom.models.media.provider import Kind
from greenroom.models.media.service import Media
from greenroom.models.media.settings import AccountForm, MediaChoices
from greenroom.models.settings import Trimmed
from greenroom.server.context import Me, Owner, Services
from greenroom.studio import pictures

router = APIRouter(prefix="/api", tags=["media"])

TEST_PROMPTS: dict[Kind, str] = {
    "search": "Why does the sea have tides?",
    "image": "The moon above a calm sea, as a flat illustration without words",
    "video": "Waves rolling up a beach under the moon",
}


class Offer(Wire):
    provider: str
    by_default: bool
    """It serves lessons that do not say whether they want it."""


class Offers(Wire):
    """Null for a kind that is not set up."""

    search: Offer | None
    image: Offer | None
    video: Offer | None


class WebQuery(Wire):
    query: Annotated[Trimmed, StringConstraints(min_length=1)]


class WebResults(Wire):
    results: list[Citation]


class MediaProviderState(Wire):
    kind: Kind
    id: str
    name: str
    models: list[str]
    needs_key: bool
    base_url: str
    """The saved address, or else the provider's usual one."""
    saved: bool
    has_key: bool


class MediaSettings(MediaChoices):
    providers: list[MediaProviderState]


class MediaTest(AccountForm):
    model: Name | None = None


class MediaTestResult(Wire):
    seconds: float
    results: list[Citation] = []
    preview: str | None = None
    """The picture or the video, as a `data:` URL."""


@router.get("/media")
async def get_media_offers(_: Me, app: Services) -> Offers:
    def offer(kind: Kind) -> Offer | None:
        provider = app.media.selected(kind)
        return (
            Offer(provider=provider.name, by_default=app.media.offers(kind)) if provider else None
        )

    return Offers(search=offer("search"), image=offer("image"), video=offer("video"))


@router.post("/rooms/{room_id}/web-search")
async def search_the_web(room_id: str, body: WebQuery, me: Me, app: Services) -> WebResults:
    """The search that a lesson makes, alone."""
    await app.db.run(enter, me, room_id, Right.BUILD)
    limits.SEARCH_CHARS.check(len(body.query))
    return WebResults(results=await app.media.search(body.query))


@router.get("/admin/media")
async def get_media_settings(_: Owner, app: Services) -> MediaSettings:
    """Keys are never returned: a provider only says whether it has one."""
    return _settings(app.media)


@router.patch("/admin/media")
async def choose_media(choices: MediaChoices, _: Owner, app: Services) -> MediaSettings:
    """What is left out stays as it is."""
    await app.media.choose(choices)
    return _settings(app.media)


@router.put("/admin/media/{kind}/{provider_id}")
async def save_media_provider(
    kind: Kind, provider_id: str, form: AccountForm, _: Owner, app: Services
) -> MediaSettings:
    """A new address needs the key again. The first ever saved of its kind is also selected."""
    await app.media.save_account(kind, provider_id, form)
    return _settings(app.media)


@router.delete("/admin/media/{kind}/{provider_id}", status_code=204)
async def delete_media_provider(kind: Kind, provider_id: str, _: Owner, app: Services) -> None:
    await app.media.delete_account(kind, provider_id)


@router.post("/admin/media/{kind}/{provider_id}/test")
async def try_media_provider(
    kind: Kind, provider_id: str, test: MediaTest, _: Owner, app: Services
) -> MediaTestResult:
    """Make one real order, which the provider charges for. Nothing is saved."""
    started = time.monotonic()
    made = await app.media.try_out(kind, provider_id, test, test.model or "", TEST_PROMPTS[kind])
    seconds = round(time.monotonic() - started, 2)
    if isinstance(made, list):
        return MediaTestResult(seconds=seconds, results=made)
    data, extension = await asyncio.to_thread(pictures.prepare_made, made, kind)
    return MediaTestResult(seconds=seconds, preview=pictures.data_url(data, extension))


def _settings(media: Media) -> MediaSettings:
    providers = []
    for each in media.providers.values():
        account = media.saved.section(each.kind).accounts.get(each.id)
        providers.append(
            MediaProviderState(
                kind=each.kind,
                id=each.id,
                name=each.name,
                models=list(each.models),
                needs_key=each.needs_key,
                base_url=(account or each).base_url,
                saved=account is not None,
                has_key=bool(account and account.api_key),
            )
        )
    choices = media.saved.model_dump(include=set(MediaChoices.model_fields))
    return MediaSettings(**choices, providers=providers)
