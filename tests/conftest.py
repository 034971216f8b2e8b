import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's games and positions, which the project does not ship."""
    folder = os.environ.get("VASYUKI_TEST_DATA")
    if not folder:
        pytest.skip("VASYUKI_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def vasyuki_command(tmp_path):
    """Runs the real program in the test's own folder. `report` is the JSON of a run with `--out out`."""

    def run(*arguments, stdin=b"", environment=None):
        result = subprocess.run(
            [sys.executable, "-m", "vasyuki", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (environment or {}),
            timeout=300,
        )
        result.text, result.errors = result.stdout.decode(errors="replace"), result.stderr.decode()
        assert "Traceback" not in result.errors
        if (report := tmp_path / "out" / "report.json").exists():
            result.report = json.loads(report.read_bytes())
        return result

    return run
