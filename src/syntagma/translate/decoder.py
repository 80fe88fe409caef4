"""The translations of one sentence: its options, the search, and the best paths through it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers, ranges
from syntagma.lm import LanguageModel
from syntagma.translate._kernels.decoding import Search
from syntagma.translate.phrases import COLUMNS, FLUENCY, TURNS, PhraseTable

FARTHEST_JUMP = 40  # With the longest phrase, this fits the 64 bits of a hypothesis.

_ARC = np.dtype(
    [("score", "f8"), ("bits", "f8")]
    + [(name, "i4") for name in "tail head option turn jump covered".split()]
)
_EMPTY, _FINISHED = 0, 1


class Weights(NamedTuple):
    """A translation's score is the sum of these, each times its feature. Logarithms are in bits.

    The plain noisy channel is `channel` and `lm` at 1, with a `jump` below 0 and the rest at 0.
    """

    direct: float = 0.6  # log P(target phrase | source phrase)
    channel: float = 0.5  # log P(source phrase | target phrase)
    direct_words: float = 0.5  # The same two, word by word.
    channel_words: float = 0.4
    rarity: float = -1.4  # 1 over the times that each pair was seen.
    turn: float = 0.5  # log P(straight on, a swap or a leap | phrase pair)
    phrases: float = -0.3
    words: float = 2.3
    jump: float = -0.6  # The source words that are passed over, forwards or back.
    lm: float = 1.0


class Lattice:
    """The hypotheses that entered a stack, as arcs. An arc translates one phrase by an option.

    A word that has no translation gets an option that is `copied`, with the number in `copies`.
    """

    def __init__(
        self,
        codes: Numbers,
        copies: Numbers,
        table: PhraseTable,
        lm: LanguageModel,
        weights: Weights,
        beam: int,
        reach: int,
    ) -> None:
        nodes = table.nodes(codes)
        firsts = table.starts[nodes.ravel()]
        counts = table.starts[nodes.ravel() + 1] - firsts
        entries, longest = ranges(firsts, counts), nodes.shape[1]
        (unknown,) = (counts[::longest] == 0).nonzero()
        spans = np.append(np.repeat(np.arange(nodes.size), counts), unknown * longest)
        known = table.words(entries)
        words = np.full((len(spans), known.shape[1]), -1, np.int32)
        words[: len(entries)], words[len(entries) :, 0] = known, copies[unknown]
        values = np.zeros((len(spans), COLUMNS))
        values[: len(entries)] = table.scores[entries]
        values[len(entries) :, TURNS:FLUENCY] = np.log2([0.7, 0.1, 0.2])
        values[len(entries) :, FLUENCY] = [lm.scorer.advance(-1, w)[0] for w in copies[unknown]]
        own = (values[:, :TURNS] * weights[:TURNS]).sum(axis=1) + weights.phrases
        own += weights.words * (words >= 0).sum(axis=1)
        turned = weights.turn * values[:, TURNS:FLUENCY]
        estimates = own + turned.max(axis=1) + weights.lm * values[:, FLUENCY]
        order = np.lexsort([-estimates, spans])
        scores = np.column_stack([estimates, own[:, None] + turned])[order]
        spans, self.words, self.values = spans[order], words[order], values[order]
        self.copied, self.starts = order >= len(entries), spans // longest
        self.ends = self.starts + spans % longest + 1
        bounds = spans.searchsorted(np.arange(nodes.size + 1))
        options = np.column_stack([bounds[:-1], bounds[1:]]).reshape(*nodes.shape, 2)
        scales = weights.lm, weights.jump
        search = Search(options, scores, self.words, lm.scorer.advance, scales, reach)
        arcs = np.frombuffer(search.run(lm.state(), beam), _ARC)
        self.arcs = arcs[np.lexsort([-arcs["score"], arcs["head"]])]

    def paths(self) -> Iterator[list[int]]:
        """Yield the arcs of each derivation, best first. Each leaves an earlier one at one node."""
        heads, tails, scores = self.arcs["head"], self.arcs["tail"], self.arcs["score"]
        firsts = heads.searchsorted(np.arange(heads[-1] + 2))
        waiting: list[tuple[float, int, list[int]]] = [(0.0, firsts.item(_FINISHED), [])]
        while waiting:
            loss, arc, path = heappop(waiting)
            while True:
                if arc + 1 < firsts.item(heads.item(arc) + 1):
                    heappush(
                        waiting, (loss + scores.item(arc) - scores.item(arc + 1), arc + 1, path)
                    )
                path = [arc, *path]
                if tails.item(arc) == _EMPTY:
                    break
                arc = firsts.item(tails.item(arc))
            yield path

    def features(self, arcs: Numbers | list[int]) -> Numbers:
        """Return what each arc adds to the features, in the order of `Weights`."""
        own = self.arcs[arcs]
        options, ones = own["option"], np.ones(len(own))
        turns, words = self.values[options, TURNS + own["turn"]], (self.words[options] >= 0).sum(1)
        columns = self.values[options, :TURNS], turns, ones, words, own["jump"], own["bits"]
        return np.column_stack(columns)
