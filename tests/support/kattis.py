"""problemtools' `verifyproblem`, the outside check of a Kattis package."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import yaml

# The statement is left out because its check needs LaTeX.
PARTS = ["config", "data", "graders", "validators", "submissions"]


def verify_package(package: Path) -> str:
    """Assert that there is no error or warning, and return the log. Skips the test without problemtools."""
    if importlib.util.find_spec("problemtools") is None:
        pytest.skip("problemtools is not installed")
    with tempfile.TemporaryDirectory() as scratch:
        # The folder's name is the problem's, which may have only lower-case letters and digits.
        copy = shutil.copytree(package, Path(scratch, "vasyuki"))
        # Unless told otherwise, problemtools runs Python under PyPy.
        python = {
            "name": "Python 3",
            "compile": f"{sys.executable} -m py_compile {{files}}",
            "run": f'{sys.executable} -S "{{mainfile}}"',
        }
        Path(scratch, "problemtools").mkdir()
        Path(scratch, "problemtools/languages.yaml").write_text(yaml.safe_dump({"python3": python}))
        result = subprocess.run(
            [sys.executable, "-m", "problemtools.verifyproblem", copy, "-p", *PARTS, "-t", "10", "-e"],
            # Its grader is a script that looks for `python3` on the path.
            env=os.environ
            | {
                "XDG_CONFIG_HOME": scratch,
                "PYTHONUTF8": "1",
                "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
    assert result.returncode == 0 and "0 errors, 0 warnings" in result.stdout, result.stdout
    return result.stdout
