# cython: boundscheck=True
"""The words that a context shares with the glosses of each sense."""

from typing import Any

import cython

WINDOW = 30  # Words on each side, within the sentence.
_WINDOW = cython.declare(cython.int, WINDOW)

# The weight of a sense's own gloss and of a related one, and the distance at which a word's weight
# is halved. They were chosen on documents of SemCor.
_OWN = cython.declare(cython.float, 0.3)
_RELATED = cython.declare(cython.float, 0.1)
_HALFWAY = cython.declare(cython.float, 6)


@cython.final
@cython.cclass
class Text:
    """Each word's entry, or -1, and the number of its sentence."""

    entries = cython.declare(list, visibility="readonly")
    sentences: list[int]

    def __init__(self, entries: list[int], sentences: list[int]) -> None:
        self.entries, self.sentences = entries, sentences


@cython.final
@cython.cclass
class Overlaps:
    word_starts: cython.const[cython.int][::1]
    words: cython.const[cython.int][::1]
    related_starts: cython.const[cython.int][::1]
    related: cython.const[cython.int][::1]
    rarity: cython.const[cython.float][::1]
    owners: cython.const[cython.int][::1]
    places: cython.uchar[::1]  # Of each entry in the window, from 1. The GIL guards it,
    shares: cython.float[61]  # and what each word of the window adds to a sense.

    def __init__(self, arrays: Any, owners: Any) -> None:
        self.word_starts, self.words = arrays["words.starts"], arrays["words"]
        self.related_starts, self.related = arrays["related.starts"], arrays["related"]
        self.rarity, self.owners = arrays["rarity"], owners
        self.places = bytearray(len(self.rarity))

    def totals(self, text: Text, targets: Any, rows: list[Any] | None = None) -> list[float]:
        """Return the overlap of each sense of each target. `rows` gets each one's `shares`."""
        head: cython.int
        word: cython.int
        entry: cython.int
        sense: cython.int
        totals = []
        for head, own, senses in targets:
            first, stop = max(0, head - _WINDOW), min(len(text.entries), head + _WINDOW + 1)
            sentence = text.sentences[head]
            for word in range(first, stop):
                entry = text.entries[word]
                if entry >= 0 and text.sentences[word] == sentence:
                    other = self.places[entry] - 1 - _WINDOW
                    if other < -_WINDOW or abs(word - head) < abs(other):
                        self.places[entry] = word - head + _WINDOW + 1
            for word in own:
                self.forget(text.entries[word])
            for sense in senses:
                totals.append(self.total(self.owners[sense]))
                if rows is not None:
                    rows.append(self.shares)
            for word in range(first, stop):
                self.forget(text.entries[word])
        return totals

    @cython.cfunc
    def forget(self, entry: cython.int) -> cython.int:
        if entry >= 0:
            self.places[entry] = 0
        return 0

    @cython.cfunc
    def total(self, synset: cython.int) -> cython.double:
        i: cython.int
        for i in range(2 * _WINDOW + 1):
            self.shares[i] = 0
        for i in range(self.related_starts[synset], self.related_starts[synset + 1]):
            self.weigh(self.related[i], _RELATED)
        self.weigh(synset, _OWN)
        total: cython.double = 0
        for i in range(2 * _WINDOW + 1):
            total += self.shares[i]
        return total

    @cython.cfunc
    @cython.exceptval(-1)
    def weigh(self, synset: cython.int, weight: cython.float) -> cython.int:
        i: cython.int
        for i in range(self.word_starts[synset], self.word_starts[synset + 1]):
            place: cython.int = self.places[self.words[i]] - 1
            if place >= 0:
                nearness = _HALFWAY / (_HALFWAY + abs(place - _WINDOW))
                self.shares[place] = weight * nearness * self.rarity[self.words[i]]
        return 0
