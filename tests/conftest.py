import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's games and positions, which the project does not ship."""
    folder = os.environ.get("VASYUKI_TEST_DATA")
    if not folder:
        pytest.skip("VASYUKI_TEST_DATA is not set")
    return Path(folder)
