"""Turns YAML into nodes, and refuses early whatever would be enormous."""

from collections.abc import Iterable
from typing import Any

import yaml

from greenroom.core import limits

_MERGE = "tag:yaml.org,2002:merge"


class _Composer(yaml.composer.Composer, yaml.resolver.Resolver):
    """It counts as it goes. libyaml's own does not, and deep nesting overflows its stack."""

    def __init__(self, parser: Any) -> None:
        yaml.composer.Composer.__init__(self)
        yaml.resolver.Resolver.__init__(self)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event, self._count = parser.get_event, 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self._count += 1
        limits.UNIVERSE_NODES.check(self._count)
        return super().compose_node(parent, index)

    def documents(self) -> list[yaml.Node]:
        documents = []
        while self.check_node():
            documents.append(self.get_node())
        return list(filter(None, documents))


def compose(text: str) -> list[yaml.Node]:
    """libyaml is ten times as fast. Python's parser takes more, and explains what it refuses."""
    try:
        return _Composer(getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)).documents()
    except yaml.YAMLError:
        return _Composer(yaml.SafeLoader(text)).documents()


def expand(root: yaml.Node) -> None:
    """Apply `<<` merges, once it is clear that aliases do not make the file enormous."""
    own = {each: [p for p in each.value if p[0].tag != _MERGE] for each in _mappings(root)}
    merging = [each for each, pairs in own.items() if len(pairs) < len(each.value)]
    for mapping in merging:
        yaml.constructor.SafeConstructor().flatten_mapping(mapping)
    for mapping in merging:
        # PyYAML leaves in the pairs that later ones override.
        merged = {_name(key): (key, value) for key, value in mapping.value}
        for key, _ in own[mapping]:
            merged.pop(_name(key), None)
        mapping.value = [*merged.values(), *own[mapping]]


def _name(key: yaml.Node) -> object:
    return key.value if isinstance(key, yaml.ScalarNode) else key


def _mappings(root: yaml.Node) -> Iterable[yaml.MappingNode]:
    """Every alias is followed, and counts towards the limits."""
    mappings: dict[yaml.MappingNode, None] = {}
    level, count, characters, depth = [root], 1, 0, 0
    while level:
        below: list[yaml.Node] = []
        for node in level:
            if isinstance(node, yaml.ScalarNode):
                characters += len(node.value)
            elif isinstance(node, yaml.MappingNode):
                mappings[node] = None
                below += (child for pair in node.value for child in pair)
            else:
                below += node.value
            limits.UNIVERSE_NODES.check(count + len(below))
        level, count, depth = below, count + len(below), depth + 1
    limits.UNIVERSE_CHARS.check(characters)
    limits.UNIVERSE_DEPTH.check(depth)
    return mappings
