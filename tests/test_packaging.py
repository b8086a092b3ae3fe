import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

CHECKOUT = Path(__file__).parents[1]


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_holds_every_file_of_every_package(tmp_path):
    """Without setup.py no kernel is compiled, so the build is quick."""
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, tmp_path)
    built = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    for name in ("tsg", "grammars", "tests"):
        shutil.copytree(CHECKOUT / name, tmp_path / name, ignore=built)
    for name in ("new/__init__.py", "new/inner/__init__.py", "new/inner/assets/page.svg"):
        (tmp_path / "tsg" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "tsg" / name).touch()
    expected = {f"tsg/{name}" for name in files_under(tmp_path / "tsg")}
    expected |= {f"tsg/grammars/{name}" for name in files_under(tmp_path / "grammars")}

    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True)
    (wheel,) = tmp_path.glob("dist/*.whl")
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
