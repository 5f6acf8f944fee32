"""Stands in for Claude Code: `claude.py SCRIPT [its flags]` prints the script's messages.

A number in the script is a status to end with, "wait" waits for a line, and other text goes to
stderr. `SCRIPT.log` gets how it was started and what it read.
"""

import json
import os
import sys
from pathlib import Path

script = json.loads(Path(sys.argv[1]).read_text())
log = Path(f"{sys.argv[1]}.log")


def note(value):
    with log.open("a") as file:
        print(json.dumps(value), file=file)


def say(message):
    print(json.dumps(message), flush=True)


def hear():
    while line := sys.stdin.readline():
        message = json.loads(line)
        if message["type"] != "control_request":
            return note(message)
        answer = {"subtype": "success", "request_id": message["request_id"]}
        say({"type": "control_response", "response": answer | script["hello"]})
    sys.exit()


note({"pid": os.getpid(), "arguments": sys.argv[2:], "environment": dict(os.environ)})
if script["listens"]:
    hear()
for message in script["messages"]:
    if isinstance(message, int):
        sys.exit(message)
    if message == "wait":
        hear()
    elif isinstance(message, str):
        print(message, file=sys.stderr)
    else:
        say(message)
hear()
