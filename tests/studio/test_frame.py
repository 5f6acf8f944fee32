import json
import re

import pytest

from greenroom.studio import frame

HOSTILE = {"title": "a</script><b><!--<script>\u2028&amp;"}
ELEMENT = '<script id="agentaily-doc" type="application/json">'


@pytest.mark.parametrize(
    "renderer",
    [
        f"<!DOCTYPE html>\n<html><head>{ELEMENT}</script></head><body><script>draw()</script>",
        "<p>No head<script>draw()</script><SCRIPT type=application/json ID='agentaily-doc'>\n{}\n"
        "</SCRIPT >",
        "\ufeff<!doctype html><!-- <head> --><![odd]><script>draw()</script>",
    ],
)
def test_the_document_arrives_whole_ahead_of_the_renderers_scripts(renderer):
    page = frame.framed(renderer, HOSTILE)
    [data] = re.findall(f"{ELEMENT}(.*?)</script>", page, re.S)
    assert json.loads(data) == HOSTILE and "<" not in data
    assert page.count("agentaily-doc") == 1
    assert page.index(ELEMENT) < page.index("draw()")
    assert page.count("\n") == renderer.count("\n"), "errors keep the renderer's line numbers"
    assert page.lower().startswith("<!doctype") == ("<!doctype" in renderer.lower())


def test_the_frame_is_sandboxed_custom_or_built_in(room):
    deck = room.create()
    for html in ("<p>Mine", None):
        deck.result("setRenderer", html=html)
        response = room.api.get(deck.state()["frameUrl"])
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("sandbox allow-scripts allow-forms; default-src 'none'")
        assert ELEMENT in response.text
        assert ("<p>Mine" in response.text) == bool(html)
