"""Compile every module in a `_kernels` folder. All else is declared in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
SHARED = "syntagma.core._cython_shared"
# Fused multiply-adds would make scores differ between processors.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]
CHECKED = os.environ.get("SYNTAGMA_CHECK_BOUNDS") == "1"


def extension(name: str, source: Path) -> Extension:
    return Extension(name, [source.as_posix()], extra_compile_args=FLAGS)


kernels = [
    extension(".".join(path.relative_to(SOURCE).with_suffix("").parts), path)
    for path in sorted(SOURCE.glob("**/_kernels/[!_]*.py"))
]
setup(
    ext_modules=cythonize(
        [*kernels, extension(SHARED, Path("build/cython/_cython_shared.c"))],
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "infer_types": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
