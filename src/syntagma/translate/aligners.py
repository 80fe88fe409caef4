"""Word aligners, trained by expectation maximisation: IBM Models 1 and 2, and an HMM."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import Numbers, offsets_of, packed, unpacked
from syntagma.core.checks import check_count
from syntagma.core.errors import ModelError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.corpus.aligned import AlignedSent
from syntagma.translate._kernels.counting import normalise
from syntagma.translate.bitext import LONGEST, Bitext, aligned_sents

KIND, VERSION = "word aligner", 1
MIN_PROB = 1e-12

_NULL = 0.2  # The chance, in the HMM, that NULL makes the next word.
_EVEN = 0.2  # The share of the HMM's jumps that is spread over the usual widths.
_ENOUGH = 2000  # Words. With fewer, the HMM would sooner link a wrong word than jump back.


class Round(NamedTuple):
    round: int
    word: str
    source: str | None
    probability: float


class _Row(dict[Any, float]):
    def __missing__(self, source: Any) -> float:
        return MIN_PROB


class TranslationTable(Mapping[Any, _Row]):
    """`table[t][s]` is the probability of `t` given `s`. `None` is NULL."""

    def __init__(
        self, words: list[Any], mots: list[Any], starts: Numbers, sources: Numbers, values: Numbers
    ) -> None:
        self.ids, self.mots = {word: i for i, word in enumerate(words)}, mots
        self.starts, self.sources, self.probabilities = starts, sources, values
        self._rows: dict[Any, _Row] = {}

    def __getitem__(self, word: Any) -> _Row:
        if word not in self.ids:
            return _Row()
        if word not in self._rows:
            own = slice(*self.starts[self.ids[word] : self.ids[word] + 2])
            sources = map(self.mots.__getitem__, self.sources[own].tolist())
            self._rows[word] = _Row(zip(sources, self.probabilities[own].tolist(), strict=True))
        return self._rows[word]

    def __contains__(self, word: object) -> bool:
        return word in self.ids

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<TranslationTable of {len(self.sources):,} pairs of words>"


def _counted(probabilities: Numbers) -> Numbers:
    """Kernels keep each count beside its probability, so that one read fetches both."""
    table = np.zeros((len(probabilities), 2))
    table[:, 0] = probabilities
    return table


class IBMModel1:
    """Learns the probability of each of the `words` given each of the `mots`, and aligns them.

    As in NLTK, a word that a sentence repeats counts once there, unless `count_repeats` is set.

    >>> corpus = [AlignedSent(["das", "haus"], ["the", "house"]), AlignedSent(["das"], ["the"])]
    >>> round(IBMModel1(corpus, 5).translation_table["haus"]["house"], 2), str(corpus[0].alignment)
    (0.89, '0-0 1-1')
    """

    MIN_PROB: ClassVar[float] = MIN_PROB
    translation_table: TranslationTable
    _own: dict[str, Numbers]  # What the model knows of positions.

    def __init__(
        self,
        sentence_aligned_corpus: Iterable[Any],
        iterations: int = 5,
        *,
        count_repeats: bool = False,
    ) -> None:
        for _ in self._rounds(sentence_aligned_corpus, iterations, count_repeats):
            pass

    def _rounds(self, corpus: Iterable[Any], iterations: int, repeats: bool) -> Iterator[None]:
        rounds, self._own = check_count("iterations", iterations, 0), {}
        bitext = Bitext(aligned_sents(corpus))
        table = np.zeros((len(bitext.sources), 2))
        table[:, 0] = 1 / len(bitext.words.ids)
        known = [*bitext.words.ids], [*bitext.mots.ids], bitext.starts, bitext.sources
        self.translation_table = TranslationTable(*known, table[:, 0])
        yield
        for _ in self._expectations(bitext, table, rounds, repeats):
            normalise(table, bitext.sources, len(bitext.mots.ids), MIN_PROB)
            yield
        self._align(bitext, table)

    def _expectations(
        self, bitext: Bitext, table: Numbers, rounds: int, repeats: bool
    ) -> Iterator[None]:
        for _ in range(rounds):
            bitext.grid.expect(table, repeats)
            yield

    def _align(self, bitext: Bitext, table: Numbers) -> None:
        links = np.empty_like(bitext.words.codes)
        self._link(bitext, table, links)
        bitext.set_links(links)

    def _link(self, bitext: Bitext, table: Numbers, links: Numbers) -> None:
        bitext.grid.best(table, links)

    @classmethod
    def steps(
        cls,
        sentence_aligned_corpus: Iterable[Any],
        iterations: int = 5,
        *,
        count_repeats: bool | None = None,
    ) -> Rows[Round]:
        """Return the whole table at the start, and after each round of training."""
        model, rows = cls.__new__(cls), []
        repeats = issubclass(cls, HMMAligner) if count_repeats is None else count_repeats
        for number, _ in enumerate(model._rounds(sentence_aligned_corpus, iterations, repeats)):
            table = model.translation_table
            rows += [Round(number, t, s, p) for t in table for s, p in table[t].items()]
            table._rows.clear()
        return Rows(Round._fields, rows)

    @property
    def src_vocab(self) -> set[Any]:
        return set(self.translation_table.mots)

    @property
    def trg_vocab(self) -> set[Any]:
        return set(self.translation_table)

    def align_all(self, parallel_corpus: Iterable[Any]) -> list[AlignedSent]:
        """Set the alignment of each sentence, which need not be one of the training corpus."""
        sentences = aligned_sents(parallel_corpus)
        if any(each.words for each in sentences):
            bitext, values = Bitext(sentences), list[float]()
            mots, starts = [*bitext.mots.ids], bitext.starts
            for word, start, end in zip(bitext.words.ids, starts, starts[1:], strict=False):
                row = self.translation_table[word] or {None: 1.0}  # A new word has no link.
                values += [row.get(mots[i], MIN_PROB) for i in bitext.sources[start:end].tolist()]
            self._align(bitext, _counted(np.array(values)))
        return sentences

    def align(self, sentence_pair: Any) -> AlignedSent:
        return self.align_all([sentence_pair])[0]

    def save(self, path: StrPath) -> None:
        table = self.translation_table
        data = {"model": type(self).__name__, "words": [*table], "mots": table.mots}
        arrays = {name: getattr(table, name) for name in ("starts", "sources", "probabilities")}
        container.save(path, KIND, VERSION, data, arrays | self._own)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, VERSION) as (data, arrays):
            if data["model"] != cls.__name__:
                raise ModelError(f"this is a saved {data['model']}, not {cls.__name__}", at=path)
            model, own = cls.__new__(cls), dict(arrays)
            starts, sources, values = (own.pop(x) for x in ("starts", "sources", "probabilities"))
            whole = len(starts) == len(data["words"]) + 1 and len(values) == len(sources)
            if not (whole and 0 <= sources.min() <= sources.max() < len(data["mots"])):
                raise ValueError("its table does not fit")
            table = TranslationTable(data["words"], data["mots"], starts, sources, values)
            model.translation_table, model._own = table, own
            model._check()
            return model

    def _check(self) -> None:
        """Raise `ValueError` if a kernel could not trust what was loaded."""

    def __repr__(self) -> str:
        table = self.translation_table
        return f"<{type(self).__name__}: {len(table):,} words from {len(table.mots) - 1:,}>"


class _Indexed:
    """Gathers the indexes of `table[i][j][l][m]`."""

    def __init__(self, model: "IBMModel2", *indexes: int) -> None:
        self._model, self._indexes = model, indexes

    def __getitem__(self, index: int) -> Any:
        indexes = (*self._indexes, index)
        return (
            self._model._place(*indexes) if len(indexes) == 4 else _Indexed(self._model, *indexes)
        )

    __iter__ = None


class IBMModel2(IBMModel1):
    """Adds the probability of each position, after twice as many rounds of Model 1.

    `alignment_table[i][j][l][m]` is that of source `i` (0 is NULL) for word `j` (from 1), where
    there are `l` sources and `m` words.
    """

    def _expectations(
        self, bitext: Bitext, table: Numbers, rounds: int, repeats: bool
    ) -> Iterator[None]:
        yield from super()._expectations(bitext, table, 2 * rounds, repeats)
        shapes, blocks, widths = self._layout(bitext)
        places = _counted(np.repeat(1 / widths, widths))
        groups = np.repeat(np.arange(len(widths), dtype=np.int32), widths)
        self._own = {"shapes": shapes, "places": places[:, 0]}
        links = np.empty_like(bitext.words.codes)
        for _ in range(rounds):
            bitext.grid.expect_places(table, places, blocks, repeats, links)
            normalise(places, groups, len(widths), MIN_PROB)
            yield

    @staticmethod
    def _layout(bitext: Bitext) -> tuple[Numbers, Numbers, Numbers]:
        """Return the pairs of lengths, where each sentence's block starts, and each row's width."""
        shapes, which = np.unique(
            packed(bitext.mots.sizes, bitext.words.sizes), return_inverse=True
        )
        widths, heights = unpacked(shapes)
        return (
            shapes,
            offsets_of(widths * heights)[which],
            np.repeat(widths, heights),
        )

    @cached_property
    def _blocks(self) -> dict[int, Numbers]:
        widths, heights = unpacked(shapes := self._own["shapes"])
        blocks = np.split(self._own["places"], (widths * heights).cumsum()[:-1])
        return dict(zip(shapes.tolist(), blocks, strict=True))

    def _place(self, i: int, j: int, sources: int, words: int) -> float:
        if not (0 <= i <= sources and 1 <= j <= words):
            return MIN_PROB
        block = self._blocks.get((sources + 1) << 32 | words)
        return 1 / (sources + 1) if block is None else float(block[(j - 1) * (sources + 1) + i])

    @property
    def alignment_table(self) -> _Indexed:
        return _Indexed(self)

    def _link(self, bitext: Bitext, table: Numbers, links: Numbers) -> None:
        shapes, blocks, _ = self._layout(bitext)
        sizes = np.multiply(*unpacked(shapes)).tolist()
        parts = [
            self._blocks.get(x, np.ones(n)) for x, n in zip(shapes.tolist(), sizes, strict=True)
        ]
        bitext.grid.expect_places(table, _counted(np.concatenate(parts)), blocks, True, links)

    def _check(self) -> None:
        widths, heights = unpacked(self._own["shapes"])
        if widths.min() < 1 or self._own["places"].shape != (widths @ heights,):
            raise ValueError("its positions do not fit")


class HMMAligner(IBMModel1):
    """Each word's source depends on the last word's, by the width of the jump (Vogel, Ney and
    Tillmann). It starts from as many rounds of Model 1, and links by the highest posterior.
    On under 2,000 words, whose table is still vague, the jumps count for less.
    """

    def __init__(self, sentence_aligned_corpus: Iterable[Any], iterations: int = 5) -> None:
        super().__init__(sentence_aligned_corpus, iterations, count_repeats=True)

    @classmethod
    def train(cls, corpus: Iterable[Any], *, iterations: int = 5) -> Self:
        return cls(corpus, iterations)

    def _expectations(
        self, bitext: Bitext, table: Numbers, rounds: int, repeats: bool
    ) -> Iterator[None]:
        yield from super()._expectations(bitext, table, rounds, repeats)
        usual = 1 / (1 + abs(np.arange(-LONGEST, LONGEST + 1) - 1)) ** 2
        links = np.empty_like(bitext.words.codes)
        power = min(max(len(links) / _ENOUGH, 0.25), 1)  # Below 1, it flattens the jumps.
        jumps = _counted(usual**power / (usual**power).sum())
        self._own = {"jumps": jumps[:, 0]}
        for _ in range(rounds):
            bitext.grid.forward_backward(table, jumps, _NULL, links)
            counts = jumps.prod(axis=1) + MIN_PROB * usual
            weights = ((1 - _EVEN) * counts / counts.sum() + _EVEN * usual / usual.sum()) ** power
            jumps[:] = _counted(weights / weights.sum())
            yield

    def jump(self, width: int) -> float:
        """Return the weight of moving on by `width` sources, or back if it is negative."""
        return float(self._own["jumps"][LONGEST + width]) if abs(width) <= LONGEST else 0.0

    def _link(self, bitext: Bitext, table: Numbers, links: Numbers) -> None:
        bitext.grid.forward_backward(table, _counted(self._own["jumps"]), _NULL, links)

    def _check(self) -> None:
        if self._own["jumps"].shape != (2 * LONGEST + 1,):
            raise ValueError("its jumps do not fit")
