"""The agents in `openclaw.json`: `agents.entries` in recent versions, `agents.list` in older."""

from pathlib import Path

from greenroom.agents.external.openclaw import json5
from greenroom.agents.external.openclaw.installation import MAIN
from greenroom.agents.external.openclaw.json5 import Node
from greenroom.core.errors import Invalid

INCLUDE = "$include"


class Registry:
    def __init__(self, folder: Path) -> None:
        self._folder, self.path = folder, folder / "openclaw.json"
        try:
            saved = self.path.read_bytes().decode() if self.path.exists() else ""
            self._take(saved if saved.strip("\ufeff \t\r\n") else "{}\n")
        except (OSError, ValueError) as error:
            reason = "it is not UTF-8" if isinstance(error, UnicodeError) else error
            message = f"Cannot read {self.path}: {getattr(error, 'strerror', reason)}."
            raise Invalid("bad_openclaw_config", message, "Run `openclaw doctor`.") from None

    @property
    def agents(self) -> dict[str, Node]:
        roster = self._roster()
        listed = {each.text_of("id"): each for each in (roster and roster.items) or ()}
        every = (roster and roster.members) or listed
        return {name.lower(): each for name, each in every.items()}

    def workspace(self, agent_id: str) -> Path:
        agents, section = self.agents, self._root.get("agents")
        if agent_id in agents and (own := agents[agent_id].text_of("workspace")):
            return self._path(own)
        defaults = section and section.get("defaults")
        shared = defaults.text_of("workspace") if defaults else ""
        if agent_id == self._default():
            return self._path(shared or "workspace")
        if shared and agent_id in agents:
            return self._path(shared) / agent_id
        return self._folder / f"workspace-{agent_id}"

    def register(self, agent_id: str, name: str) -> bool:
        """In `source`, which the caller saves. An agent that is there already is left as it is."""
        if agent_id in self.agents:
            return False
        section, roster = self._root.get("agents"), self._roster()
        if any(each and each.get(INCLUDE) for each in (section or self._root, roster)):
            message = f"{self.path} takes its agents from another file."
            hint = f"Run `openclaw agents add {agent_id}`, and then this again."
            raise Invalid("bad_openclaw_config", message, hint)
        self._keep_default()
        if agent_id not in self.agents:
            workspace, own = self.workspace(agent_id), self._folder / "agents" / agent_id / "agent"
            self._enter(agent_id, {"name": name, "workspace": str(workspace), "agentDir": str(own)})
        return True

    def _keep_default(self) -> None:
        """A lone agent is the default, and among several one must be marked as that."""
        if self._root.get("agents") is None:
            self._add(self._root, {}, "agents")
        section, agents = self._root.get("agents"), self.agents
        assert section
        if self._roster() is None:
            self._add(section, [], "list")  # The form that every version reads.
        explicit = section.text_of("ownership") == "explicit"
        if not agents:
            self._enter(MAIN, {} if explicit else {"default": True})
        elif not explicit and not any(map(_is_default, agents.values())):
            self._add(next(iter(agents.values())), True, "default")

    def _default(self) -> str | None:
        agents, section = self.agents, self._root.get("agents")
        if len(agents) > 1 and section and section.text_of("ownership") == "explicit":
            return None
        marked = (name for name, each in agents.items() if _is_default(each))
        return next(marked, next(iter(agents), MAIN))

    def _enter(self, agent_id: str, entry: dict[str, object]) -> None:
        roster = self._roster()
        assert roster
        if roster.items is None:
            self._add(roster, entry, agent_id)
        else:
            self._add(roster, {"id": agent_id} | entry)

    def _roster(self) -> Node | None:
        section = self._root.get("agents")
        return section and (section.get("entries") or section.get("list"))

    def _path(self, written: str) -> Path:
        return self._folder / Path(written).expanduser()

    def _add(self, into: Node, value: object, key: str | None = None) -> None:
        self._take(json5.add(self.source, into, value, key))

    def _take(self, source: str) -> None:
        self.source, self._root = source, json5.parse(source)
        objects = [self._root, self._root.get("agents")]
        if (roster := self._roster()) and not roster.get(INCLUDE):
            objects += roster.items if roster.items is not None else [roster, *self.agents.values()]
        if any(each and each.members is None for each in objects):
            raise ValueError("its agents are not in a form that OpenClaw reads")


def _is_default(agent: Node) -> bool:
    return agent.text_of("default") == "true"
