"""All that a shard depends on besides its input. The journal and the workers are held to it."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple

import syntagma
from syntagma.classify.language import SHIPPED as LANGUAGE_PROFILES
from syntagma.core.container import checksum_of
from syntagma.core.writing import StrPath
from syntagma.data.resources import is_model_name, shipped_model
from syntagma.doc.shards.journal import Header
from syntagma.neural.annotator import Annotator
from syntagma.neural.heads import shipped_file
from syntagma.pipeline import Pipeline
from syntagma.pipeline.choosing import by_language


class Recipe(NamedTuple):
    format: str
    model: str | Annotator | None  # A user's own model travels whole. A shipped one has a name.
    layers: list[str] | None
    pretokenized: bool
    encoding: str | None
    threads: int

    def pipeline(self) -> Pipeline:
        if isinstance(self.model, Annotator):
            return Pipeline(self.model, self.layers, self.threads)
        if self.model is None:
            return by_language(self.layers, self.threads)
        return Pipeline.load(self.model, layers=self.layers, threads=self.threads)

    def installed(self, pipeline: Pipeline) -> dict[str, str]:
        """Return the versions of the code, and the checksums of the shipped models, in use here."""
        libraries = ["onnxruntime", *["pyarrow"] * (self.format == "parquet")]
        files = [shipped_file(x) for x in ("senses", "roles", "coref") if x in pipeline.layers]
        if not isinstance(self.model, Annotator):
            files += sorted(shipped_model("en").parent.glob("*.model"))
        if self.model in (None, "auto"):
            files.append(LANGUAGE_PROFILES)
        return {
            "syntagma": syntagma.__version__,
            **{name: version(name) for name in libraries},
            **{file.name: checksum_of(file) for file in files},
        }


def chosen_model(model: StrPath | None) -> tuple[str | Annotator | None, str | None]:
    """Return what a recipe holds for a language or a path, and what the journal calls it."""
    if model is None:
        return None, None
    if is_model_name(model):
        return (name := str(model).lower()), name
    return Annotator.load(model), f"a file with the checksum {checksum_of(model)}"


def header_of(pipeline: Pipeline) -> Header:
    return Header(pipeline.lang, list(pipeline.layers))


def differences(found: Mapping[str, Any], wanted: Mapping[str, Any]) -> str:
    """Say what `found` has where it is not as `wanted`.

    >>> differences({"format": "conllu", "column": None}, {"format": "parquet", "column": None})
    'format conllu, not parquet'
    """

    def shown(value: Any) -> str:
        listed = ",".join(value) if isinstance(value, list) else str(value)
        return "unset" if value is None else listed

    return "; ".join(
        f"{key} {shown(found.get(key))}, not {shown(wanted.get(key))}"
        for key in {**found, **wanted}
        if found.get(key) != wanted.get(key)
    )
