"""The corpus index."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.documents import OnError
from syntagma.core.errors import ArgumentError, FileError, LanguageError, SyntagmaError, choices
from syntagma.core.reading import find_files
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.shards.journal import Header
from syntagma.doc.shards.reading import check_apart, gathered
from syntagma.patterns import Pattern, Tokens
from syntagma.query import building
from syntagma.query.building import MANIFEST, Input, Manifest
from syntagma.query.hits import Hits
from syntagma.query.segment import Segment, field_named
from syntagma.query.words import pattern_for

if TYPE_CHECKING:
    from syntagma.pipeline import Pipeline


class CorpusIndex:
    """An annotated corpus in a folder, memory-mapped. `build` makes one or adds to one."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        manifest = Manifest.load(self.folder)
        self.lang, self.layers = manifest.lang, tuple(manifest.layers)
        self._segments = [
            Segment(
                self.folder / name, (f for f, entry in manifest.files.items() if entry[0] == build)
            )
            for name, build in manifest.segments.items()
        ]
        self.fields: list[str] = list(
            dict.fromkeys(key for each in self._segments for key in each.fields)
        )

    @classmethod
    def load(cls, folder: StrPath) -> Self:
        return cls(folder)

    @classmethod
    def build(
        cls,
        files: StrPath | Iterable[StrPath],
        folder: StrPath,
        *,
        layers: str | Iterable[str] | None = None,
        model: StrPath | None = None,
        threads: int = 1,
        replace: bool = False,
        column: str | None = None,
        encoding: str | None = None,
        progress: Callable[[int], object] | None = None,
        on_error: OnError = None,
    ) -> Self:
        """Index files, folders and URLs, and return the index. `model` is a language or a path.

        With none, a document that is clearly in another shipped language gets that model.
        An index that is there already is added to, unless you `replace` it. A file that it has is
        read again only if it has changed. `layers="tokens"` needs no network, and is the fastest.
        The shards of a batch keep their analysis.
        """
        target = Path(folder)
        given = [files] if isinstance(files, str | PathLike) else files
        inside = target.resolve()
        paths = [
            p for p in find_files(given) if is_url(p) or inside not in Path(p).resolve().parents
        ]
        check_apart(found := gathered(paths))
        batches = {path: shards for path, shards in found.items() if shards}
        errors: list[SyntagmaError] = []
        tokens = 0

        def report(error: SyntagmaError) -> None:
            if not isinstance(error, LanguageError):  # That costs a document, not its file.
                errors.append(error)
            if on_error is None:
                raise error
            on_error(error)

        def read(path: StrPath) -> Iterator[Doc]:
            nonlocal tokens
            errors.clear()
            options: dict[str, Any] = {"column": column, "encoding": encoding, "progress": progress}
            if path in batches:
                docs = batches[path].docs(progress)
            else:
                docs = pipeline().read_corpus(path, on_error=report, **options)
            for doc in docs:
                tokens += len(doc)
                yield doc

        with building.writing(target):
            old = None if replace or not (target / MANIFEST).exists() else Manifest.load(target)
            for path, shards in batches.items():
                old = _fitting(old, shards.header, layers, Path(path).parent, target)
            pipeline = cache(partial(_pipeline, old, model, layers, threads, target))
            if not old or model or len(batches) < len(found):  # Shards alone need no model.
                loaded = pipeline()
                old = old or Manifest(loaded.lang, list(loaded.layers), {}, {})
            inputs = (Input.of(path, inside, [column, encoding]) for path in found)
            new = building.extended(old, inside, inputs, read, lambda: bool(errors))
            if not new.files:
                raise FileError("no file could be read, so nothing was indexed", at=target)
            if replace and not tokens and (target / MANIFEST).exists():
                raise FileError("the input has no text, so the index is left as it is", at=target)
            new.save(target)
        return cls(target)

    def add(self, files: StrPath | Iterable[StrPath], **options: Any) -> None:
        """Index more files, with the options of `build`."""
        vars(self).update(vars(self.build(files, self.folder, **options)))

    def __len__(self) -> int:
        """Return the number of tokens."""
        return sum(int(np.diff(each.tokens.documents)[each.live].sum()) for each in self._segments)

    def query(
        self, pattern: str | Pattern, where: Mapping[str, Any] | None = None, **more: Any
    ) -> Hits:
        """Return the matches in the documents whose metadata has these values, or any of a list."""
        filters = {
            self._field(key): [
                *map(str, value if isinstance(value, list | tuple | set) else [value])
            ]
            for key, value in {**(where or {}), **more}.items()
        }
        read = pattern if isinstance(pattern, Pattern) else pattern_for(pattern, self._segments)
        return Hits(self._segments, read, filters)

    def searchable(self) -> Iterator[tuple[Tokens, NDArray[np.bool_]]]:
        """Yield each segment's columns, and which of its documents count. `nwd` reads these."""
        return ((segment.tokens, segment.live) for segment in self._segments)

    def _field(self, name: str) -> str:
        if field := field_named(name, self.fields):
            return field
        raise ArgumentError(f"no document has the field {name!r}", fix=choices(name, self.fields))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder.absolute(),)

    def __repr__(self) -> str:
        return f"<CorpusIndex of {len(self):,} tokens with {', '.join(self.layers)}>"


def _fitting(
    old: Manifest | None, header: Header, layers: Any, shards: Path, folder: Path
) -> Manifest:
    """Return the manifest to extend. A new one takes the language and the layers of the shards."""
    from syntagma.pipeline.layers import LAYERS, choose_layers

    trained = LAYERS[2 : LAYERS.index("senses")]
    asked = header.layers if layers is None else list(choose_layers(layers, trained, "en"))
    old = old or Manifest(header.lang, asked, {}, {})
    if layers is not None and asked != old.layers:
        raise _differs(old, folder)
    if old.lang != header.lang or not set(old.layers) <= set(header.layers):
        cause = f"these shards are of {header.lang} with {', '.join(header.layers)}"
        cause += f", but the index needs {old.lang} with {', '.join(old.layers)}"
        fix = "Index them in another folder, or with fewer --layers"
        raise ArgumentError(cause, at=shards, fix=fix)
    return old


def _differs(old: Manifest, folder: Path) -> ArgumentError:
    cause = f"this index is of {old.lang} with {', '.join(old.layers)}"
    return ArgumentError(cause, at=folder, fix="Add to it with the same, or use --replace")


def _pipeline(
    old: Manifest | None, model: StrPath | None, layers: Any, threads: int, folder: Path
) -> "Pipeline":
    from syntagma.pipeline import Pipeline
    from syntagma.pipeline.choosing import by_language

    name = model or (old.lang if old and old.lang != "en" else None)
    load = partial(Pipeline.load, name) if name else by_language
    pipeline = load(layers=layers, threads=threads)
    if old and layers is None and old.layers != list(pipeline.layers):
        pipeline = load(layers=old.layers, threads=threads)
    if old and (old.lang, old.layers) != (pipeline.lang, list(pipeline.layers)):
        raise _differs(old, folder)
    return pipeline
