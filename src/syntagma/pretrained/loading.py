"""The one loader. It reads safetensors weights only, and runs no code that comes with a model."""

import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core.checks import require
from syntagma.core.errors import (
    ArgumentError,
    MissingResourceError,
    ModelError,
    SyntagmaError,
    choices,
)
from syntagma.core.writing import StrPath

TASKS = {
    "encoder": "AutoModel",
    "masked": "AutoModelForMaskedLM",
    "generation": "AutoModelForCausalLM",
    "text-to-text": "AutoModelForSeq2SeqLM",
    "classification": "AutoModelForSequenceClassification",
    "tagging": "AutoModelForTokenClassification",
    "answering": "AutoModelForQuestionAnswering",
}

_HUB_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_FETCHED = ["*.json", "model*.safetensors", "*.txt", "*.model", "*.spm"]
_ONE_AT_A_TIME = threading.Lock()  # Transformers changes PyTorch's globals while it loads.


class Pretrained(NamedTuple):
    """A Transformers model, set to evaluate, and its tokenizer."""

    name: str
    model: Any
    tokenizer: Any

    def __repr__(self) -> str:
        return f"<Pretrained {type(self.model).__name__} {self.name!r}>"


def load(
    name_or_folder: StrPath, task: str = "encoder", *, revision: str | None = None
) -> Pretrained:
    """Load a model for one of the `TASKS`. A hub's model is fetched once, and then read offline."""
    if task not in TASKS:
        raise ArgumentError(f"there is no task {task!r}", fix=choices(task, TASKS))
    require("pretrained", "torch", "transformers")
    name = os.fspath(name_or_folder)
    folder = _folder(name_or_folder, revision)
    import transformers

    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        _check_safe(folder, name)
        with _ONE_AT_A_TIME, _quiet():
            model, report = getattr(transformers, TASKS[task]).from_pretrained(
                folder, use_safetensors=True, output_loading_info=True, dtype="float32", **safely
            )
            spacing = {"add_prefix_space": True} if task in ("encoder", "tagging") else {}
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **spacing, **safely)
    except SyntagmaError:
        raise
    except Exception as error:  # Each of several libraries has errors of its own.
        raise ModelError(f"cannot load it: {_first_line(error)}", at=name) from error
    unused = "pooler." if task == "encoder" else "\0"
    if missing := sorted(key for key in report["missing_keys"] if unused not in key):
        cause = f"it has no weights for {missing[0]}, so its answers would be random"
        raise ModelError(cause, at=name, fix=f"Name a model that was trained for {task}")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ModelError("it has no vocabulary", at=name, fix="Save its tokenizer beside it")
    return Pretrained(name, model.eval(), tokenizer)


def _folder(name: StrPath, revision: str | None) -> Path:
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if not isinstance(name, str) or not _HUB_NAME.fullmatch(name) or folder.is_file():
        fix = "Name a model's folder, or a hub's model such as google-bert/bert-base-uncased"
        raise MissingResourceError("there is no such folder", at=name, fix=fix)
    from huggingface_hub import snapshot_download

    wanted: Any = {"revision": revision, "allow_patterns": _FETCHED, "ignore_patterns": ["*/*"]}
    with suppress(OSError, ValueError):
        kept = Path(snapshot_download(name, local_files_only=True, **wanted))
        if any(kept.glob("model*.safetensors")):  # Another program may have fetched only a part.
            return kept
    try:
        return Path(snapshot_download(name, **wanted))
    except Exception as error:
        cause = f"this is no folder, and the hub did not give it ({_first_line(error)})"
        raise MissingResourceError(cause, at=name, fix="Check the name and the network") from error


def _check_safe(folder: Path, name: str) -> None:
    """Refuse the ways by which a model's JSON files can lead to a pickle or to code."""
    if not (folder / "config.json").is_file():
        raise ModelError("it has no config.json", at=name, fix="Name a Transformers model")
    text = (folder / "config.json").read_text("utf-8")
    config = json.loads(text)
    weights = [config.get("transformers_weights") or "model.safetensors"]
    if (index := folder / "model.safetensors.index.json").is_file():
        weights += json.loads(index.read_bytes())["weight_map"].values()
    if not any(folder.glob("*.safetensors")) or not all(
        file.endswith(".safetensors") for file in weights
    ):
        cause = "its weights are not safetensors, and a pickle can run code"
        raise ModelError(cause, at=name, fix="Name a copy that has model.safetensors")
    from transformers import CONFIG_MAPPING

    has_own_classes = "auto_map" in config and config.get("model_type") not in CONFIG_MAPPING
    names_kernels = re.search(r'implementation\w*": [^,]*/', json.dumps(config))
    if has_own_classes or names_kernels or (folder / "adapter_config.json").exists():
        cause = "it needs code or weights from elsewhere, which are never loaded"
        raise ModelError(cause, at=name, fix="Name a whole model that Transformers itself supports")


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the report of unused weights, and the bar. `load` checks what matters in them."""
    from transformers.utils import logging as imported

    logging: Any = imported
    level, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if has_bars:
            logging.enable_progress_bar()


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
