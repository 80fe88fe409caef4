"""The ways to rank the documents of a snapshot. Each gives positions and scores, best first."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.search.hits import Source
from syntagma.search.snapshot import Snapshot

if TYPE_CHECKING:
    from syntagma.search.spaces import EmbeddedSpace

Ranked = list[tuple[int, float]]
Best = Callable[[int], Ranked]
Stages = dict[str, Callable[[int], float]]  # Each gives the score of a position.

METHODS = ("bm25", "lsi", "dense", "hybrid")
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"

_NOISE = 1e-5  # A cosine no greater than this is no match.
_FUSED = 1000  # The documents whose BM25 scores count in a hybrid.
_FEEDBACK = 5  # The best documents of a hybrid, which then refine the query's vector.
_CONTEXT = 1000  # Characters on each side of a long document's snippet, for a reranker.
_PREPARING = threading.RLock()


def encoder_of(model: Any) -> Any:
    from syntagma import pretrained

    return model if hasattr(model, "texts") else pretrained.shared(pretrained.Encoder, model)


def name_of(model: Any) -> str:
    return str(model.name if hasattr(model, "texts") else model)


def embedded(snapshot: Snapshot, model: Any) -> "EmbeddedSpace":
    from syntagma.search.spaces import EmbeddedSpace

    model = model or snapshot.settings.model or ENCODER
    name = name_of(model)
    with _PREPARING:
        if name not in snapshot.spaces:
            old = snapshot.earlier.pop(name, None)
            snapshot.spaces[name] = EmbeddedSpace(
                snapshot, old.encoder if old else encoder_of(model), old
            )
    return snapshot.spaces[name]  # type: ignore[no-any-return]


def _latent(snapshot: Snapshot) -> Any:
    from syntagma.search.spaces import LatentSpace

    with _PREPARING:
        if None not in snapshot.spaces:
            snapshot.spaces[None] = LatentSpace(snapshot)
    return snapshot.spaces[None]


def _highest(scores: Numbers, positions: Numbers, k: int) -> Ranked:
    numbers = np.flatnonzero((scores >= np.partition(scores, -k)[-k]) & (scores > _NOISE))
    numbers = numbers[np.argsort(-scores[numbers], kind="stable")[:k]]
    return list(zip(positions[numbers].tolist(), scores[numbers].tolist(), strict=True))


def _fused(cosines: Numbers, lexical: Ranked, positions: Numbers) -> Numbers:
    """Return the mean of both scores, each scaled to run from 0 to 1 (Bruch et al. 2023)."""
    least, most = min(cosines.min(), cosines.max() / 2), cosines.max()
    scores: Numbers = (
        (cosines.astype(float) - least) / (most - least) if most > _NOISE else 0 * cosines
    )
    if lexical:
        found, values = zip(*lexical, strict=True)
        scores[positions.searchsorted(found)] += np.array(values) / values[0]
    return scores / 2


def check_method(method: str, model: Any) -> None:
    if model and method in METHODS[:2]:
        raise ArgumentError(f"{method} uses no model", fix="Ask for the dense or the hybrid method")
    if method not in METHODS:
        raise ArgumentError(f"there is no method {method!r}", fix=choices(str(method), METHODS))


def _by_vectors(source: Source, query: str, method: str, model: Any) -> tuple[Source, Best, Stages]:
    snapshot, weights = source.snapshot, source.weights
    positions = snapshot.positions
    lexical = snapshot.ranker.best(weights, _FUSED) if method == "hybrid" else []
    if method == "lsi" or model == "lsi":
        scores = _latent(snapshot).scores(weights)
    else:
        space = embedded(snapshot, model)
        vector = space.encoder.texts([query], role="query")[0]
        scores = space.scores(vector)
        source = source._replace(
            passages=partial(space.passage, vector), prefers_words=bool(lexical)
        )
        if lexical and snapshot.size >= 20 * _FEEDBACK:
            first = _highest(_fused(scores, lexical, positions), positions, _FEEDBACK)
            scores = space.scores(space.moved(vector, [position for position, _ in first]))

    def at(scores: Numbers, position: int) -> float:
        return float(scores[positions.searchsorted(position)])

    stages: Stages = {"lsi" if "lsi" in (method, model) else "dense": partial(at, scores)}
    if method == "hybrid":
        stages[method] = partial(at, scores := _fused(scores, lexical, positions))
    return source, partial(_highest, scores, positions), stages


class Prior:
    """Raises a score by up to `weight` times itself, and by half that for an average document."""

    def __init__(self, values: Mapping[Any, float], weight: float, snapshot: Snapshot) -> None:
        if not isinstance(values, Mapping):
            fix = "Pass a number for each id, as `pagerank` returns"
            raise ArgumentTypeError(f"the prior is a {type(values).__name__}", fix=fix)
        numbers = np.fromiter(values.values(), float, len(values))
        if not (0 <= weight < np.inf and (np.isfinite(numbers) & (numbers >= 0)).all()):
            raise ArgumentError("a prior or its weight is negative or is not a number")
        if values and all(snapshot.position_of(name) is None for name in values):
            raise ArgumentError("no id of the prior is in the index", fix="Use the documents' ids")
        self._values, self._weight, self._snapshot = values, weight, snapshot
        self._mean = float(numbers.mean()) if numbers.any() else 1.0

    def applied(self, ranked: Ranked) -> Ranked:
        values = (float(self._values.get(self._snapshot.ids[at], 0)) for at, _ in ranked)
        factors = (1 + self._weight * value / (value + self._mean) for value in values)
        raised = [(at, score * factor) for (at, score), factor in zip(ranked, factors, strict=True)]
        return sorted(raised, key=lambda each: (-each[1], each[0]))

    def best(self, best: Best, k: int) -> Ranked:
        """Look further down until no document that is left could rise among the first `k`."""
        depth, size = k, self._snapshot.size
        while True:
            depth = min(8 * depth, size)
            plain = best(depth)
            raised = self.applied(plain)[:k]
            is_all = len(plain) < depth or depth == size
            if is_all or plain[-1][1] * (1 + self._weight) < raised[-1][1]:
                return raised


def _reranked(source: Source, query: str, ranked: Ranked, model: Any) -> Ranked:
    """Score documents afresh, from 0 to 1, with a model that reads each beside the query."""
    from syntagma import pretrained

    def excerpt(position: int) -> str:
        text = source.snapshot.text(position)
        if len(text) <= 2 * _CONTEXT:
            return text
        snippet = source.snippet(position)
        return text[max(0, snippet.start - _CONTEXT) : snippet.end + _CONTEXT]

    if not hasattr(model, "relevance"):
        model = pretrained.shared(pretrained.Classifier, RERANKER if model is True else model)
    positions = [position for position, _ in ranked]
    logits = np.array(model.relevance(query, [*map(excerpt, positions)]), float)
    scores = np.exp(-np.logaddexp(0, -logits)).tolist()
    return sorted(zip(positions, scores, strict=True), key=lambda each: -each[1])


def in_stages(
    source: Source,
    query: str,
    count: int,
    method: str,
    model: Any,
    rerank: Any,
    prior: Prior | None,
) -> tuple[Source, Ranked]:
    """Return the best documents, and a source that has their scores after each stage."""
    best: Best = partial(source.snapshot.ranker.best, source.weights)
    stages: Stages = {}
    if method != "bm25":
        source, best, stages = _by_vectors(source, query, method, model)
    ranked = prior.best(best, count) if prior else best(count)
    if rerank and ranked:
        ranked = _reranked(source, query, ranked, rerank)
        stages["reranker"] = dict(ranked).__getitem__
        ranked = prior.applied(ranked) if prior else ranked
    if prior:
        stages["prior"] = dict(ranked).__getitem__
    # Hits must not keep every document's score alive.
    kept = {at: {name: score(at) for name, score in stages.items()} for at, _ in ranked}
    return source._replace(stages=kept), ranked
