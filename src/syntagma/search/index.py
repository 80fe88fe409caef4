"""The search index."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, SyntagmaError
from syntagma.core.phrasing import counted
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.search import ranking, storage
from syntagma.search._kernels.postings import split
from syntagma.search._kernels.scoring import hits_of
from syntagma.search.dictionary import Dictionary
from syntagma.search.documents import Documents, check_id, pairs
from syntagma.search.hits import Hit, Hits, Source, Step
from syntagma.search.segment import Id
from syntagma.search.settings import Settings
from syntagma.search.snapshot import Snapshot
from syntagma.search.terms import key_of

Translations = Dictionary | Mapping[str, Any] | None


class MissingDocumentError(SyntagmaError, KeyError):
    """An index has no document with an id."""

    __str__ = Exception.__str__


class SearchIndex:
    """Documents to search, in a folder or in memory. `build` makes one, and `open` opens one.

    >>> texts = {"a": "cheap cheap pills", "b": "cheap offer", "c": "meeting offer"}
    >>> SearchIndex.build(texts).search("Cheap?")
    id   score  snippet
    a   0.5982  cheap cheap pills
    b   0.4992  cheap offer
    """

    def __init__(self, path: StrPath | Snapshot) -> None:
        self._snapshot = path if isinstance(path, Snapshot) else storage.load(Path(path).absolute())
        self._changing = threading.RLock()

    @classmethod
    def build(
        cls,
        documents: Documents,
        path: StrPath | None = None,
        *,
        language: str | None = None,
        stem: bool = True,
        stop_words: bool | str | Iterable[str] | None = True,
        k1: float = 1.2,
        b: float = 0.75,
        model: Any = None,
        dimensions: int | None = None,
    ) -> Self:
        """Index (id, text) pairs. An index at `path` is replaced, once the new one is whole.

        The `language` is by default that of the first documents. With a `model`, the documents
        are embedded now, and not at the first dense search. `dimensions` are those of LSI.
        """
        words = stop_words if isinstance(stop_words, bool | str | None) else list(stop_words)
        encoder = ranking.encoder_of(model) if model else None  # Fail before anything is replaced.
        name = ranking.name_of(encoder) if model else None
        folder = None if path is None else Path(path).absolute()
        settings = Settings(k1, b, language, stem, words, name, dimensions).checked()
        empty = Snapshot(settings, [], folder)
        if folder is None:
            built = empty.extended(pairs(documents))
        else:
            with storage.writing(folder):
                storage.commit(built := empty.extended(pairs(documents)), folder)
        if model and built.size:
            ranking.embedded(built, encoder)
        return cls(built.prepared())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Open a folder from `build`, `save` or `syntagma index`, as it is now."""
        return cls(storage.load(Path(path).absolute()).prepared())

    open = load

    def save(self, path: StrPath) -> None:
        """Write a copy into a folder."""
        folder, snapshot = Path(path).absolute(), self._snapshot
        with storage.writing(folder):
            for segment, _ in snapshot.parts:
                segment.save(folder)
            storage.commit(snapshot, folder)

    def add(self, documents: Documents | Id, text: str | None = None) -> None:
        """Add documents, and replace any that have their ids: all of them or, on an error, none.

        One document may be given as `add(id, text)`.
        """
        given = pairs(documents if text is None else [(documents, text)])
        self._change(lambda snapshot: snapshot.extended(given).merged())

    update = add

    def delete(self, ids: Id | Iterable[Id]) -> None:
        """Delete one document or several. If the index lacks one of them, none is deleted."""
        is_one = isinstance(ids, str) or not isinstance(ids, Iterable)
        names = set(map(check_id, [ids] if is_one else ids))  # type: ignore[arg-type]

        def without(snapshot: Snapshot) -> Snapshot:
            for name in names:
                _position(snapshot, name)
            return snapshot.without(names).merged()

        self._change(without)

    def compact(self) -> None:
        """Rewrite the index, which erases the text of deleted and replaced documents."""
        self._change(partial(Snapshot.merged, wholly=True))

    def _change(self, change: Callable[[Snapshot], Snapshot]) -> None:
        with self._changing:
            old = self._snapshot
            if old.folder is None:
                new = change(old)
            else:
                with storage.writing(old.folder):  # Another process may have changed it.
                    storage.commit(new := change(storage.load(old.folder, old)), old.folder)
            embedded = {name: space for name, space in old.spaces.items() if name}
            self._snapshot = replace(new, earlier=old.earlier | embedded)

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        method: str = "bm25",
        model: Any = None,
        rerank: Any = False,
        depth: int = 30,
        prior: Mapping[Any, float] | ranking.Prior | None = None,
        prior_weight: float = 1.0,
        dictionary: Translations = None,
    ) -> Hits:
        """Return the best `k` documents for plain text, by "bm25", "lsi", "dense" or "hybrid".

        `model` is the encoder of the last two. `rerank`, a cross-encoder or `True`, orders the
        first `depth` hits again. A `prior` raises some ids. A `dictionary` translates the query.
        """
        snapshot = self._snapshot
        parts = _parts(query, dictionary)
        weights = snapshot.analyzer.weights(parts)
        if method != "bm25" or model:
            ranking.check_method(method, model)
        k = _count("k", k)
        wanted = min(max(k, _count("depth", depth)) if rerank else k, snapshot.size)
        if not (k and wanted and weights):
            return Hits()
        source = Source(snapshot, weights)
        if method == "bm25" and not rerank and prior is None:
            ranked = snapshot.ranker.best(weights, wanted)
        else:
            if prior is not None and not isinstance(prior, ranking.Prior):
                prior = ranking.Prior(prior, prior_weight, snapshot)
            query = " ".join(text for text, _ in parts)
            source, ranked = ranking.in_stages(source, query, wanted, method, model, rerank, prior)
        return Hits(hits_of(Hit, ranked[:k], snapshot.ids, source))

    def search_many(self, queries: Iterable[str], k: int = 10, **options: Any) -> list[Hits]:
        """Return the hits of each query, with the options of `search`."""
        if isinstance(queries, str):
            raise ArgumentTypeError("expected queries, but got one string", fix="Call `search`")
        snapshot = self._snapshot
        if isinstance(options.get("dictionary"), Mapping):
            options["dictionary"] = Dictionary(options["dictionary"])
        if isinstance(options.get("prior"), Mapping):
            weight = options.get("prior_weight", 1.0)
            options["prior"] = ranking.Prior(options["prior"], weight, snapshot)
        search = SearchIndex(snapshot).search  # Each query sees the same documents.
        return [search(query, k, **options) for query in queries]

    def scores(self, query: str, **options: Any) -> dict[Id, float]:
        """Return every document's score, which is 0 for one that is no hit."""
        hits = self.search(query, len(self), **options)
        return dict.fromkeys(self, 0.0) | {hit.id: hit.score for hit in hits}

    def steps(self, query: str, k: int = 10, **options: Any) -> Rows[Step]:
        """Return the parts of each hit's score, with the options of `search`.

        They are those of BM25, by term, and then the score after each further stage.
        """
        hits, parts = self.search(query, k, **options), _parts(query, options.get("dictionary"))
        forms = [form for text, _ in parts for form in split(text)]
        rows = (step for hit in hits for step in hit._source.steps(hit._position, forms))
        return Rows(Step._fields, rows, right=range(2, len(Step._fields)))

    def terms(self, text: str) -> list[str]:
        """Return the terms of a text: its words' stems, without the stop words."""
        return self._snapshot.analyzer.terms(text)

    def idf(self, term: str) -> float:
        """Return the inverse document frequency of one of `terms`."""
        return float(self._snapshot.ranker.idf(key_of(check_text(term), False)))

    @property
    def language(self) -> str | None:
        return self._snapshot.settings.language

    def items(self) -> Iterator[tuple[Id, str]]:
        """Yield each id and text."""
        return (document for part in self._snapshot.parts for document in part.documents())

    def __iter__(self) -> Iterator[Id]:
        snapshot = self._snapshot
        return map(snapshot.ids.__getitem__, snapshot.positions.tolist())

    def __len__(self) -> int:
        return self._snapshot.size

    def __contains__(self, name: Id) -> bool:
        return self._snapshot.position_of(name) is not None

    def __getitem__(self, name: Id) -> str:
        snapshot = self._snapshot
        return snapshot.text(_position(snapshot, name))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._snapshot.folder or self._snapshot,)

    def __repr__(self) -> str:
        return f"<SearchIndex of {counted(len(self), 'document')}>"


def _parts(query: str, dictionary: Translations) -> list[tuple[str, float]]:
    if dictionary is None:
        return [(check_text(query), 1.0)]
    ready = dictionary if isinstance(dictionary, Dictionary) else Dictionary(dictionary)
    return ready.translate(query)


def _count(name: str, value: int) -> int:
    if not (type(value) is int or isinstance(value, Integral)) or value < 0:
        raise ArgumentError(f"{name} is {value!r}", fix="Pass a whole number, 0 or more")
    return int(value)


def _position(snapshot: Snapshot, name: Id) -> int:
    if (position := snapshot.position_of(name)) is None:
        raise MissingDocumentError(f"there is no document {name!r}")
    return position
