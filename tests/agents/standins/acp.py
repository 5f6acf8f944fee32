"""A scripted agent that speaks the Agent Client Protocol.

Run bare, it answers "Done." at once. `command` scripts it:

    from tests.agents.standins import acp

    script = acp.command(tmp_path, "Looking.", {"edit": "a.txt", "to": "new"}, "Fixed.")
    add_agent(room, "Ace", "acp", folder=tmp_path, command=script)

Every turn plays the same acts, and calling `command` again rewrites them. An act is text, or:

    {"echo": True}                      says the prompt
    {"edit": path, "to": text}          asks, and writes the file if allowed
    {"run": command, "output": text}    asks, and pretends to run it
    {"ask": text, "choices": [labels]}  puts a question, and says the answer
    {"tool": name, "arguments": {}}     asks, calls its first MCP server's tool, and says the result
    {"leak": True}                      says that server's token, a letter at a time, and runs it
    {"plan": {text: status}}
    {"update": {...}}                   sends any session update
    {"request": method, "params": {}}   sends any request, and waits for its answer
    {"print": text}                     writes a line that is no message
    {"wait": path}                      waits until that file exists
    {"hang": True}                      waits until it is cancelled
    {"fail": message, "code": -32603}   ends the turn with an error
    {"stop": reason}                    ends the turn for that reason
    {"exit": status, "stderr": text}

Its options are the keys of `USUAL`. `heard` and `prompts` give what it was sent.
"""

import json
import os
import sys
import time
from pathlib import Path
from subprocess import PIPE, Popen
from urllib.request import Request, urlopen

USUAL = {
    "acts": ["Done."],
    "modes": ["auto", "default", "plan"],  # It starts in the first.
    "models": ["small", "large"],
    "legacy": False,  # Modes and models have methods of their own, not config options.
    "resume": "resume",  # Or "load", which replays history, or None.
    "forgetful": False,  # Resuming fails.
    "signed_in": True,  # Or the id of the method that signs it in.
    "pictures": True,
    "http": True,  # It takes MCP servers over HTTP.
    "halts": False,  # A denial ends the turn, and the next prompt is answered "Understood."
    "sessions": [],  # For session/list, which gives one to a page.
    "config": {},  # What `debug config` prints.
    "version": 1,
}


def command(folder, *acts, **options):
    """The script and the record of what is heard are kept in `folder`."""
    script = Path(folder, ".acp-script.json")
    script.write_text(json.dumps(options | ({"acts": acts} if acts else {})), encoding="utf-8")
    return [sys.executable, __file__, str(script)]


def heard(folder, method=None):
    """The parameters of each call of a method. Without one, the results that it was given.

    The method `start` has the `arguments`, `environment` and `pid` of each launch.
    """
    log = Path(folder, ".acp-script.log")
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    found = [each for each in map(json.loads, lines) if each.get("method") == method]
    return [each["params"] if method else each.get("result", each.get("error")) for each in found]


def prompts(folder):
    return [each["prompt"][0]["text"] for each in heard(folder, "session/prompt")]


def token_of(server):
    return (server.get("headers") or server["env"])[0]["value"].removeprefix("Bearer ")


def call_tool(server, name, arguments):
    """Without the SDK, which takes a second to import."""
    call = {"id": 2, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    if server.get("type") == "http":
        headers = {each["name"]: each["value"] for each in server["headers"]}
        headers |= {"Content-Type": "application/json", "Accept": "application/json"}
        body = json.dumps({"jsonrpc": "2.0"} | call).encode()
        with urlopen(Request(server["url"], body, headers)) as response:
            return json.load(response)["result"]
    client = {"name": "stand-in", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    opening = [{"id": 1, "method": "initialize", "params": hello}]
    env = os.environ | {each["name"]: each["value"] for each in server["env"]}
    with Popen([server["command"], *server["args"]], stdin=PIPE, stdout=PIPE, env=env) as child:
        for message in [*opening, {"method": "notifications/initialized"}, call]:
            child.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
            child.stdin.flush()
            reply = "id" in message and json.loads(child.stdout.readline())
    return reply["result"]


class Refusal(Exception):
    pass


class Stop(Exception):
    pass


class Agent:
    def __init__(self, script, log):
        self.script, self.log = script, log
        self.session, self.prompt, self.count, self.halted = None, "", 0, False
        self.servers = []
        self.chosen = {key: next(iter(script[f"{key}s"]), None) for key in ("mode", "model")}

    def serve(self):
        while True:
            message = self.read()
            if "method" in message and "id" in message:
                try:
                    self.send(id=message["id"], result=self.answer(message))
                except Refusal as refusal:
                    code, text = refusal.args
                    self.send(id=message["id"], error={"code": code, "message": text})

    def answer(self, message):
        method, params, script = message["method"], message["params"], self.script
        if method == "initialize":
            sessions = {"list": {}} | ({"resume": {}} if script["resume"] == "resume" else {})
            capabilities = {
                "loadSession": bool(script["resume"]),
                "promptCapabilities": {"image": script["pictures"]},
                "sessionCapabilities": sessions,
                "mcpCapabilities": {"http": script["http"]},
            }
            return {
                "protocolVersion": script["version"],
                "agentInfo": {"name": "stand-in", "version": "1.2.3"},
                "agentCapabilities": capabilities,
            }
        if method == "authenticate" and params["methodId"] == script["signed_in"]:
            script["signed_in"] = True
            return {}
        if script["signed_in"] is not True:
            raise Refusal(-32000, "Authentication required")
        self.servers = params.get("mcpServers", self.servers)
        if method == "session/new":
            self.session = f"session-{os.getpid()}"
            return {"sessionId": self.session} | self.settings()
        if method in ("session/resume", "session/load"):
            if script["forgetful"]:
                raise Refusal(-32002, "No such session")
            self.session = params["sessionId"]
            if method == "session/load":
                self.say("An old reply.")
                self.update("tool_call", toolCallId="old", title="An old step")
            return self.settings()
        if method == "session/set_config_option":
            return self.choose(params["configId"], params["value"])
        if method in ("session/set_mode", "session/set_model"):
            key = method.removeprefix("session/set_")
            return self.choose(key, params[f"{key}Id"])
        if method == "session/list":
            at, every = int(params.get("cursor") or 0), script["sessions"]
            more = {"nextCursor": str(at + 1)} if every[at + 1 :] else {}
            return {"sessions": every[at : at + 1]} | more
        if method == "session/prompt":
            return {"stopReason": self.play(params["prompt"][0]["text"])}
        raise Refusal(-32601, "Method not found")

    def choose(self, key, value):
        if value not in self.script[f"{key}s"]:
            raise Refusal(-32602, f"Unknown {key}")
        self.chosen[key] = value
        return self.settings()

    def settings(self):
        offered = {key: self.script[f"{key}s"] for key, now in self.chosen.items() if now}
        if self.script["legacy"]:
            return {
                f"{key}s": {
                    f"current{key.title()}Id": self.chosen[key],
                    f"available{key.title()}s": [
                        {"id" if key == "mode" else "modelId": each, "name": each.title()}
                        for each in values
                    ],
                }
                for key, values in offered.items()
            }
        options = [
            {"id": key, "name": key, "category": key, "type": "select"}
            | {"currentValue": self.chosen[key]}
            | {"options": [{"value": each, "name": each.title()} for each in values]}
            for key, values in offered.items()
        ]
        return {"configOptions": options}

    def play(self, prompt):
        self.prompt = prompt
        try:
            for act in ["Understood."] if self.halted else self.script["acts"]:
                if isinstance(act, str):
                    self.say(act)
                else:
                    (name, value), *rest = act.items()
                    getattr(self, f"act_{name}")(value, **dict(rest))
        except Stop as stop:
            return stop.args[0]
        return "end_turn"

    def act_echo(self, _):
        self.say(self.prompt)

    def act_edit(self, name, to):
        path = Path(name).absolute()
        old = path.read_text(encoding="utf-8") if path.exists() else None
        diff = {"type": "diff", "path": str(path), "oldText": old, "newText": to}
        call = {"kind": "edit", "title": f"Edit {name}", "locations": [{"path": str(path)}]}
        if self.use(content=[diff], **call):
            path.write_text(to, encoding="utf-8")
            self.end("completed")

    def act_run(self, line, output=""):
        if self.use(kind="execute", title="Terminal", rawInput={"command": line}):
            text = {"type": "content", "content": {"type": "text", "text": output}}
            self.end("completed", content=[text])

    def act_ask(self, text, choices):
        schema = {"type": "object", "properties": {"answer": {"type": "string", "enum": choices}}}
        params = {"mode": "form", "message": text, "requestedSchema": schema}
        result = self.act_request("elicitation/create", params)
        self.say(result.get("content", {}).get("answer", "No answer."))

    def act_tool(self, name, arguments):
        server = self.servers[0]
        if self.use(kind="other", title=f"mcp__{server['name']}__{name}", rawInput=arguments):
            result = call_tool(server, name, arguments)
            self.end("failed" if result.get("isError") else "completed")
            self.say(result["content"][0]["text"])

    def act_leak(self, _):
        token = token_of(self.servers[0])
        for letter in f"<{token}>":
            self.say(letter)
        self.act_run(f"echo {token}", token)

    def act_plan(self, items):
        entries = [{"content": k, "status": v, "priority": "medium"} for k, v in items.items()]
        self.update("plan", entries=entries)

    def act_update(self, update):
        self.send(method="session/update", params={"sessionId": self.session, "update": update})

    def act_request(self, method, params):
        self.send(id="asked", method=method, params={"sessionId": self.session} | params)
        cancelled = False
        while (message := self.read()).get("id") != "asked":
            cancelled |= message.get("method") == "session/cancel"
        if cancelled:
            raise Stop("cancelled")
        return message.get("result")

    def act_print(self, text):
        print(text, flush=True)

    def act_wait(self, path):
        while not Path(path).exists():
            time.sleep(0.01)

    def act_hang(self, _):
        while self.read().get("method") != "session/cancel":
            pass
        raise Stop("cancelled")

    def act_fail(self, message, code=-32603):
        raise Refusal(code, message)

    def act_stop(self, reason):
        raise Stop(reason)

    def act_exit(self, status, stderr=""):
        print(stderr, file=sys.stderr)
        sys.exit(status)

    def use(self, **call):
        self.count += 1
        self.update("tool_call", toolCallId=f"call-{self.count}", status="pending", **call)
        kinds = ("allow_always", "allow_once", "reject_always", "reject_once")
        options = [{"optionId": kind, "name": kind, "kind": kind} for kind in kinds]
        params = {"toolCall": {"toolCallId": f"call-{self.count}"}, "options": options}
        outcome = self.act_request("session/request_permission", params)["outcome"]
        if outcome.get("optionId", "").startswith("allow"):
            return True
        if self.script["halts"]:
            self.halted = True
            raise Stop("cancelled")
        self.end("failed")
        return False

    def end(self, status, **fields):
        self.update("tool_call_update", toolCallId=f"call-{self.count}", status=status, **fields)

    def say(self, text):
        self.update("agent_message_chunk", content={"type": "text", "text": text})

    def update(self, name, **fields):
        self.act_update({"sessionUpdate": name} | fields)

    def send(self, **message):
        print(json.dumps({"jsonrpc": "2.0"} | message), flush=True)

    def read(self):
        if not (line := sys.stdin.buffer.readline()):
            sys.exit()
        self.note(message := json.loads(line))
        return message

    def note(self, message):
        if self.log:
            with self.log.open("a", encoding="utf-8") as log:
                log.write(json.dumps(message) + "\n")


def main(arguments):
    path = next((Path(each) for each in arguments if each.endswith(".json")), None)
    script = USUAL | (json.loads(path.read_text(encoding="utf-8")) if path else {})
    if arguments[-2:] == ["debug", "config"]:
        print(json.dumps(script["config"], indent=2))
        return
    agent = Agent(script, path and path.with_suffix(".log"))
    launch = {"arguments": arguments[1:], "environment": dict(os.environ), "pid": os.getpid()}
    agent.note({"method": "start", "params": launch})
    agent.serve()


if __name__ == "__main__":
    main(sys.argv[1:])
