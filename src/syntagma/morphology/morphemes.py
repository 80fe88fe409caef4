"""Lemmas that are morphemes joined by plus signs, each with its tag in XPOS, as in Korean."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from syntagma.morphology._kernels.morphemes import LENGTHS, MOST_TAGS, Analyser, Piece, kind_of

Word = tuple[str, str, str]  # A form, its XPOS and its lemma.

_LISTED = 0.4  # The count of a morpheme that only a dictionary has.


def has_morphemes(words: Sequence[Word]) -> bool:
    joined = sum(0 < tag.count("+") == lemma.count("+") for _, tag, lemma in words)
    return 5 * joined > len(words)


class Morphemes(NamedTuple):
    """Plain data. Costs are negative natural logarithms."""

    tags: list[str]
    letters: dict[str, float]
    steps: list[list[float]]
    unknown: list[list[list[float]]]
    # By tags and then by cost: `form` or `form=lemma`, with spaces between. `-` starts a tail.
    pieces: dict[str, dict[str, str]]

    @classmethod
    def train(cls, words: Iterable[Word], listed: Mapping[str, Sequence[str]]) -> Self:
        """Learn from distinct words, which are more like new ones than running text is."""
        split = [(form, tag.split("+"), lemma.split("+")) for form, tag, lemma in sorted({*words})]
        uses = Counter(tag for _, tags, _ in split for tag in tags)
        names = [tag for tag, _ in uses.most_common(MOST_TAGS)]
        index, edge = {tag: i for i, tag in enumerate(names)}, len(names)
        steps = np.full((edge + 1, edge + 1), 0.05)
        counts: Counter[tuple[str, str, str]] = Counter()
        for form, tags, parts in split:
            if len(tags) == len(parts) and all(parts) and index.keys() >= {*tags}:
                for before, after in pairwise([edge, *map(index.__getitem__, tags), edge]):
                    steps[before, after] += 1
                counts.update(_pieces(form, tags, parts))
        unknown = np.full((3, LENGTHS, edge), 1e-9)
        costs: dict[tuple[str, str, str], float] = {}
        for (form, tag, lemma), count in counts.items():
            first = tag.partition("+")[0]
            kind = kind_of(form[0])
            if tag == first and (count == 1 or kind) and form[0] != "-":
                unknown[kind, 0 if kind else min(len(form), LENGTHS) - 1, index[tag]] += (
                    1 / uses[tag]
                )
            if not (form.isascii() and form == lemma):
                costs[form, tag, lemma] = math.log(uses[first] / count)
        for tag in listed.keys() & index.keys():
            for form in listed[tag]:
                costs.setdefault((form, tag, form), math.log(max(uses[tag], 5000) / _LISTED))
        pieces: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for (form, tag, lemma), cost in sorted(costs.items()):
            entry, key = form if form == lemma else f"{form}={lemma}", str(round(2 * cost) / 2)
            pieces[tag][key] = f"{pieces[tag].get(key, '')} {entry}".lstrip()
        spelled = Counter("".join(form for form, _, lemma in costs if form == lemma))
        letters = {x: round(math.log(spelled.total() / n), 1) for x, n in spelled.items()}
        steps /= steps.sum(1, keepdims=True)
        step_costs, unknown_costs = (np.round(-np.log(x), 1).tolist() for x in (steps, unknown))
        return cls(names, letters, step_costs, unknown_costs, dict(pieces))

    def compile(self) -> Callable[[str], Callable[[str], str]]:
        """Return what gives the lemmatizer for the words of one XPOS."""
        steps, unknown = np.array(self.steps, np.float32), np.array(self.unknown, np.float32)
        size = len(self.tags)
        if size > MOST_TAGS or (steps.shape, unknown.shape) != (
            (size + 1,) * 2,
            (3, LENGTHS, size),
        ):
            raise ValueError("the morphemes' costs do not fit their tags")
        index = {tag: i for i, tag in enumerate(self.tags)}
        pieces = defaultdict(list)
        for tags, by_cost in self.pieces.items():
            numbers = bytes(index[tag] for tag in tags.split("+"))
            for cost, entries in by_cost.items():
                for entry in entries.split():
                    form, _, lemma = entry.partition("=")
                    piece = Piece(lemma or form, numbers, float(cost), form[0] == "-")
                    pieces[form.removeprefix("-")].append(piece)
        analyser = Analyser(dict(pieces), dict(self.letters), steps, unknown)
        return lambda xpos: partial(
            analyser.lemma, bytes(index[tag] for tag in xpos.split("+") if tag in index)
        )


def _pieces(form: str, tags: list[str], parts: list[str]) -> Iterator[tuple[str, str, str]]:
    """Take off the morphemes that are spelled out at each end. What is left is fused."""
    if {" ", "=", "-"} & {*form, *"".join(parts)}:
        return
    while len(parts) > 1 and form.startswith(parts[0]) and _can_spare(form, parts[0], parts[1]):
        yield parts[0], tags[0], parts[0]
        form, tags, parts = form[len(parts[0]) :], tags[1:], parts[1:]
    while len(parts) > 1 and form.endswith(parts[-1]) and form != parts[-1]:
        yield parts[-1], tags[-1], parts[-1]
        form, tags, parts = form[: -len(parts[-1])], tags[:-1], parts[:-1]
    tag, lemma = "+".join(tags), "+".join(parts)
    yield form, tag, lemma
    if len(parts) > 1:
        stem = max(i for i in range(min(len(form), len(parts[0]))) if form[:i] == parts[0][:i])
        yield "-" + form[stem:], tag, lemma[stem:]
        yield parts[0], tags[0], parts[0]


def _can_spare(form: str, first: str, second: str) -> bool:
    """In 가서, which is 가+아서, the second morpheme has lost its first letter to the stem."""
    return form != first and not (second[1:] and form[len(first) :].startswith(second[1:]))
