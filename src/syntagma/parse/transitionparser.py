"""A greedy dependency parser that learns its moves from a treebank, in the manner of MaltParser."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.arrays import narrow
from syntagma.core.checkpoints import Checkpoint
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, choices
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.corpus.treebanks import check_heads, sentence_id
from syntagma.doc import Doc, Sentence
from syntagma.doc.columns import Columns
from syntagma.doc.words import ROOT
from syntagma.metrics import Scores
from syntagma.metrics.treebank import score_treebank
from syntagma.parse import oracles
from syntagma.parse._kernels.transitions import TICKS, Run, Weights
from syntagma.parse.dependencygraph import DependencyGraph, doc_of
from syntagma.parse.featuremodel import FeatureModel, compile_features, usual_features
from syntagma.tagsets import UPOS

Treebank = Doc | Iterable[Doc | Sentence | DependencyGraph]
Tagged = Iterable[tuple[str, str | None]]

KIND, _VERSION = "dependency parser", 1
MOST_RELATIONS = 2_000

_STEPS = 8  # In one unit of a weight.
_MOST_UNKNOWN = 0.7  # The share of words whose tags the treebank lacked.
_TAGS = ("upos", "xpos")


class _Settings(NamedTuple):
    system: str
    features: list[str]
    tag: str
    tags: list[str]
    relations: list[str]  # The first is the root's.


class TransitionParser:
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
        self._model, self._system = (
            compile_features(settings.features),
            oracles.system_number(settings.system),
        )
        self._relations = Labels.of(settings.relations)  # The root's may be there twice.
        self._moves = oracles.count_moves(settings.relations)
        keys, values = arrays["keys"], arrays["values"].astype(np.int32)
        sizes, moves = (arrays[name].astype(np.int32) for name in ("sizes", "moves"))
        is_whole = sizes.sum(dtype=int) == len(moves) == len(values) and len(keys) == len(sizes)
        is_inside = (sizes >= 0).all() and ((moves >= 0) & (moves < self._moves)).all()
        if not (is_whole and is_inside and len(settings.relations) > 1):
            raise ValueError("its weights do not fit its moves")
        self._weights = Weights(len(keys))
        self._weights.pack(keys, sizes, values << 16 | moves)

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
        parts = _columns_of(treebank)
        tag = tag or _TAGS[not all("upos" in part.labels for part in parts)]
        relations = _relations(parts)
        gold = np.array([*_gold(parts, relations, uncross=system != "swap")], np.int32)
        values = np.concatenate([_hashed(model, _labels(part, tag), len(part)) for part in parts])
        sizes = [stop - start for part in parts for start, stop in part.sentence_bounds()]
        weights, bounds = Weights(0), np.cumsum([0, *sizes], dtype=np.int32)
        run = Run(number, oracles.count_moves(relations), weights, model[2:], values, bounds)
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

    def parse_many(self, sentences: Iterable[Tagged]) -> list[DependencyGraph]:
        """Parse sentences of (word, tag) pairs."""
        words, tags, bounds = _unzipped(sentences)
        heads, relations = self._of_pairs(words, tags, bounds, None)
        blank, numbers = ["_"] * len(words), heads.tolist()
        rows = [*zip(words, blank, tags, tags, blank, numbers, relations.strings(), strict=True)]
        return [DependencyGraph.of_rows(rows[i:j]) for i, j in pairwise(bounds.tolist())]

    def parse_one(self, sentence: Tagged) -> DependencyGraph:
        return self.parse_many([sentence])[0]

    def parse(self, sentence: Tagged) -> Iterator[DependencyGraph]:
        """Yield the one parse."""
        return iter(self.parse_many([sentence]))

    def parse_sents(self, sentences: Iterable[Tagged]) -> Iterator[Iterator[DependencyGraph]]:
        return (iter([graph]) for graph in self.parse_many(sentences))

    def steps(self, sentence: Tagged) -> Rows[oracles.Transition]:
        """Return the stack, the buffer, the move and its arc, at each step."""
        words, tags, bounds = _unzipped([sentence])
        steps: list[Any] = []
        self._of_pairs(words, tags, bounds, steps)
        return oracles.shown(steps, words, self._settings.relations)

    def annotate(self, doc: Doc) -> Doc:
        """Return a copy of a tagged document with this parser's heads and relations."""
        if not isinstance(doc, Doc):
            raise ArgumentTypeError("expected a Doc", fix="Use parse_one for (word, tag) pairs")
        if not doc:
            return doc
        columns = doc.columns
        bounds = np.append(columns.sentence_starts, len(columns)).astype(np.int32)
        heads, relations = self._arcs(_labels(columns, self.tag), bounds, None)
        labels = {name: own for name, own in columns.labels.items() if name != "deps"}
        numbers = {name: own for name, own in columns.numbers.items() if name != "head_confidence"}
        starts = np.repeat(bounds[:-1], np.diff(bounds))
        labels["deprel"], numbers["head"] = relations, np.where(heads, starts + heads - 1, ROOT)
        # Empty nodes belong to the enhanced graph, which is gone.
        remarks = columns.remarks and [each._replace(empty_nodes={}) for each in columns.remarks]
        return Doc(replace(columns, labels=labels, numbers=numbers, remarks=remarks))

    def evaluate(self, treebank: Treebank) -> Scores:
        """Return UAS and LAS from gold words and tags, with punctuation and without subtypes."""
        parts = _columns_of(treebank)
        total = Scores.total(score_treebank(p, self.annotate(Doc(p)).columns) for p in parts)
        return Scores(UAS=total["UAS"], LAS=total["LAS"])

    def _of_pairs(
        self, words: list[str], tags: list[str], bounds: Any, steps: list[Any] | None
    ) -> tuple[NDArray[np.int32], Labels]:
        column = Labels.of(tags)
        return self._arcs(
            {"form": Labels.of(words), "tag": column, self.tag: column}, bounds, steps
        )

    def _arcs(
        self, labels: Mapping[str, Labels], bounds: Any, steps: list[Any] | None
    ) -> tuple[NDArray[np.int32], Labels]:
        values = _hashed(self._model, labels, size := int(bounds[-1]))
        if "tag" in self._model.attributes:
            self._check_tags(labels["tag"])
        arcs = np.empty((2, size), np.int32)
        run = Run(self._system, self._moves, self._weights, self._model[2:], values, bounds)
        run.parse(arcs, steps)
        return arcs[0], Labels(self._relations.codes[arcs[1]], self._relations.names)

    def _check_tags(self, column: Labels) -> None:
        """Refuse another tagset, but not the odd tag that a small treebank lacked."""
        unknown = {*column.names} - self._tags - {"", "_"}
        if len(unknown) < 2 or unknown | self._tags <= UPOS:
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


def _columns_of(treebank: Treebank) -> list[Columns]:
    is_one = isinstance(treebank, Doc | Sentence | str) or not isinstance(treebank, Iterable)
    items: list[Any] = [treebank] if is_one else list(treebank)
    if not all(isinstance(each, Doc | Sentence | DependencyGraph) for each in items):
        fix = "Read it with read_conllu or DependencyGraph.load"
        raise ArgumentTypeError("expected a treebank: documents, sentences or graphs", fix=fix)
    loose = [each for each in items if not isinstance(each, Doc)]
    graphs = [DependencyGraph.of(each) if isinstance(each, Sentence) else each for each in loose]
    parts = [each.columns for each in [*items, doc_of(graphs)] if isinstance(each, Doc) and each]
    if not parts:
        raise ArgumentError("the treebank has no sentences")
    for part in parts:
        part.require("head", "dependencies")
        check_heads(part, part.source or "the treebank")
    return parts


def _relations(parts: Sequence[Columns]) -> list[str]:
    roots: Counter[str] = Counter()
    others: set[str] = set()
    for part in parts:
        names = np.array(part.strings("deprel"), object)
        roots.update(names[part.numbers["head"] == ROOT])
        others.update(names[part.numbers["head"] != ROOT])
    if len(others) > MOST_RELATIONS:
        raise LimitError(f"there are over {MOST_RELATIONS:,} relations", fix="Check the columns")
    return [max(roots, key=roots.__getitem__, default=""), *sorted(others or ["dep"])]


def _gold(parts: Sequence[Columns], relations: list[str], uncross: bool) -> Iterator[Any]:
    numbers = {name: number for number, name in enumerate(relations)}
    for part in parts:
        heads, names = part.numbers["head"].tolist(), part.strings("deprel")
        for count, (start, stop) in enumerate(part.sentence_bounds()):
            place = f"{part.source or 'the treebank'}, sentence {sentence_id(part, count)}"
            own = [0 if head == ROOT else head - start + 1 for head in heads[start:stop]]
            codes = [
                head and numbers[name] for head, name in zip(own, names[start:stop], strict=True)
            ]
            yield from oracles.table(own, codes, place, uncross=uncross)


def _labels(columns: Columns, tag: str) -> dict[str, Labels]:
    tags = {"tag": columns.labels[tag]} if tag in columns.labels else {}
    return {**columns.labels, **tags, "form": columns.words.forms}


def _hashed(model: FeatureModel, labels: Mapping[str, Labels], size: int) -> NDArray[np.uint32]:
    values = np.empty((size, len(model.attributes)), np.uint32)
    for number, name in enumerate(model.attributes):
        if (column := labels.get("form" if name == "suffix" else name)) is None:
            fix = "Give a Doc or a treebank that has this column"
            raise ArgumentError(f"the features read {name}, which the words lack", fix=fix)
        strings = map(str.lower, column.names) if name in ("form", "suffix") else column.names
        start = -3 if name == "suffix" else 0
        hashes = [crc32(string[start:].encode(errors="replace")) for string in strings]
        values[:, number] = np.array(hashes, np.uint32)[column.codes]
    return values


def _unzipped(sentences: Iterable[Tagged]) -> tuple[list[str], list[str], NDArray[np.int32]]:
    words, tags, bounds = [], [], [0]
    for sentence in sentences:
        for pair in sentence:
            match pair:
                case (str(word), str() | None as tag):
                    words.append(word)
                    tags.append(tag or "_")
                case _:
                    fix = "Tag the words first, or use MaltParser, which tags English"
                    raise ArgumentTypeError(f"expected (word, tag), but got {pair!r}", fix=fix)
        bounds.append(len(words))
    return words, tags, np.array(bounds, np.int32)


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
