"""Print what tsg needs, so that pip can fetch or install it without compiling the kernels."""

import argparse
import sys
import tomllib
from pathlib import Path

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
PROJECT = SETTINGS["project"]


def requirements_of(extras):
    """The requirements of some extras. One extra names others as `tsg-mwe[first,second]`."""
    for extra in extras:
        for requirement in PROJECT["optional-dependencies"][extra]:
            name, _, others = requirement.removesuffix("]").partition("[")
            if name == PROJECT["name"]:
                yield from requirements_of(others.split(","))
            else:
                yield requirement


def oldest(requirement):
    pinned = requirement.replace(">=", "==")
    if "==" not in pinned:
        sys.exit(f"pyproject.toml gives no minimum version for {requirement}")
    return pinned


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("extras", nargs="*", help="the extras to add to the core's requirements")
parser.add_argument(
    "--oldest", action="store_true", help="pin them, and the build's, to their minimum versions"
)
options = parser.parse_args()
requirements = [*PROJECT["dependencies"], *requirements_of(options.extras)]
if options.oldest:
    requirements = map(oldest, [*SETTINGS["build-system"]["requires"], *requirements])
print(*requirements, sep="\n")
