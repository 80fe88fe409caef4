"""Finding the models that ship with Syntagma, and resources that are already on this machine."""

import os
import re
import sys
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from syntagma.core.errors import FormatError, MissingResourceError
from syntagma.core.reading import read_text

_MODELS = Path(__file__).with_name("models")
_ALIASES = {"english": "en", "eng": "en"}

# What NLTK downloads for jobs that need no download here.
_BUILT_IN = frozenset({
    "averaged_perceptron_tagger",
    "averaged_perceptron_tagger_eng",
    "maxent_ne_chunker",
    "maxent_ne_chunker_tab",
    "punkt",
    "punkt_tab",
    "universal_tagset",
})  # fmt: skip
_SECTIONS = ("corpora", "grammars", "misc", "sentiment", "stemmers", "taggers", "tokenizers")

path: list[str] = [
    *filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep)),
    os.path.expanduser("~/nltk_data"),  # noqa: PTH111 (`Path` raises if there is no home.)
    *(
        str(Path(prefix, folder, "nltk_data"))
        for prefix in (sys.prefix, os.environ.get("CONDA_PREFIX"), "/usr", "/usr/local")
        for folder in ("", "share", "lib")
        if prefix
    ),
]
"""The folders in which `find` looks, in order. Add your own to it."""


def shipped_languages() -> list[str]:
    return sorted(model.stem for model in _MODELS.glob("*.model"))


def shipped_model(language: str) -> Path:
    """Return the file of the pipeline for a language such as `en`, `en-GB` or `English`."""
    code = str(language).lower().replace("_", "-").partition("-")[0]
    code = _ALIASES.get(code, code)
    if code not in shipped_languages():
        raise MissingResourceError(
            f"no model ships for {language!r}, only for {', '.join(shipped_languages())}",
            fix="Make one from a treebank with `syntagma train pipeline`",
        )
    return _MODELS / f"{code}.model"


def find(name: str) -> Path:
    """Return a file or folder, such as `corpora/brown`, from the working folder or from `path`.

    A resource that is there only as a zip file is returned as that file.
    """
    name = re.sub("^(?:file:(?://)?|nltk:)", "", name)
    for folder in [".", *path]:
        for candidate in (Path(folder, name), Path(folder, f"{name}.zip")):
            if candidate.exists():
                return candidate
    raise _missing(name)


def load(
    resource_url: str | os.PathLike[str],
    format: str = "auto",
    cache: bool = True,
    verbose: bool = False,
    logic_parser: Any = None,
    encoding: str | None = None,
) -> Any:
    """Read a grammar or a text, as its `format` or the ending of its name says.

    The file is read afresh each time, so NLTK's `cache` and `verbose` have nothing to change.
    """
    name = os.fspath(resource_url)
    kind = Path(name).suffix[1:].lower() if format == "auto" else format
    if kind in ("pickle", "pkl"):
        raise FormatError("pickles can run code, so they are never loaded", at=name)
    if kind == "raw":
        return find(name).read_bytes()
    text = read_text(find(name), encoding)
    if kind == "text" or (kind == "txt" and not re.search("->|→|::=", text)):
        return text
    from syntagma.parse.util import grammar_from

    return grammar_from(text, name, kind, logic_parser)


def show_cfg(resource_url: str, escape: str = "##") -> None:
    """Print a grammar's file, less its blank lines and those that start with `escape`."""
    lines = load(resource_url, "text").split("\n")
    print(*(line for line in lines if line.strip() and not line.startswith(escape)), sep="\n")


def download(
    info_or_id: str | Iterable[str] = (),
    download_dir: str | None = None,
    quiet: bool = False,
    *,
    raise_on_error: bool = False,
) -> bool:
    """Say whether NLTK packages are built in or on disk. This never uses the network.

    >>> download("punkt_tab")
    True
    """
    folders = [*path, *filter(None, [download_dir])]
    missing = [
        name
        for name in ([info_or_id] if isinstance(info_or_id, str) else info_or_id)
        if name not in _BUILT_IN
        and not any(
            Path(folder, section, name + ending).exists()
            for folder, section, ending in product(folders, _SECTIONS, ("", ".zip"))
        )
    ]
    if missing and raise_on_error:
        raise _missing(", ".join(missing))
    if missing and not quiet:
        print(f"syntagma: {_missing(', '.join(missing))}", file=sys.stderr)
    return not missing


def _missing(name: str) -> MissingResourceError:
    fix = "Check the name, or set NLTK_DATA to the nltk_data folder that holds it"
    return MissingResourceError(f"{name} is not on this machine", fix=fix)
