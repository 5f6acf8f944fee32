"""A process that reads files, one order at a time, until its standard input closes.

An order is a line of JSON: a task, a path and further arguments. A reply is its length, and JSON.
"""

import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from greenroom.sources.readers.paging import Refused


def _answer(task: str, path: str, *arguments: object) -> dict[str, object]:
    module, _, function = task.partition(".")
    run = getattr(import_module(f"greenroom.sources.readers.{module}"), function)
    try:
        return {"result": run(Path(path), *arguments)}
    except Refused as refused:
        return {"refused": str(refused), "cause": repr(refused.__cause__)}
    except Exception as error:  # Parsers raise whatever a broken file leads them into.
        return {"refused": "damaged", "cause": repr(error)}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which decides.
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]), ceiling))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints stays out of the replies.
    for order in sys.stdin.buffer:
        reply = json.dumps(_answer(*json.loads(order))).encode()
        replies.write(len(reply).to_bytes(8) + reply)
        replies.flush()


if __name__ == "__main__":
    main()
