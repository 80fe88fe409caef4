"""Finding a model's files, in a folder or on the Hugging Face hub."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from syntagma.core.checks import check_tokens, require
from syntagma.core.errors import MissingResourceError
from syntagma.core.writing import StrPath

_HUB_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_WEIGHTS = "model*.safetensors"
_OTHER_FORMATS = "[!0-9]*/*"  # Subfolders, except such as 1_Pooling.
_BESIDE = ["*.json", "*.txt", "*.model", "*.spm"]


def fetch(name_or_folder: StrPath, files: Sequence[str], *, revision: str | None = None) -> Path:
    """Return a folder that holds `files`, which are paths or patterns within a model.

    A hub's files are fetched once, and then read offline. This does not need PyTorch.
    """
    patterns = check_tokens(files)
    folder = _folder(name_or_folder, patterns, revision=revision, allow_patterns=patterns)
    for pattern in patterns:
        if not any(folder.glob(pattern)):
            fix = "Name a model that has"
            raise MissingResourceError(f"it has no {pattern}", at=name_or_folder, fix=fix)
    return folder


def model_folder(name_or_folder: StrPath, revision: str | None) -> Path:
    """Return the folder of a Transformers model, with its weights, settings and vocabulary."""
    wanted = {"allow_patterns": [_WEIGHTS, *_BESIDE], "ignore_patterns": [_OTHER_FORMATS]}
    return _folder(name_or_folder, [_WEIGHTS, "config.json"], revision=revision, **wanted)


def _folder(name: StrPath, needed: Sequence[str], **wanted: Any) -> Path:
    if (folder := Path(name).expanduser()).is_dir() and name != "":
        return folder
    if not isinstance(name, str) or not _HUB_NAME.fullmatch(name) or folder.is_file():
        fix = "Name a model's folder, or a hub's model such as google-bert/bert-base-uncased"
        raise MissingResourceError("there is no such folder", at=name, fix=fix)
    require("pretrained", "huggingface_hub")
    from huggingface_hub import snapshot_download

    with suppress(OSError, ValueError):
        kept = Path(snapshot_download(name, local_files_only=True, **wanted))
        if all(any(kept.glob(pattern)) for pattern in needed):  # A part may have been fetched.
            return kept
    print(f"Fetching {name} from the Hugging Face hub, once.", file=sys.stderr)
    try:
        return Path(snapshot_download(name, **wanted))
    except Exception as error:
        cause = f"this is no folder, and the hub did not give it ({first_line(error)})"
        raise MissingResourceError(cause, at=name, fix="Check the name and the network") from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
