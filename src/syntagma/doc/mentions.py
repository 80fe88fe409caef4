"""Coreference as a column, much as in CoNLL-2012.

`(3` opens a mention of chain 3, `3)` closes it, and `(3)` does both. CorefUD's `Entity=`, which
GUM has, is read in the same way.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from syntagma.core.errors import FormatError
from syntagma.core.strings import Labels, StringTable
from syntagma.doc.columns import Columns

Mention = tuple[int, int, int]  # The first word, the word after the last, and the chain.

_BRACKET = re.compile(r"\(([^-()]+)[^()]*(\))?|([^()]+)\)")
_COREFUD = re.compile(r"(?:^|\|)Entity=([^|]*[()][^|]*)")
_PRONOUN = 2
_VAGUENESS: dict[str | None, int] = {"PROPN": 0, "PRON": _PRONOUN, "DET": _PRONOUN}
_NUMBER = re.compile(r"[0-9]{1,9}")


def kept_apart(column: Labels, firsts: Sequence[int]) -> Labels:
    """Renumber the chains of the documents that begin at `firsts`, each after those before."""
    bits, highest = column.strings(), 0
    for start, stop in pairwise([0, *firsts, len(bits)]):
        numbers = {
            number: int(number) + highest for number in _NUMBER.findall(" ".join(bits[start:stop]))
        }
        for word in range(start, stop) if highest else ():
            if bits[word]:
                bits[word] = _NUMBER.sub(lambda x, new=numbers: str(new[x[0]]), bits[word])  # type: ignore[misc]
        highest = max(numbers.values(), default=highest)
    return Labels.of(bits)


def mentions_of(columns: Columns, *, singletons: bool = False) -> list[Mention]:
    """Return the mentions in order, the longer first. Only CorefUD has `singletons`."""
    columns.require("coref", "coref")
    if "coref" in columns.labels or not columns.remarks or "misc" not in columns.labels:
        found = list(_spans(columns, columns.labels.get("coref")))
        if not all(_NUMBER.fullmatch(name) for _, _, name in found):
            raise _damaged(columns, 0)
        mentions = [(first, stop, int(name)) for first, stop, name in found]
    else:
        misc = columns.labels["misc"]
        bits = [found[1] if (found := _COREFUD.search(x)) else "" for x in misc.names]  # type: ignore[assignment]
        documents = np.cumsum([remarks.opens_document() for remarks in columns.remarks])
        by_word = documents.repeat(np.diff([*columns.sentence_starts, len(columns)])).tolist()
        spans = sorted(_spans(columns, Labels(misc.codes, bits)))
        spans = [(first, stop, f"{by_word[first]} {name}") for first, stop, name in spans]
        sizes, numbers = Counter(name for _, _, name in spans), StringTable()
        mentions = [(i, j, numbers[x] + 1) for i, j, x in spans if singletons or sizes[x] > 1]
    return sorted(mentions, key=lambda mention: (mention[0], -mention[1]))


def _spans(columns: Columns, column: Labels | None) -> Iterator[tuple[int, int, str]]:
    unclosed: dict[str, list[int]] = defaultdict(list)
    for word, bit in enumerate(column.strings() if column else ()):
        for opened, is_closed, closed in _BRACKET.findall(bit) if bit else ():
            if is_closed:
                yield word, word + 1, opened
            elif opened:
                unclosed[opened].append(word)
            elif unclosed[closed]:
                yield unclosed[closed].pop(), word + 1, closed
            else:
                raise _damaged(columns, word)
    for words in filter(None, unclosed.values()):
        raise _damaged(columns, words[0])


def _damaged(columns: Columns, word: int) -> FormatError:
    text = columns.text_between(word, min(word + 8, len(columns)))
    cause = f"the brackets of the mention at {text!r} do not balance"
    return FormatError(cause, at=columns.source, fix="Analyse its text again")


class ChainIndex:
    """A document's mentions, by chain, by their words and by their heads."""

    def __init__(self, columns: Columns) -> None:
        self.mentions = mentions_of(columns)
        self.by_span = {mention[:2]: mention for mention in self.mentions}
        self.by_chain: dict[int, list[Mention]] = {}
        self.vagueness: dict[Mention, int] = {}
        self.antecedents: dict[Mention, Mention] = {}
        self._by_head: dict[int, Mention] = {}
        heads = columns.numbers["head"].tolist() if "head" in columns.numbers else None
        for mention in self.mentions:
            first, stop, chain = mention
            self.by_chain.setdefault(chain, []).append(mention)
            tops = [i for i in range(first, stop) if not heads or not first <= heads[i] < stop]
            nouns = (i for i in tops if columns.label("upos", i) in ("NOUN", "PROPN", "PRON"))
            head = next(nouns, tops[0])
            self.vagueness[mention] = _VAGUENESS.get(columns.label("upos", head), 1)
            self._by_head[head] = mention
            for word in range(head + 1, stop) if heads else ():
                if heads and heads[word] == head and columns.label("deprel", word) == "flat":
                    self._by_head[word] = mention
        for mentions in self.by_chain.values():
            latest = next((x for x in mentions if self.vagueness[x] < _PRONOUN), None)
            for before, mention in pairwise(mentions):
                latest = before if self.vagueness[before] < _PRONOUN else latest
                self.antecedents[mention] = (
                    before if latest in (None, mention) else latest or before
                )
            if self.vagueness[mentions[0]] == _PRONOUN:  # Before she left, Ann ate.
                for later in [x for x in mentions if self.vagueness[x] < _PRONOUN][:1]:
                    self.antecedents[mentions[0]] = later

    def headed_by(self, word: int) -> Mention | None:
        return self._by_head.get(word)

    def between(self, start: int, stop: int) -> list[Mention]:
        part = self.mentions[
            bisect_left(self.mentions, (start,)) : bisect_left(self.mentions, (stop,))
        ]
        return [mention for mention in part if mention[1] <= stop]
