"""Programs that speak the Agent Client Protocol."""

from functools import partial

from greenroom.agents.external.acp.presets import PRESETS, Preset
from greenroom.agents.external.adapter import Adapter, AgentKind, Surroundings
from greenroom.core.setups import AgentSetup


def _adapter(preset: Preset, setup: AgentSetup, surroundings: Surroundings) -> Adapter:
    from greenroom.agents.external.acp.adapter import AcpAdapter

    return AcpAdapter(preset, setup, surroundings)


KINDS = tuple(
    AgentKind(
        name=preset.name,
        title=preset.title,
        adapter=partial(_adapter, preset),
        fields=preset.fields,
        required=("folder",) if preset.programs else ("folder", "command"),
        programs=preset.programs,
        install=preset.install,
        resume_command=preset.resume_command if preset.resume else None,
    )
    for preset in PRESETS
)
