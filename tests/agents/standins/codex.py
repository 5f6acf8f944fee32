"""Stands in for `codex app-server`: python codex.py SCRIPT.json app-server.

The script maps a method to its replies, one for each call. A reply is a list of messages to print,
or of other text. A message without a method answers the call, and a number is an exit status.
The key `answered` holds what follows each answer to a request. All input is kept in SCRIPT.log.
"""

import json
import sys
from pathlib import Path

USUAL = {
    "initialize": {"userAgent": "greenroom/0.177.3 (Debian 12; x86_64)"},
    "account/read": {"account": {"type": "chatgpt"}, "requiresOpenaiAuth": True},
    "thread/start": {"thread": {"id": "thread"}},
    "thread/resume": {"thread": {"id": "thread"}},
}

path = Path(sys.argv[1])
script = json.loads(path.read_text(encoding="utf-8"))
assert sys.argv[2:] == ["app-server"]

for line in sys.stdin:
    with path.with_suffix(".log").open("a", encoding="utf-8") as log:
        log.write(line)
    if "id" not in (message := json.loads(line)):
        continue
    method = message.get("method", "answered")
    usual = [] if method == "answered" else [{"result": USUAL.get(method, {})}]
    for each in script[method].pop(0) if script.get(method) else usual:
        if isinstance(each, int):
            sys.exit(each)
        if isinstance(each, dict):
            each = json.dumps(each if "method" in each else each | {"id": message["id"]})
        print(each, flush=True)
