"""Each provider, through the Test button's route."""

import base64

import pytest

from greenroom.core import limits
from tests.media.standin import KEY, MP4, PAGE, PATHS, PNG
from tests.support.server import ok, refusal

PICTURES = ("openai", "compatible", "qwen", "seedream", "nano-banana", "minimax", "grok")
VIDEOS = ("kling", "veo", "seedance", "minimax", "grok")
EVERY = [*(("image", each) for each in PICTURES), *(("video", each) for each in VIDEOS)]


@pytest.fixture
def attempt(server, standin):
    def post(kind, provider, **changes):
        body = standin.account(provider) | {"model": "some-model"} | changes
        return server.api.post(f"/api/admin/media/{kind}/{provider}/test", json=body)

    return post


def test_every_provider_is_tested_here_at_its_real_path(server):
    providers = ok(server.api.get("/api/admin/media"))["providers"]
    assert {(each["kind"], each["id"]) for each in providers} == {*EVERY, ("search", "tavily")}
    for each in providers:
        assert each["baseUrl"].endswith(PATHS[each["id"]]) or each["id"] == "compatible"


@pytest.mark.parametrize(("kind", "provider"), EVERY)
def test_it_delivers_and_the_key_stays_at_its_address(attempt, standin, kind, provider):
    head, _, data = ok(attempt(kind, provider))["preview"].partition(",")
    expected = ("image/png", PNG) if kind == "image" else ("video/mp4", MP4)
    assert (head[5:-7], base64.b64decode(data)) == expected
    assert len(standin.orders) == 1
    for headers in standin.downloads:
        assert not {"authorization", "x-goog-api-key"} & set(map(str.lower, headers))
    assert refusal(attempt(kind, provider, apiKey="another")) == (502, "wrong_key")


def test_kling_also_takes_a_plain_key(attempt):
    assert ok(attempt("video", "kling", apiKey=KEY))["preview"]


def test_a_search_gives_only_web_pages(attempt):
    (found,) = ok(attempt("search", "tavily"))["results"]
    assert (found["name"], found["url"], found["quote"]) == tuple(PAGE.values())


@pytest.mark.parametrize("provider", VIDEOS)
def test_a_failed_task_gives_the_reason(attempt, standin, provider):
    standin.failing = True
    response = attempt("video", provider)
    assert refusal(response) == (502, "model_refused")
    assert "Too risky" in response.text or provider == "minimax"  # It gives none.


@pytest.mark.parametrize(
    ("status", "said", "code", "orders"),
    [
        (400, {"error": {"message": f"Bad prompt for {KEY}"}}, "model_refused", 1),
        (429, {"error": {"code": "insufficient_quota"}}, "no_credit", 1),
        (429, {}, "rate_limited", limits.MODEL_ATTEMPTS.most),
        (500, {}, "model_unavailable", 1),
        (200, {"output": {"choices": []}}, "bad_reply", 1),
        (200, "a page", "bad_reply", 1),
    ],
)
def test_an_order_is_repeated_only_if_it_was_turned_away(
    attempt, standin, server, status, said, code, orders
):
    standin.first = [(status, said)] * 5
    response = attempt("image", "qwen")
    assert refusal(response) == (502, code)
    assert len(standin.orders) == orders
    assert KEY not in response.text + server.log


def test_a_task_outlasts_a_failure_to_ask_after_it(attempt, standin):
    standin.first = [(200, {"id": "t1"}), (503, {}), (429, {})]
    assert ok(attempt("video", "seedance"))["preview"]
    assert len(standin.orders) == 1


@pytest.mark.parametrize(
    ("content", "outcome"),
    [
        (b"<svg onload='alert(1)'/>", (502, "bad_reply")),
        (MP4, (502, "bad_reply")),
        (PNG + bytes(limits.PICTURE_BYTES.most), (502, "over_limit")),
    ],
    ids=["markup", "video", "huge"],
)
def test_what_is_no_usable_picture_is_refused(attempt, standin, content, outcome):
    standin.content["/picture"] = content
    assert refusal(attempt("image", "qwen")) == outcome
