"""Finding expressions in an analysed document."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from syntagma.core.errors import ArgumentTypeError
from syntagma.doc import Doc, Token
from syntagma.mwe.lexicon import Entry, Lexicon, english, folded

LONGEST_GAP = 6  # Words.

Candidate = tuple[tuple[int, ...], Entry]


class Expression(NamedTuple):
    lemma: str  # Such as `look_up`.
    type: str
    idiomaticity: str | None
    tokens: list[Token]

    @property
    def has_gap(self) -> bool:
        return self.tokens[-1].index - self.tokens[0].index >= len(self.tokens)


def find(doc: Doc, lexicon: Lexicon | None = None) -> list[Expression]:
    """Return expressions that share no word, in order. Longer ones win.

    With no `lexicon`, this uses the English one, and adds names and any other verb with a particle.
    An expression that starts with a verb may have gaps, if its words are joined in the tree.
    """
    if not isinstance(doc, Doc):
        raise ArgumentTypeError("expected a Doc", fix="Call analyze on the text first")
    for column, layer in (("lemma", "lemmas"), ("upos", "tags"), ("head", "dependencies")):
        doc.columns.require(column, layer)
    if not doc:
        return []
    words = _Words(doc)
    candidates = [
        candidate
        for start, stop in doc.columns.sentence_bounds()
        for candidate in words.listed(english() if lexicon is None else lexicon, start, stop)
    ]
    if lexicon is None:
        candidates = [*words.names(), *candidates, *words.particles()]
    taken: set[int] = set()
    chosen = []
    for places, entry in sorted(
        candidates, key=lambda each: (-len(each[0]), each[0][-1] - each[0][0])
    ):
        if taken.isdisjoint(places):
            taken.update(places)
            chosen.append((places, entry))
    return [
        Expression("_".join(entry.words), entry.type, entry.idiomaticity, [doc[i] for i in places])
        for places, entry in sorted(chosen)
    ]


class _Words:
    def __init__(self, doc: Doc) -> None:
        self._columns = columns = doc.columns
        self._forms, self._lemmas = columns.words.forms.strings(), columns.strings("lemma")
        self._tags, self._relations = columns.strings("upos"), columns.strings("deprel")
        self._heads = columns.numbers["head"].tolist()
        pairs = zip(map(folded, self._forms), map(folded, self._lemmas), strict=True)
        self._keys = [pair[:1] if pair[0] == pair[1] else pair for pair in pairs]

    def listed(self, lexicon: Lexicon, start: int, stop: int) -> Iterator[Candidate]:
        for first in range(start, stop - 1):
            gap = LONGEST_GAP if self._tags[first] == "VERB" else 0
            for group in filter(None, map(lexicon.starting, self._keys[first])):
                following = self._keys[first + 1 : min(stop, first + 2 + gap)]
                seconds = {key: group[key] for keys in following for key in keys if key in group}
                for entries in seconds.values():
                    for entry in entries.values():
                        apart = 0 if entry.type == "nominal" else gap
                        places = self._placed(entry, first, stop, apart)
                        if places and self._fits(entry, places):
                            yield places, entry

    def _placed(self, entry: Entry, first: int, stop: int, gap: int) -> tuple[int, ...] | None:
        places = [first]
        for word in entry.words[1:]:
            near = range(places[-1] + 1, min(stop, places[-1] + 2 + gap))
            if (place := next((i for i in near if word in self._keys[i]), None)) is None:
                return None
            places.append(place)
        return tuple(places)

    def _fits(self, entry: Entry, places: tuple[int, ...]) -> bool:
        first, last, heads = places[0], places[-1], self._heads
        outside = [place for place in places if heads[place] not in places]
        if entry.type == "nominal":
            return len(outside) == 1 and self._tags[outside[0]] not in ("VERB", "AUX", "ADP")
        if entry.type in ("verb-particle", "light verb"):  # Not so in `looked up the chimney`.
            return self._tags[first] == "VERB" and len(outside) == 1
        if last - first < len(places):
            return True
        # A last preposition hangs from its own object.
        has_object = self._tags[last] in ("ADP", "SCONJ", "PART") and heads[last] >= 0
        hangs = has_object and heads[heads[last]] in places
        return len(outside) == 1 or (outside == [first, last] and hangs)

    def particles(self) -> Iterator[Candidate]:
        for place, (relation, head) in enumerate(zip(self._relations, self._heads, strict=True)):
            if relation == "compound:prt" and 0 <= head < place:
                yield (
                    (head, place),
                    Entry((self._keys[head][-1], self._keys[place][0]), "verb-particle"),
                )

    def names(self) -> Iterator[Candidate]:
        found = self._columns.entities(0, len(self._forms))
        spans = [(i, j) for i, j, label in found if label in ("PERSON", "ORG", "LOC")]
        for start, stop in self._columns.sentence_bounds():
            for is_name, group in groupby(range(start, stop), lambda i: self._tags[i] == "PROPN"):
                run = list(group)
                if is_name and sum(self._heads[i] not in run for i in run) == 1:
                    spans.append((run[0], run[-1] + 1))
        for start, stop in spans:
            if stop - start > 1:
                yield tuple(range(start, stop)), Entry(tuple(self._forms[start:stop]), "nominal")
