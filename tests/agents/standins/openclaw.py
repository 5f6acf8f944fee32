"""Stands in for the `openclaw` command.

Each launch plays the next line of `script.txt` in the agent's workspace, and without one submits.
It adds its arguments, its state folder and its task to `launches.jsonl` there.
"""

import json
import os
import sys
import time
from pathlib import Path

DOWN = "Gateway not reachable at ws://127.0.0.1:18789 (ECONNREFUSED).\nStart it."


def submit(done=True):
    Path("SUBMISSION.md").write_text("\ufeff  Submitted, 好.\r\n", encoding="utf-8")
    if done:
        Path(".SUBMISSION_DONE").touch()


def answer(text):
    print("[plugins] loaded")
    print(json.dumps({"runId": "1", "result": {"payloads": [{"text": text}]}}, indent=2))


def fail(message, **fields):
    print(json.dumps({"ok": False, "error": {"message": message}} | fields, indent=2))
    sys.exit(1)


def wait_for(name):
    while not Path(name).exists():
        time.sleep(0.01)


ACTS = {
    "submit": lambda: (submit(), answer("I wrote it.")),
    "speak": lambda: answer("Only spoken."),
    "forget": lambda: (submit(done=False), answer("I wrote it.")),
    "half": lambda: submit(done=False),
    "linger": lambda: (submit(), wait_for("never")),
    "wait": lambda: (wait_for("go"), submit()),
    "down": lambda: fail(DOWN),
    "lost": lambda: fail(DOWN, runId="1"),
    "unknown": lambda: fail('Unknown agent id "ann".'),
    "keyless": lambda: fail("gateway agent requires credentials before opening a websocket"),
    "old": lambda: sys.exit("error: unknown option '--session-key'"),
    "crash": lambda: sys.exit("Out of memory"),
    "healthy": lambda: print("{}"),
}

if __name__ == "__main__":
    log, script, task = Path("launches.jsonl"), Path("script.txt"), Path("TASK.md")
    earlier = len(log.read_text().splitlines()) if log.exists() else 0
    launch = {
        "arguments": sys.argv[1:],
        "state": os.environ.get("OPENCLAW_STATE_DIR"),
        "task": task.read_text(encoding="utf-8") if task.exists() else None,
    }
    with log.open("a") as file:
        print(json.dumps(launch), file=file)
    acts = script.read_text().split() if script.exists() else []
    ACTS[[*acts[earlier:], "submit"][0]]()
