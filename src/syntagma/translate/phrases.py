"""Phrase pairs: finding them in aligned sentences, and the table of their scores."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of, packed, unpacked
from syntagma.core.checks import check_count, check_text
from syntagma.corpus.aligned import AlignedSent
from syntagma.lm import LanguageModel
from syntagma.lm.trie import UNKNOWN
from syntagma.translate._kernels.counting import phrase_spans
from syntagma.translate.bitext import Side

LONGEST_PHRASE = 20
# The columns of a table's scores. All but `rarity`, which is 1 over the count, are in bits.
DIRECT, CHANNEL, DIRECT_WORDS, CHANNEL_WORDS, RARITY, TURNS = range(6)
FLUENCY, COLUMNS = TURNS + 3, TURNS + 4

_MOST_TRANSLATIONS = 25  # Of one phrase.


class _Linked(NamedTuple):
    """A corpus, and its links as places in the two sides."""

    source: Side
    target: Side
    i: Numbers
    j: Numbers

    @classmethod
    def of(cls, sentences: Sequence[AlignedSent]) -> Self:
        source, target = Side.of([s.words for s in sentences]), Side.of([s.mots for s in sentences])
        links = [each.alignment.links() for each in sentences]
        i, j = np.array([link for own in links for link in own], np.int64).reshape(-1, 2).T
        owners = np.repeat(np.arange(len(links)), [*map(len, links)])
        return cls(source, target, i + source.starts[owners], j + target.starts[owners])

    def inverted(self) -> "_Linked":
        return _Linked(self.target, self.source, self.j, self.i)

    def reach(self) -> Numbers:
        rows = np.full((len(self.source.codes), 3), -1, np.int32)
        rows[:, 0], rows[:, 2] = len(self.target.codes), self.source.sentence_numbers()
        np.minimum.at(rows[:, 0], self.i, self.j.astype(np.int32))
        np.maximum.at(rows[:, 1], self.i, self.j.astype(np.int32))
        return rows

    def spans(self, longest: int) -> Numbers:
        found = phrase_spans(self.reach(), self.inverted().reach(), longest)
        return np.frombuffer(found, np.int32).reshape(-1, 4)

    def lexical_weights(self, start: Numbers, end: Numbers) -> Numbers:
        """Return the bits of some target phrases, word by word, given the words linked to them."""
        sources, targets = self.source.codes, self.target.codes
        degrees = np.bincount(self.j, minlength=len(targets))
        loose, totals = targets[degrees == 0], np.bincount(sources)
        _, pair, counts = np.unique(
            packed(sources[self.i], targets[self.j]), return_inverse=True, return_counts=True
        )
        totals += np.bincount(sources[self.i], minlength=len(totals))
        totals -= np.bincount(sources[np.unique(self.i)], minlength=len(totals))
        each = np.bincount(self.j, counts[pair] / totals[sources[self.i]], len(targets))
        each = each / degrees.clip(1)
        each[degrees == 0] = np.bincount(loose)[loose] / max(len(loose), 1)
        sums = offsets_of(np.log2(each), float)
        return sums[end] - sums[start]

    def turns(self, spans: Numbers) -> Numbers:
        """Say if the last target word's source is just before (0), just after (1) or elsewhere."""
        links, (start, end, left, _) = packed(self.i, self.j), spans.T
        sentence = self.source.sentence_numbers()[start]
        opens = left == self.target.starts[sentence]
        before, after = (np.isin(packed(i, left - 1), links) for i in (start - 1, end))
        straight = np.where(opens, start == self.source.starts[sentence], before)
        return np.where(straight, 0, np.where(after & ~opens, 1, 2))


def phrase_extraction(
    srctext: str, trgtext: str, alignment: Iterable[Any], max_phrase_length: int = 0
) -> set[tuple[tuple[int, int], tuple[int, int], str, str]]:
    """Return the spans and words of the phrase pairs that no link leaves. 0 is no limit.

    >>> sorted(pair[2:] for pair in phrase_extraction("la casa", "the house", "0-0 1-1"))
    [('casa', 'house'), ('la', 'the'), ('la casa', 'the house')]
    """
    words, mots = check_text(srctext).split(), check_text(trgtext).split()
    size = len(words) + len(mots)
    longest = min(check_count("max_phrase_length", max_phrase_length, 0) or size, size)
    return {
        ((a, b), (c, d), " ".join(words[a:b]), " ".join(mots[c:d]))
        for a, b, c, d in _Linked.of([AlignedSent(words, mots, alignment)]).spans(longest).tolist()
    }


def _numbered(codes: Numbers, start: Numbers, end: Numbers) -> tuple[Numbers, Numbers]:
    """Return a trie of some phrases, and the node of each.

    Node `n`, from 1, has the `n`th key: its parent's node and its last word. The keys are sorted.
    """
    sizes, levels = end - start, list[Numbers]()
    needed, nodes = np.zeros(len(codes), sizes.dtype), np.zeros(len(codes), np.int64)
    np.maximum.at(needed, start, sizes)
    found = np.empty(len(start), np.int64)
    for size in range(1, sizes.max(initial=1) + 1):
        (places,) = (needed >= size).nonzero()
        keys, which = np.unique(
            packed(nodes[places], codes[places + size - 1]), return_inverse=True
        )
        nodes[places] = which + 1 + sum(map(len, levels))
        found[sizes == size] = nodes[start[sizes == size]]
        levels.append(keys)
    return np.concatenate(levels), found


def _fluency(keys: Numbers, words: Numbers, lm: LanguageModel) -> Numbers:
    """Return the bits of each node of a trie, with no context."""
    parents, lasts = unpacked(keys)
    bits, states, advance = [0.0], [-1], lm.scorer.advance
    for parent, word in zip(parents.tolist(), words[lasts].tolist(), strict=True):
        more, state = advance(states[parent], word)
        bits.append(bits[parent] + more)
        states.append(state)
    return np.array(bits)


class PhraseTable(NamedTuple):
    """Source phrases are nodes of the trie in `keys`, and a node's entries are a range.

    An entry's translation is `sizes` words of `text`, from `places`.
    """

    keys: Numbers
    starts: Numbers
    text: Numbers  # The target side of the corpus, as the language model numbers it.
    places: Numbers
    sizes: Numbers
    scores: Numbers

    @classmethod
    def of(
        cls, sentences: Sequence[AlignedSent], lm: LanguageModel, longest: int
    ) -> tuple[Self, list[str]]:
        """Return the table of some aligned sentences, and its source words."""
        corpus = _Linked.of(sentences)
        source, target, i, j = corpus
        spans = corpus.spans(longest)
        # A word that is never a phrase by itself still has the words that it was linked to.
        alone = np.isin(source.codes[i], source.codes[spans[spans[:, 1] - spans[:, 0] == 1, 0]])
        spans = np.concatenate([spans, np.column_stack([i, i + 1, j, j + 1])[~alone]])
        start, end, left, right = spans.T
        keys, sources = _numbered(source.codes, start, end)
        target_keys, targets = _numbered(target.codes, left, right)
        pairs, first, pair, counts = np.unique(
            packed(sources, targets), return_index=True, return_inverse=True, return_counts=True
        )
        own_source, own_target = unpacked(pairs)
        words = np.array([lm.scorer.ids.get(word, UNKNOWN) for word in target.ids], np.int32)
        scores = np.empty((len(pairs), COLUMNS), np.float32)
        scores[:, DIRECT] = np.log2(counts / np.bincount(sources)[own_source])
        scores[:, CHANNEL] = np.log2(counts / np.bincount(targets)[own_target])
        scores[:, DIRECT_WORDS] = np.bincount(pair, corpus.lexical_weights(left, right)) / counts
        backward = corpus.inverted().lexical_weights(start, end)
        scores[:, CHANNEL_WORDS] = np.bincount(pair, backward) / counts
        scores[:, RARITY] = 1 / counts
        turns = np.bincount(3 * pair + corpus.turns(spans), minlength=3 * len(pairs)).reshape(-1, 3)
        usual = (turns.sum(axis=0) + 1) / (turns.sum() + 3)
        scores[:, TURNS:FLUENCY] = np.log2((turns + usual) / (counts[:, None] + 1))
        scores[:, FLUENCY] = _fluency(target_keys, words, lm)[own_target]
        order = np.lexsort([-scores[:, :RARITY] @ [3, 1, 1, 1], own_source])
        kept = order[
            np.arange(len(order)) - own_source.searchsorted(own_source) < _MOST_TRANSLATIONS
        ]
        starts = own_source[kept].searchsorted(np.arange(len(keys) + 2)).astype(np.int32)
        places, sizes = left[first[kept]].astype(np.int32), (right - left)[first[kept]]
        entries = places, sizes.astype(np.uint8), scores[kept].astype(np.float16)
        return cls(keys, starts, words[target.codes], *entries), list(source.ids)

    def nodes(self, codes: Numbers) -> Numbers:
        """Return the node of the phrase of each length from each word, or 0 if there is none."""
        found = np.zeros((len(codes), LONGEST_PHRASE), np.int64)
        (places,), parents, size = (codes >= 0).nonzero(), np.zeros(len(codes), np.int64), 0
        while len(places) and len(self.keys) and size < LONGEST_PHRASE:
            wanted = packed(parents[places], codes[places + size])
            at = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
            places, at = places[known := self.keys[at] == wanted], at[known]
            found[places, size] = parents[places] = at + 1
            size += 1
            places = places[places + size < len(codes)]
        return found[:, : max(size, 1)]

    def words(self, entries: Numbers) -> Numbers:
        """Return the translation of each entry, padded with -1."""
        sizes, columns = self.sizes[entries, None], np.arange(self.sizes[entries].max(initial=1))
        found = self.text.take(self.places[entries, None] + columns, mode="clip")
        return np.where(columns < sizes, found, -1).astype(np.int32)

    @classmethod
    def checked(cls, arrays: Mapping[str, Numbers], types: int) -> Self:
        """Raise `ValueError` for any index that the decoder could not trust."""
        self = cls(*(arrays[name] for name in cls._fields))
        keys, starts, text, places, sizes, scores = self
        if not (
            all(each.ndim == 1 and each.dtype.kind in "iu" for each in self[:-1])
            and len(starts) == len(keys) + 2
            and starts[0] == starts[1] == 0
            and starts[-1] == len(places) == len(sizes)
            and (starts[1:] >= starts[:-1]).all()
            and 0 <= text.min() <= text.max() < types
            and scores.shape == (len(places), COLUMNS)
            and np.isfinite(scores).all()
        ):
            raise ValueError("its phrases do not fit")
        return self
