"""Greenroom's MCP server, as its clients meet it."""

import json
import sys
from contextlib import asynccontextmanager

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from tests.support.server import TOKEN, ok

SCRIBE = types.Implementation(name="Scribe", version="1")


@asynccontextmanager
async def over_http(server, token=TOKEN, **options):
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
        transport = streamable_http_client(f"{server.url}/mcp", http_client=http)
        async with Client(transport, client_info=SCRIBE, **options) as client:
            yield client


def over_stdio(env, **options):
    program = StdioServerParameters(
        command=sys.executable, args=["-m", "greenroom", "mcp"], env=env
    )
    return Client(program, client_info=SCRIBE, **options)


async def use(client, tool, /, *, fails=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == fails, result
    return json.loads(result.content[0].text)


class Bare:
    """A client of single requests, with a token."""

    def __init__(self, server, token=TOKEN):
        self.api = server.client(token)

    def post(self, method="tools/list", headers=None, **params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.api.post("/mcp", json=body, headers=headers)

    def tools(self):
        return {each["name"]: each for each in ok(self.post())["result"]["tools"]}

    def use(self, tool, /, **arguments):
        result = ok(self.post("tools/call", name=tool, arguments=arguments))["result"]
        assert not result["isError"], result
        return json.loads(result["content"][0]["text"])

    def refusal(self, tool, /, **arguments):
        result = ok(self.post("tools/call", name=tool, arguments=arguments))["result"]
        assert result["isError"], result
        failed = result["structuredContent"]
        return failed.get("replies", [failed])[0]["error"]["code"]
