import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


def test_the_wheel_leaves_no_package_out():
    listed = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["setuptools"]
    folders = {path.parent.relative_to(CHECKOUT) for path in CHECKOUT.glob("tsg/**/*.py")}
    assert {".".join(folder.parts) for folder in folders} <= set(listed["packages"])
