import sys

from tests.support.agents import set_up


def test_doctor_names_agents_that_lack_a_program_or_a_folder(greenroom, server, tmp_path):
    (folder := tmp_path / "project").mkdir()
    set_up(server, "Sound", "acp", folder=tmp_path, command=[sys.executable])
    set_up(server, "Homeless", "acp", folder=folder, command=[sys.executable])
    set_up(server, "Absent", "acp", folder=tmp_path, command=["no-such-agent"])
    folder.rmdir()
    done = greenroom("doctor", server=server)
    assert done.returncode == 1
    assert "Agents: Sound\n" in done.stdout
    assert "Agent Homeless: There is no folder" in done.stdout
    assert "Agent Absent: `no-such-agent` is not installed" in done.stdout
