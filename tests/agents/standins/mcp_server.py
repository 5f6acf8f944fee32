"""An MCP server with two tools to a page. As a script it speaks on stdio."""

import base64
import json
import os
import subprocess
import sys
import time
from pathlib import Path

LONG = "a_very_long_name_" * 5
NAMES = ["look", "echo", "echo.it", "echo_it", LONG, "fail", "draw", "where", "die", "hang"]


def words(text, **more):
    return {"content": [{"type": "text", "text": text}], **more}


def listed(cursor):
    start = int(cursor or 0)
    names = NAMES + [f"extra{number}" for number in range(int(os.environ.get("EXTRA", 0)))]
    tools = [
        {"name": name, "inputSchema": {"type": "object"}}
        | ({"annotations": {"readOnlyHint": True}} if name == "look" else {})
        for name in names[start : start + 2]
    ]
    return {"tools": tools} | ({"nextCursor": str(start + 2)} if names[start + 2 :] else {})


def called(name, arguments):
    encoded = base64.b64encode(b"\x89PNG").decode()
    match name:
        case "look":
            return {"content": [], "structuredContent": {"seen": 3}}
        case "fail":
            return words("No such ticket.", isError=True)
        case "draw":
            report = {"uri": "file:///a/my%20report.pdf", "mimeType": "application/pdf"}
            blocks = [
                {"type": "image", "mimeType": "image/png", "data": encoded},
                {"type": "audio", "mimeType": "audio/wav", "data": "x"},
                {"type": "resource", "resource": report | {"blob": encoded}},
                {"type": "resource", "resource": {"uri": "memo://1", "text": "A memo."}},
                {"type": "resource_link", "name": "more", "uri": "memo://2"},
            ]
            return {"content": blocks}
        case "where":
            return words(json.dumps({"pid": os.getpid(), "env": dict(os.environ)}))
        case "die":
            sys.exit(f"Bad key {os.environ['TICKETS_KEY']}")
        case "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path("pids").write_text(f"{os.getpid()} {child.pid}")
            time.sleep(600)
    return words(f"{name} {json.dumps(arguments)}")


def answer(message):
    params, reply = message.get("params") or {}, {"jsonrpc": "2.0", "id": message.get("id")}
    match message["method"]:
        case "initialize":
            about = {"name": "stand-in", "version": "1"}
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
            return reply | {"result": result | {"serverInfo": about}}
        case "tools/list":
            return reply | {"result": listed(params.get("cursor"))}
        case "tools/call" if params.get("arguments") != {"bad": True}:
            return reply | {"result": called(params["name"], params.get("arguments"))}
        case "tools/call":
            return reply | {"error": {"code": -32602, "message": "Unknown argument: bad"}}
    return reply | {"error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    print("Listening on stdio", flush=True)
    for line in sys.stdin:
        if "id" in (message := json.loads(line)):
            print(json.dumps(answer(message)), flush=True)
