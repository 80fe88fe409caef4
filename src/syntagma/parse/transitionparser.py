"""A greedy dependency parser that learns its moves from a treebank, in the manner of MaltParser."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.arrays import narrow, offsets_of
from syntagma.core.checkpoints import Checkpoint
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.columns import Columns
from syntagma.doc.words import ROOT
from syntagma.metrics import Scores
from syntagma.metrics.treebank import score_treebank
from syntagma.parse import oracles
from syntagma.parse._kernels.transitions import TICKS, Run, Weights, hashes, unzipped
from syntagma.parse.dependencygraph import DependencyGraph
from syntagma.parse.featuremodel import FeatureModel, compile_features, usual_features
from syntagma.parse.gold import Treebank, columns_of, oracle_rows, relations_of
from syntagma.parse.interface import ParserI
from syntagma.tagsets import UPOS

Tagged = Iterable[tuple[str, str | None]]

KIND, _VERSION = "dependency parser", 1
_STEPS = 8  # In one unit of a weight.
_MOST_UNKNOWN = 0.7  # The share of words whose tags the treebank lacked.
_TAGS = ("upos", "xpos")


class _Settings(NamedTuple):
    system: str
    features: list[str]
    tag: str
    tags: list[str]
    relations: list[str]  # The first is the root's.


class TransitionParser(ParserI[Tagged, DependencyGraph]):
    """Make one with `train` or `load`. It gives every sentence a tree with one root.

    >>> parser = TransitionParser.train([DependencyGraph("Dogs N 2 subj\\nbark V 0 root")])
    >>> print(parser.parse_one([("Cats", "N"), ("purr", "V")]).tree())
    (purr Cats)
    """

    def __init__(self, settings: _Settings, arrays: container.Arrays | None = None) -> None:
        if arrays is None:  # NLTK makes an untrained one from the name of a system.
            fix = "Use TransitionParser.train(treebank, system=...)"
            raise ArgumentTypeError("a parser is made by training", fix=fix)
        self._settings, self._arrays, self._tags = settings, arrays, frozenset(settings.tags)
        self._model = compile_features(settings.features)
        self._system = oracles.system_number(settings.system)
        self._relations = Labels.of(settings.relations)  # The root's may be there twice.
        self._moves = oracles.count_moves(settings.relations)
        keys, values = arrays["keys"], arrays["values"].astype(np.int32)
        sizes, moves = (arrays[name].astype(np.int32) for name in ("sizes", "moves"))
        is_whole = sizes.sum(dtype=int) == len(moves) == len(values) and len(keys) == len(sizes)
        is_inside = (sizes >= 0).all() and ((moves >= 0) & (moves < self._moves)).all()
        if not (is_whole and is_inside and len(settings.relations) > 1):
            raise ValueError("its weights do not fit its moves")
        self._weights = Weights(len(keys))
        self._weights.pack(keys, sizes, values << 16 | moves, self._moves)
        self._spare: list[Run] = []  # A call takes one away, so that another thread makes its own.

    @classmethod
    def train(
        cls,
        treebank: Treebank,
        *,
        system: str = "arc-eager",
        features: str | Iterable[str] | None = None,
        tag: str | None = None,
        epochs: int = 10,
        most_weights: int = 500_000,
        seed: int = 0,
        checkpoint: StrPath | None = None,
        report: Callable[[str], object] | None = None,
    ) -> Self:
        """Learn an averaged perceptron. Only the `most_weights` that matter most are kept.

        `tag` is the column that the attribute `tag` reads: `upos` if there is one, or else `xpos`.
        A run with the same data and settings goes on from its `checkpoint` file.
        """
        number = oracles.system_number(system)
        model = compile_features(usual_features(system) if features is None else features)
        check_count("epochs", epochs)
        check_count("most_weights", most_weights)
        check_count("seed", seed, 0)
        if tag not in (None, *_TAGS):
            raise ArgumentError(f"there is no tag column {tag!r}", fix=choices(str(tag), _TAGS))
        parts = columns_of(treebank)
        tag = tag or _TAGS[not all("upos" in part.labels for part in parts)]
        relations = relations_of(parts)
        gold = np.array([*oracle_rows(parts, relations, uncross=system != "swap")], np.int32)
        values = np.concatenate([_hashed(model, part, tag) for part in parts], axis=1)
        sizes = [stop - start for part in parts for start, stop in part.sentence_bounds()]
        weights, bounds = Weights(0), offsets_of(sizes, np.int32)
        run = Run(number, oracles.count_moves(relations), weights, model[2:])
        run.read(values, bounds)
        random = np.random.default_rng(seed)
        orders = [random.permutation(len(sizes)) for _ in range(epochs)]
        saved = Checkpoint(checkpoint, [system, model.features, epochs, seed], gold, values, bounds)
        with saved.restoring() as (done, arrays):
            if done:
                if (arrays["table"][2].view(np.uint32) >= oracles.count_moves(relations)).any():
                    raise ValueError("its weights do not fit its moves")
                weights.resume(arrays["table"][[0, 1, 2, 3, 4]])
        for epoch in range(done, epochs):
            wrong = run.learn(gold, orders[epoch], epoch, epochs)
            if checkpoint:
                saved.save(epoch + 1, {"table": weights.table()})
            if report:
                report(f"pass {epoch + 1} of {epochs}: {wrong:.1%} of the moves were corrected")
        tags = sorted({name for part in parts for name in part.strings(tag)})
        return cls(
            _Settings(system, model.features, tag, tags, relations), _packed(weights, most_weights)
        )

    @property
    def system(self) -> str:
        return self._settings.system

    @property
    def features(self) -> list[str]:
        return list(self._settings.features)

    @property
    def tag(self) -> str:
        """The column whose tags it reads: `upos` or `xpos`."""
        return self._settings.tag

    def _graphs(
        self, sentences: Iterable[Tagged], steps: list[Any] | None = None
    ) -> list[DependencyGraph]:
        words, tags, bounds = unzipped(sentences)
        given = {"form": words, "suffix": words, "tag": tags, self._settings.tag: tags}
        values = [hashes(_needed(given, name), name) for name in self._model.attributes]
        if not self._tags.issuperset(tags):
            self._check_tags(Labels.of(tags))
        table = np.array(values, np.uint32).reshape(len(values), len(words))
        heads, numbers = self._arcs(table, np.array(bounds, np.int32), steps).tolist()
        blank, relations = repeat("_"), map(self._settings.relations.__getitem__, numbers)
        rows = [*zip(words, blank, tags, tags, blank, heads, relations, strict=False)]
        return [DependencyGraph.of_rows(rows[i:j]) for i, j in pairwise(bounds)]

    def parse_one(self, sentence: Tagged) -> DependencyGraph:
        return self._graphs([sentence])[0]

    def parse(self, sentence: Tagged) -> Iterator[DependencyGraph]:
        """Yield the one parse of a sentence of (word, tag) pairs."""
        return iter(self._graphs([sentence]))

    def parse_sents(self, sentences: Iterable[Tagged]) -> Iterator[Iterator[DependencyGraph]]:
        return (iter([graph]) for graph in self._graphs(sentences))

    def steps(self, sentence: Tagged) -> Rows[oracles.Transition]:
        """Return the stack, the buffer, the move and its arc, at each step."""
        steps: list[Any] = []
        words = [node["word"] for node in self._graphs([sentence], steps)[0].words()]
        return oracles.shown(steps, words, self._settings.relations)

    def annotate(self, doc: Doc) -> Doc:
        """Return a copy of a tagged document with this parser's heads and relations."""
        if not isinstance(doc, Doc):
            raise ArgumentTypeError("expected a Doc", fix="Use parse_one for (word, tag) pairs")
        if not doc:
            return doc
        columns = doc.columns
        bounds = np.append(columns.sentence_starts, [len(columns)]).astype(np.int32)
        values = _hashed(self._model, columns, self.tag)
        if self.tag in columns.labels:
            self._check_tags(columns.labels[self.tag])
        heads, codes = self._arcs(values, bounds, None)
        relations = Labels(self._relations.codes[codes], self._relations.names)
        labels = {name: own for name, own in columns.labels.items() if name != "deps"}
        numbers = {name: own for name, own in columns.numbers.items() if name != "head_confidence"}
        starts = np.repeat(bounds[:-1], np.diff(bounds))
        labels["deprel"], numbers["head"] = relations, np.where(heads, starts + heads - 1, ROOT)
        # Empty nodes belong to the enhanced graph, which is gone.
        remarks = columns.remarks and [each._replace(empty_nodes={}) for each in columns.remarks]
        return Doc(replace(columns, labels=labels, numbers=numbers, remarks=remarks))

    def evaluate(self, treebank: Treebank) -> Scores:
        """Return UAS and LAS from gold words and tags, with punctuation and without subtypes."""
        parts = columns_of(treebank)
        total = Scores.total(score_treebank(p, self.annotate(Doc(p)).columns) for p in parts)
        return Scores(UAS=total["UAS"], LAS=total["LAS"])

    def _arcs(self, values: Any, bounds: Any, steps: list[Any] | None) -> NDArray[np.int32]:
        """Return a row of heads and a row of relations."""
        try:
            run = self._spare.pop()
        except IndexError:
            run = Run(self._system, self._moves, self._weights, self._model[2:])
        arcs = np.empty((2, values.shape[1]), np.int32)
        run.read(values, bounds)
        run.parse(arcs, steps)
        if values.shape[1] < 10_000:  # It holds on to the words.
            self._spare.append(run)
        return arcs

    def _check_tags(self, column: Labels) -> None:
        """Refuse another tagset, but not the odd tag that a small treebank lacked."""
        unknown = {*column.names} - self._tags - {"", "_"}
        if "tag" not in self._model.attributes or len(unknown) < 2 or unknown | self._tags <= UPOS:
            return
        if np.isin(column.names, [*unknown])[column.codes].mean() > _MOST_UNKNOWN:
            given, known = (", ".join(sorted(x)[:5]) for x in (unknown, self._tags))
            cause = f"the parser never saw tags such as {given}"
            raise ArgumentError(cause, fix=f"Tag the words as its treebank did: {known}")

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, _VERSION, self._settings._asdict(), self._arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, _VERSION) as (data, arrays):
            return cls(_Settings(**data), arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._settings, dict(self._arrays))

    def __repr__(self) -> str:
        return f"<TransitionParser: {self.system}, {len(self._arrays['values']):,} weights>"


def _needed(columns: dict[str, Any], name: str) -> Any:
    if name not in columns:
        fix = "Give a Doc or a treebank that has this column"
        raise ArgumentError(f"the features read {name}, which the words lack", fix=fix)
    return columns[name]


def _hashed(model: FeatureModel, columns: Columns, tag: str) -> NDArray[np.uint32]:
    """Return a row for each attribute."""
    given = {**columns.labels, "form": columns.words.forms, "suffix": columns.words.forms}
    given |= {"tag": given[tag]} if tag in given else {}
    values = np.empty((len(model.attributes), len(columns)), np.uint32)
    for row, name in zip(values, model.attributes, strict=True):
        codes, names = _needed(given, name)
        row[:] = np.array(hashes(names, name), np.uint32)[codes]
    return values


def _packed(weights: Weights, most: int) -> dict[str, NDArray[Any]]:
    """Keep the weights that sway scores most. Counts get the narrowest type that holds them."""
    keys, uses, moves, last, sums = weights.table()
    keys, averages = keys.view(np.uint32), last - sums / TICKS
    kept = np.lexsort((moves, keys, -np.abs(averages) * np.sqrt(uses + 1.0)))[:most]
    kept = kept[np.lexsort((moves[kept], keys[kept]))]
    distinct, sizes = np.unique(keys[kept], return_counts=True)
    values = np.rint(averages[kept] * _STEPS).clip(-32767, 32767).astype(np.int16)
    return {
        "keys": distinct,
        "values": values,
        "sizes": narrow(sizes),
        "moves": narrow(moves[kept]),
    }
