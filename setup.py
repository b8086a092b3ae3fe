"""Build each Cython kernel `cext/NAME.pyx` into `tsg._NAME`.

TSG_CHECKED=1 restores bounds checks, for debugging and fuzzing.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("TSG_CHECKED") == "1"

# Fused multiply-adds round differently, and results must not depend on the instruction set.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]

extensions = [
    Extension(
        f"tsg._{source.stem}",
        [source.as_posix()],
        language="c++",
        extra_compile_args=[*FLAGS, *(["-D_GLIBCXX_ASSERTIONS"] if CHECKED else [])],
    )
    for source in sorted(Path("cext").glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build",
        include_path=["cext"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": True}},
)
