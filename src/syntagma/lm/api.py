"""A language model: training it, making it smaller, and keeping it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.writing import StrPath
from syntagma.lm import arpa, compaction, storage
from syntagma.lm._kernels.counting import tally
from syntagma.lm._kernels.scoring import Coder
from syntagma.lm.counter import Counted, Given, NgramCounter, from_ngrams, given
from syntagma.lm.preprocessing import Padded, check_sentences
from syntagma.lm.queries import Queries, Words
from syntagma.lm.smoothing import Smoothing, estimate
from syntagma.lm.subclassing import obey_formula
from syntagma.lm.table import Table
from syntagma.lm.trie import END, END_MARK, START, START_MARK, UNKNOWN, counted
from syntagma.lm.vocabulary import Vocabulary
from syntagma.probability import FreqDist

KIND, VERSION = "language model", 1
UNITS = ("word", "character")

Report = Callable[[str], object] | None


def _is_characters(unit: str) -> bool:
    if unit not in UNITS:
        raise ArgumentError(f"there is no unit {unit!r}", fix=choices(str(unit), UNITS))
    return unit == "character"


class LanguageModel(Queries):
    """An n-gram model. Make one with `train`, `load` or `from_arpa`, or `fit` one of its kinds.

    >>> model = LanguageModel.train([["we", "bake", "bread"], ["we", "bake", "pies"]])
    >>> model.complete(["we"])[0].text
    'bake'
    """

    smoothings: ClassVar[dict[str, type["LanguageModel"]]] = {}
    smoothing: ClassVar[str | None] = None  # None where only the probabilities are known.
    _settings: ClassVar[tuple[str, ...]] = ()
    _smoothing = Smoothing()

    def __init_subclass__(cls) -> None:
        if "unmasked_score" in vars(cls):
            obey_formula(cls)
            cls.smoothing = cls.smoothing or "mle"  # So that `fit` counts.
        elif cls.smoothing:
            cls.smoothings.setdefault(cls.smoothing, cls)

    def __init__(self, order: int, vocabulary: Vocabulary | None = None) -> None:
        self.order, self.unit = check_count("the order", order), "word"
        self.vocab = vocabulary if isinstance(vocabulary, Vocabulary) else Vocabulary(vocabulary)
        self.counts = NgramCounter()
        self._longest = 0  # The order of the n-grams that it was given, up to its own.
        self._lower: dict[int, Table] = {}

    @classmethod
    def train(
        cls,
        sentences: Iterable[Words],
        *,
        order: int = 3,
        smoothing: str | None = None,
        unit: str = "word",
        min_count: int = 1,
        report: Report = None,
        **settings: float,
    ) -> "LanguageModel":
        """Train on lists of words, or on strings if the `unit` is "character".

        The smoothing is modified Kneser-Ney unless another is named; `settings` are that one's.
        A word seen fewer than `min_count` times counts as the unknown word.
        """
        name = smoothing or cls.smoothing or "modified-kneser-ney"
        if name not in cls.smoothings:
            raise ArgumentError(
                f"there is no smoothing {name!r}", fix=choices(str(name), cls.smoothings)
            )
        kind = cls.smoothings[name]
        for setting in settings.keys() - kind._settings:
            fix = choices(setting, kind._settings) if kind._settings else None
            raise ArgumentError(f"{name} has no setting {setting!r}", fix=fix)
        model = kind(order=order, vocabulary=Vocabulary(None, min_count), **settings)
        model.unit = UNITS[_is_characters(unit)]
        model._count(check_sentences(sentences), order, None, report)
        sizes = model.sizes  # This makes the estimates, which `fit` puts off.
        if report:
            report(f"Estimated {sum(sizes):,} n-grams")
        return model

    def fit(self, text: Iterable[Iterable[Any]], vocabulary_text: Words | None = None) -> None:
        """Add the counts of `text`, which has the n-grams of each sentence.

        If the model has no vocabulary yet, it is that of `vocabulary_text`, or else of `text`.
        """
        if not self.smoothing:
            fix = "Train a new one with LanguageModel.train"
            raise ArgumentError("this model has no smoothing to fit", fix=fix)
        source = text.source if isinstance(text, Padded) and text.fresh else None
        twin = isinstance(vocabulary_text, Padded) and vocabulary_text.source is source
        if not self.vocab and vocabulary_text is not None and not twin:
            self.vocab.update(vocabulary_text)
        if source:
            self._count(source.sentences, source.order, source.order - 1, None)
        else:
            self._add_ngrams(given(check_sentences(text)))

    def _numbered(self, starts: int, ends: int) -> dict[str, int]:
        """The marks of the training text join a vocabulary that was made without them."""
        marks = {START_MARK: int(starts), END_MARK: int(ends)}
        self.vocab.update({mark: n for mark, n in marks.items() if n and mark not in self.vocab})
        known = self.counts.names if self._longest else [START_MARK, END_MARK, self.vocab.unk_label]
        return {word: i for i, word in enumerate(dict.fromkeys([*known, *iter(self.vocab)]))}

    def _count(
        self,
        sentences: Iterable[Words],
        order: int,
        marks: int | None,
        report: Report,
    ) -> None:
        """`marks` is how many a pipeline would put at each end."""
        seen = {START_MARK: START, END_MARK: END}
        coder = Coder(seen, self.unit == "character", marks != 0, True)
        codes = np.frombuffer(coder.encode(sentences, marks is not None), np.int32)
        counts = np.zeros(len(seen), np.int32)
        tally(codes, counts)
        if len(seen) == UNKNOWN:
            raise _nothing()
        if report:
            report(f"Read {counts[UNKNOWN:].sum():,} {self.unit}s in {counts[START]:,} sentences")
        counts[:UNKNOWN] *= 1 if marks is None else marks
        if not self.vocab:
            if marks is None and "<unk>" in seen and self.vocab.unk_label not in seen:
                self.vocab.unk_label = "<unk>"  # The corpus has its rare words replaced already.
            self.vocab.update({w: n for w, n in zip(seen, counts.tolist(), strict=True) if n})
        ids = self._numbered(counts[START], counts[END])
        codes = np.array([ids.get(word, UNKNOWN) for word in seen], np.int32)[codes]
        order = min(order, self.order)
        self._add(counted(codes, len(ids), order), ids, order)

    def _add_ngrams(self, raw: Given) -> None:
        if not raw.tables:
            raise _nothing()
        rows, weights = raw.tables[0]
        counts = np.bincount(rows[:, -1], weights, len(raw.names)).clip(1).astype(int)
        seen = dict(zip(raw.names, counts.tolist(), strict=True))
        if not self.vocab:
            self.vocab.update(seen)
        ids = self._numbered(seen.get(START_MARK, 0), seen.get(END_MARK, 0))
        order = min(raw.tables[-1][0].shape[1], self.order)
        piece = from_ngrams(raw, ids, order)
        if not piece[1][END:].any():
            raise _nothing()
        self._add(piece, ids, order)

    def _add(self, piece: Counted, ids: dict[str, int], order: int) -> None:
        self.counts.add(piece, ids)
        self._longest, self._lower = max(self._longest, order), {}
        vars(self).pop("_table", None)

    def _estimated(self, order: int) -> Table:
        if not self._longest:
            raise ArgumentError("the model has no counts yet", fix="Call fit first")
        trie, counts = self.counts.whole()
        trie = trie.cut(order)
        values = estimate(trie, counts, self._smoothing, order, END_MARK in self.vocab)
        return Table(self.counts.ids, trie, *values, self.unit == "character")

    @cached_property
    def _table(self) -> Table:  # type: ignore[override]
        return self._estimated(self._longest)

    def _table_after(self, words: int) -> Table:
        """Without interpolation, a short context asks for the model of a lower order."""
        if words + 1 >= self._longest or not (self._smoothing.gamma or self._smoothing.alpha):
            return self._table
        if words not in self._lower:
            self._lower[words] = self._estimated(words + 1)
        return self._lower[words]

    def context_counts(self, context: Words | None) -> FreqDist:
        found: FreqDist = self.counts[self.vocab.lookup(context or ())]
        return found

    @property
    def sizes(self) -> list[int]:
        """The number of n-grams of each length."""
        return np.diff(self._table.trie.bounds).tolist()

    def pruned(self, *, size: int | None = None, min_count: int = 1) -> "LanguageModel":
        """Return a model with every word, but fewer of the longer n-grams.

        Those seen fewer than `min_count` times go. Then, down to `size` n-grams in all, go those
        whose loss changes the model least.
        """
        table = self._table
        counts, types = self.counts.whole()[1] if self._longest else None, len(table.names)
        if min_count > 1 and counts is None:
            raise ArgumentError("this model has no counts", fix="Prune it by size")
        if size is not None and size < types:
            fix = "Raise the size, or train with a higher min_count"
            raise ArgumentError(f"the {types:,} words alone pass a size of {size:,}", fix=fix)
        worth = np.ones(len(table.trie.words)) if size is None else compaction.losses(table, counts)
        if counts is not None:
            worth[types:][counts[types:] < min_count] = -1
        kept = compaction.with_parts(table, worth) >= 0
        if size is not None:
            kept[np.argsort(-worth, kind="stable")[size:]] = False
        small = compaction.pruned(table, kept, not self._smoothing.alpha)
        return self._fixed(small, self.order, self.vocab, self._smoothing.alpha)

    @staticmethod
    def _fixed(table: Table, order: int, vocab: Vocabulary | None, alpha: float) -> "LanguageModel":
        if vocab is None:
            known = table.names if table.ends else table.names[UNKNOWN + 1 :]
            vocab = Vocabulary(dict.fromkeys(known, 1), 1, table.names[UNKNOWN])
        model = LanguageModel(order, vocab)
        model._table, model.unit = table, UNITS[table.characters]
        model._smoothing = Smoothing(alpha=alpha)
        return model

    def to_arpa(self, path: StrPath) -> None:
        """Write an ARPA file, compressed if the name ends in .gz, .xz or .bz2."""
        arpa.write(self._table, path)

    @classmethod
    def from_arpa(
        cls, path: StrPath, *, unit: str = "word", encoding: str | None = None
    ) -> "LanguageModel":
        table = arpa.read(path, _is_characters(unit), encoding)
        return cls._fixed(table, table.trie.depth, None, 0)

    def to_arrays(
        self, *, bits: int | None = None, prefix: str = ""
    ) -> tuple[dict[str, Any], dict[str, Numbers]]:
        """Return JSON data and arrays, whose names open with `prefix`, for another container."""
        table, vocab = self._table, self.vocab
        arrays = storage.to_arrays(table, bits)
        data = {"order": self.order, "unit": self.unit, "alpha": self._smoothing.alpha}
        data |= {"words": table.names, "bounds": table.trie.bounds}
        if self._longest and bits is None:
            arrays["counts"] = self.counts.whole()[1]
            settings = {name: getattr(self, name) for name in self._settings}
            data |= {"smoothing": self.smoothing, "settings": settings, "longest": self._longest}
            data |= {
                "seen": {w: int(n) for w, n in vocab.counts.items()},
                "cutoff": int(vocab.cutoff),
            }
        return data, {prefix + name: array for name, array in arrays.items()}

    @classmethod
    def from_arrays(
        cls, data: Mapping[str, Any], arrays: Mapping[str, Numbers], *, prefix: str = ""
    ) -> "LanguageModel":
        """The reverse of `to_arrays`. Call it inside `container.load`, which reports damage."""
        own = {
            name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)
        }
        alpha, characters = float(data["alpha"]), _is_characters(data["unit"])
        table = storage.from_arrays(own, data["words"], data["bounds"], characters, not alpha)
        if "counts" not in own:
            return cls._fixed(table, data["order"], None, alpha)
        counts = storage.column(own["counts"], np.int32, len(table.probabilities))
        if counts.min() < 0 or not table.trie.depth <= data["longest"] <= data["order"]:
            raise ValueError("its counts are out of range")
        vocab = Vocabulary(data["seen"], data["cutoff"], table.names[UNKNOWN])
        kind = cls.smoothings[data["smoothing"]]
        model = kind(order=data["order"], vocabulary=vocab, **data["settings"])
        model._add((table.trie, counts), table.ids, data["longest"])
        model._table, model.unit = table, data["unit"]
        return model

    def save(self, path: StrPath, *, bits: int | None = None) -> None:
        """Save it exactly, or without its counts and with each value rounded to `bits` bits."""
        container.save(path, KIND, VERSION, *self.to_arrays(bits=bits))

    @classmethod
    def load(cls, path: StrPath) -> "LanguageModel":
        with container.load(path, KIND, VERSION) as (data, arrays):
            return cls.from_arrays(data, arrays)

    def __repr__(self) -> str:
        fitted = self._longest or "_table" in vars(self)
        size = (
            f"{len(self._table.names):,} {self.unit}s, {sum(self.sizes):,} n-grams"
            if fitted
            else "not fitted"
        )
        return f"<{type(self).__name__} of order {self.order}: {size}>"


def _nothing() -> ArgumentError:
    fix = "Pass some sentences; a generator can be read only once"
    return ArgumentError("there are no words to train on", fix=fix)
