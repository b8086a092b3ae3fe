"""Print pip constraints that hold tsg to the oldest versions that pyproject.toml allows.

They cover the build, the core and the `cluster` extra.
"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for requirement in (
    *settings["build-system"]["requires"],
    *settings["project"]["dependencies"],
    *settings["project"]["optional-dependencies"]["cluster"],
):
    pinned = requirement.replace(">=", "==")
    if "==" not in pinned:
        sys.exit(f"pyproject.toml gives no minimum version for {requirement}")
    print(pinned)
