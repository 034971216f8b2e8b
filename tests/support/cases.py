"""The 91 model-labelled games of cases.json."""

import json
from pathlib import Path

CASES = json.loads((Path(__file__).parents[1] / "cases.json").read_bytes())
