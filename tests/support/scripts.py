"""Replies in the format that agents act in."""

import json


def do(name, **params):
    return {"type": "action", "name": name, "params": params}


def script(*items):
    """A string stands for a text item."""
    spoken = [{"type": "text", "content": i} if isinstance(i, str) else i for i in items]
    return json.dumps(spoken)


def in_order(events):
    """The words and the actions' names among the events, with adjacent words joined."""
    told = []
    for event in events:
        if event["type"] == "action":
            told += [event["data"]["actionName"], ""]
        elif event["type"] == "text_delta":
            told[-1:] = ["".join(told[-1:]) + event["data"]["content"]]
    return [each.strip() for each in told if each]
