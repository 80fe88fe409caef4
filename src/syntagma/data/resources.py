"""Finding the models that ship with Syntagma, and resources that are already on this machine."""

import os
import re
import sys
import zipfile
from pathlib import Path
from typing import Any

from syntagma.core.errors import FormatError, MissingResourceError, choices
from syntagma.core.reading import read_text
from syntagma.core.writing import StrPath

_MODELS = Path(__file__).parents[1] / "models"
_ALIASES = {
    **dict.fromkeys(["english", "eng"], "en"),
    **dict.fromkeys(["indonesian", "ind"], "id"),
    **dict.fromkeys(["chinese", "mandarin", "zho", "cmn"], "zh"),
    **dict.fromkeys(["korean", "kor"], "ko"),
}

_SCHEME = re.compile("^(?:file:(?://)?|nltk:)")
_LONGEST_REGION = 4  # Letters, as in `zh-Hans`. What is longer names a model.

SECTIONS = (
    "corpora grammars chunkers help misc models sentiment stemmers taggers tokenizers".split()
)


def own_folders() -> list[str]:
    """Return the folders of NLTK_DATA, and then the home folder's. Downloads go to the first."""
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    return [*named, os.path.expanduser("~/nltk_data")]  # noqa: PTH111 (`Path` needs a home.)


path: list[str] = [
    *own_folders(),
    *(
        str(Path(prefix, folder, "nltk_data"))
        for prefix in (sys.prefix, os.environ.get("CONDA_PREFIX"), "/usr", "/usr/local")
        for folder in ("", "share", "lib")
        if prefix
    ),
]
"""The folders in which `find` looks, in order. Add your own to it."""


def search_path() -> list[str]:
    """Return `data.path` as it is now, since NLTK's users also assign to it."""
    from syntagma import data

    return data.path


def shipped_languages() -> list[str]:
    return sorted(model.stem for model in _MODELS.glob("??.model"))


def shipped_model(language: str) -> Path:
    """Return the file of the pipeline for a language such as `en`, `en-GB` or `English`.

    `en-accurate` names the slower English pipeline.
    """
    code, _, variety = str(language).lower().replace("_", "-").partition("-")
    code = _ALIASES.get(code, code)
    if code not in shipped_languages():
        raise MissingResourceError(
            f"no model ships for {language!r}, only for {', '.join(shipped_languages())}",
            fix="Give a saved model's path, or make one with `syntagma train pipeline`",
        )
    if variety.isalpha() and len(variety) > _LONGEST_REGION:
        if not (path := _MODELS / f"{code}-{variety}.model").exists():
            names = sorted(model.stem for model in _MODELS.glob("*.model"))
            raise MissingResourceError(
                f"no model is named {language!r}", fix=choices(language, names)
            )
        return path
    return _MODELS / f"{code}.model"


def is_model_name(name_or_path: StrPath) -> bool:
    """Say whether this stands for a shipped model, as `en` does, rather than for a file."""
    is_word = isinstance(name_or_path, str) and name_or_path.replace("-", "").isalpha()
    return is_word and not Path(name_or_path).is_file()


def find(name: StrPath) -> Any:
    """Return a file or folder, such as `corpora/brown`, from the working folder or from `path`.

    It is a `pathlib.Path` or, inside a zip file, a `zipfile.Path`.
    """
    name = _SCHEME.sub("", os.fspath(name))
    parts = [part for part in name.replace(os.sep, "/").split("/") if part not in ("", ".")]
    for folder in [".", *search_path()]:
        # Strings, since a `Path` for each place that is tried would cost more than looking.
        if _exists(place := os.path.join(folder, name)):  # noqa: PTH118
            return Path(place)
        package = place.rstrip(os.sep + "/")
        for depth in range(1, len(parts) + 1):
            if _exists(archive := f"{package}.zip") and zipfile.is_zipfile(archive):
                member = zipfile.Path(archive) / "/".join(parts[-depth:])
                if member.exists():
                    return member
            package = os.path.dirname(package)  # noqa: PTH120
    raise _missing(name)


def _exists(place: str) -> bool:
    return "\0" not in place and os.access(place, os.F_OK)


def load(
    resource_url: StrPath,
    format: str = "auto",
    cache: bool = True,
    verbose: bool = False,
    logic_parser: Any = None,
    encoding: str | None = None,
) -> Any:
    """Read a grammar, formulas, a valuation or a text, as `format` or the name's ending says.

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
    if kind in ("fol", "logic", "val"):
        from syntagma import sem

        if kind == "val":
            return sem.Valuation.fromstring(text, source=name)
        return sem.read_logic(text, logic_parser, source=name)
    from syntagma.parse.util import grammar_from

    return grammar_from(text, name, kind, logic_parser)


def show_cfg(resource_url: str, escape: str = "##") -> None:
    """Print a grammar's file, less its blank lines and those that start with `escape`."""
    lines = load(resource_url, "text").split("\n")
    print(*(line for line in lines if line.strip() and not line.startswith(escape)), sep="\n")


def _missing(name: str) -> MissingResourceError:
    section, _, rest = name.partition("/")
    fix = "Check the name, or set NLTK_DATA to the nltk_data folder that holds it"
    if section in SECTIONS and rest:
        package = rest.partition("/")[0].removesuffix(".zip")
        fix = f"Get it with syntagma.download({package!r}), or `syntagma data get {package}`"
    return MissingResourceError(f"{name} is not on this machine", fix=fix)
