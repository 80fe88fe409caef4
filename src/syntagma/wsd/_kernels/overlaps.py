# cython: boundscheck=True
"""The words that a context shares with the glosses of each sense."""

from typing import Any

import cython

WINDOW = 30  # Words on each side, within the sentence.

# The weight of a sense's own gloss and of a related one, and the distance at which a word's weight
# is halved. They were chosen on documents of SemCor.
_OWN = cython.declare(cython.float, 0.3)
_RELATED = cython.declare(cython.float, 0.1)
_HALFWAY = cython.declare(cython.float, 6)


@cython.final
@cython.cclass
class Overlaps:
    word_starts: cython.const[cython.int][::1]
    words: cython.const[cython.int][::1]
    related_starts: cython.const[cython.int][::1]
    related: cython.const[cython.int][::1]
    rarity: cython.const[cython.float][::1]
    owners: cython.const[cython.int][::1]
    places: cython.uchar[::1]  # Of each entry in the window, from 1. The GIL guards it.

    def __init__(self, arrays: Any, owners: Any) -> None:
        self.word_starts, self.words = arrays["words.starts"], arrays["words"]
        self.related_starts, self.related = arrays["related.starts"], arrays["related"]
        self.rarity, self.owners = arrays["rarity"], owners
        self.places = bytearray(len(self.rarity))

    def fill(
        self,
        entries: cython.const[cython.int][::1],
        sentences: cython.const[cython.int][::1],
        targets: list[Any],
        out: cython.float[:, ::1],
    ) -> None:
        """Give each sense of each target a row, of what each word in its window adds to it."""
        head: cython.int
        word: cython.int
        sense: cython.int
        window: cython.int = WINDOW
        row: cython.Py_ssize_t = 0
        for head, own, senses in targets:
            first, stop = max(0, head - window), min(entries.shape[0], head + window + 1)
            for word in range(first, stop):
                if entries[word] >= 0 and sentences[word] == sentences[head]:
                    other = self.places[entries[word]] - 1 - window
                    if other < -window or abs(word - head) < abs(other):
                        self.places[entries[word]] = word - head + window + 1
            for word in own:
                if entries[word] >= 0:
                    self.places[entries[word]] = 0
            for sense in senses:
                synset = self.owners[sense]
                for link in range(self.related_starts[synset], self.related_starts[synset + 1]):
                    self.weigh(self.related[link], _RELATED, out, row)
                self.weigh(synset, _OWN, out, row)
                row += 1
            for word in range(first, stop):
                if entries[word] >= 0:
                    self.places[entries[word]] = 0

    @cython.cfunc
    @cython.exceptval(-1)
    def weigh(
        self,
        synset: cython.int,
        weight: cython.float,
        out: cython.float[:, ::1],
        row: cython.Py_ssize_t,
    ) -> cython.int:
        i: cython.int
        for i in range(self.word_starts[synset], self.word_starts[synset + 1]):
            place: cython.int = self.places[self.words[i]] - 1
            if place >= 0:
                nearness = _HALFWAY / (_HALFWAY + abs(place - out.shape[1] // 2))
                out[row, place] = weight * nearness * self.rarity[self.words[i]]
        return 0
