"""The one loader. It reads safetensors weights only, and runs no code that comes with a model."""

import json
import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from syntagma.core.checks import require
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    ModelError,
    SyntagmaError,
    choices,
)
from syntagma.core.writing import StrPath
from syntagma.pretrained.fetching import first_line, model_folder

TASKS = {
    "encoder": "AutoModel",
    "masked": "AutoModelForMaskedLM",
    "generation": "AutoModelForCausalLM",
    "text-to-text": "AutoModelForSeq2SeqLM",
    "classification": "AutoModelForSequenceClassification",
    "tagging": "AutoModelForTokenClassification",
    "answering": "AutoModelForQuestionAnswering",
}

ONE_AT_A_TIME = threading.RLock()  # Transformers changes PyTorch's globals while it loads.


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
    source = Source.find(name_or_folder, revision)
    model = source.model(task)
    return Pretrained(source.name, model, source.tokenizer(spaced=task in ("encoder", "tagging")))


def check_name(name: Any) -> str:
    if not isinstance(name, str | os.PathLike):
        raise ArgumentTypeError(f"expected a model's name or folder, but got {name!r:.60}")
    return str(os.fspath(name))


class Source(NamedTuple):
    """A model's files, and the name by which they were asked for."""

    name: str
    folder: Path
    revision: str | None

    @classmethod
    def find(cls, name_or_folder: StrPath, revision: str | None) -> Self:
        name = check_name(name_or_folder)
        require("pretrained", "torch", "transformers")
        folder = model_folder(name_or_folder, revision)
        if not (folder / "config.json").is_file():
            raise ModelError("it has no config.json", at=name, fix="Name a Transformers model")
        return cls(name, folder.absolute(), revision)

    def settings(self, file: str) -> Any:
        """Return what one of its JSON files holds, or nothing if there is no such file."""
        path = self.folder / file
        try:
            return json.loads(path.read_bytes()) if path.is_file() else {}
        except ValueError as error:
            raise ModelError(f"its {file} is damaged: {error}", at=self.name) from error

    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if path.is_file())

    def model(self, task: str) -> Any:
        """Return the Transformers model, set to evaluate."""
        settings = {"use_safetensors": True, "output_loading_info": True, "dtype": "float32"}
        model, report = self._read(TASKS[task], **settings)
        unused = "pooler." if task == "encoder" else "\0"
        if missing := sorted(key for key in report["missing_keys"] if unused not in key):
            cause = f"it has no weights for {missing[0]}, so its answers would be random"
            raise ModelError(cause, at=self.name, fix=f"Name a model that was trained for {task}")
        return model.eval()

    def tokenizer(self, *, spaced: bool = False) -> Any:
        """Return the Transformers tokenizer. One that is `spaced` can take split words."""
        tokenizer = self._read("AutoTokenizer", **({"add_prefix_space": True} if spaced else {}))
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            fix = "Save its tokenizer beside it"
            raise ModelError("it has no vocabulary", at=self.name, fix=fix)
        return tokenizer

    def _read(self, kind: str, **settings: Any) -> Any:
        import transformers

        try:
            with ONE_AT_A_TIME, quiet(), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
                _check_safe(self.folder, self.name)
                return getattr(transformers, kind).from_pretrained(
                    self.folder, local_files_only=True, trust_remote_code=False, **settings
                )
        except SyntagmaError:
            raise
        except Exception as error:  # Each of several libraries has errors of its own.
            if str(error).startswith("Unrecognized configuration class"):
                cause = f"it is a {self.settings('config.json').get('model_type')} model"
                fix = "Name one that was made for this task"
                raise ModelError(
                    f"{cause}, which is the wrong kind", at=self.name, fix=fix
                ) from None
            raise ModelError(f"cannot load it: {first_line(error)}", at=self.name) from error


def _check_safe(folder: Path, name: str) -> None:
    """Refuse the ways by which a model's JSON files can lead to a pickle or to code."""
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
def quiet() -> Iterator[None]:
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
