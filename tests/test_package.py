import ast
import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import syntagma as sg

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DATA = {
    "command-line": ["wordnet"],
    "lexical-semantics": ["wordnet"],
    "senses": ["wordnet"],
    "translation": ["wordnet"],
    "wordnet": ["wordnet", "wordnet_ic", "omw-1.4"],
}
MODULES = [
    module.name
    for module in pkgutil.walk_packages(sg.__path__, "syntagma.")
    if not re.search(r"__main__|training\.|_cython", module.name)
]


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_nothing_heavy_is_loaded_before_it_is_used():
    heavy = {"torch", "pandas", "scipy", "sklearn", "rich", "nltk", "onnx"}
    assert loaded_by("import syntagma") - loaded_by("import importlib") == {
        *["syntagma", "syntagma.core", "syntagma.core.lazy"]
    }
    assert not loaded_by("import syntagma; syntagma.word_tokenize('a')") & {*heavy, "numpy"}
    assert not loaded_by("import syntagma.cli") & {*heavy, "numpy"}
    assert not loaded_by("import syntagma; syntagma.analyze('a')") & heavy


def test_type_checkers_see_the_same_names():
    (block,) = [n for n in ast.parse(Path(sg.__file__).read_text()).body if isinstance(n, ast.If)]
    assert sorted(alias.name for line in block.body for alias in line.names) == sg.__all__
    assert all(hasattr(sg, name) for name in sg.__all__)


def test_every_kernel_is_compiled():
    kernels = [importlib.import_module(name) for name in MODULES if "._kernels." in name]
    assert kernels
    assert not [kernel for kernel in kernels if kernel.__file__.endswith(".py")]


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in ["syntagma", *MODULES]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_in_the_manual(page, nltk_file, tmp_path, monkeypatch):
    """Run the `pycon` and `console` blocks. `sh` blocks install, train or take minutes."""
    for name in DATA.get(page.stem, []):
        nltk_file(f"corpora/{name}")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    text = page.read_text("utf-8")
    python = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", text))
    test = doctest.DocTestParser().get_doctest(python, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0
    for block in re.findall(r"(?s)```console\n(.*?)```", text) if os.name == "posix" else []:
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", block):
            output = subprocess.check_output(command, shell=True, encoding="utf-8")
            assert doctest.OutputChecker().check_output(shown.strip(), output.strip(), flags), (
                output
            )


def test_the_provers_that_need_a_program_name_their_replacement():
    with pytest.raises(AttributeError, match=r"Use prove\(goal, assumptions\)"):
        _ = sg.Prover9
