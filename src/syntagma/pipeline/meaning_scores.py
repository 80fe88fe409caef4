"""Scoring the roles and coref layers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from syntagma.core.arrays import offsets_of
from syntagma.doc import conllu_reader, conllu_writer
from syntagma.doc.columns import Columns
from syntagma.doc.mentions import mentions_of
from syntagma.doc.predicates import arguments_of
from syntagma.metrics.coreference import CorefScores, coreference_scores
from syntagma.metrics.scores import Score, Scores


def documents(treebank: Columns) -> list[Columns]:
    """Split CoNLL-U where each of its documents begins."""
    firsts = [i for i, each in enumerate(treebank.remarks or ()) if i and each.opens_document()]
    bounds = pairwise([0, *firsts, len(treebank.sentence_starts)])
    written = (conllu_writer.write(treebank, first, stop) for first, stop in bounds)
    return [conllu_reader.parse(x, "<treebank>") for x in written] if firsts else [treebank]


def score_chains(pairs: Iterable[tuple[Columns, Columns]]) -> CorefScores:
    """Score each document's chains against its true ones, by the exact text of their mentions."""
    sides: tuple[list[list[Hashable]], ...] = [], []
    for number, pair in enumerate(pairs):
        for chains, columns in zip(sides, pair, strict=True):
            visible = offsets_of(not letter.isspace() for letter in columns.text)
            starts, ends = visible[columns.words.starts], visible[columns.words.ends]
            owners = {(number, starts[i], ends[j - 1]): x for i, j, x in mentions_of(columns)}
            by_chain = defaultdict(list)
            for mention, chain in owners.items():
                by_chain[chain].append(mention)
            chains += by_chain.values()  # type: ignore[arg-type]
    return coreference_scores(*sides)


def score_roles(gold: Columns, given: Columns, found: Columns) -> Scores:
    """Score analyses of the same words, one of which was `given` the predicates."""
    right, rolesets = {*_arguments(gold)}, _rolesets(gold)
    return Scores(
        {
            "Arguments, given predicates": Score.of(right, {*_arguments(given)}),
            "Arguments, end to end": Score.of(right, {*_arguments(found)}),
            "Predicates": Score.of(rolesets.keys(), _rolesets(found).keys()),
            "Rolesets": Score.of({*rolesets.items()}, {*_rolesets(found).items()}),
        }
    )


def _rolesets(columns: Columns) -> dict[int, str]:
    return {word: name for word, name in enumerate(columns.strings("roleset")) if name}


def _arguments(columns: Columns) -> Iterator[Hashable]:
    """As in CoNLL-2005, a continuation is part of its argument, which must be right as a whole."""
    for word in _rolesets(columns):
        found: list[tuple[str, list[tuple[int, int]]]] = []
        for first, stop, label, _ in arguments_of(columns, word):
            earlier = [spans for name, spans in found if label == f"C-{name}"]
            if earlier:
                earlier[-1].append((first, stop))
            else:
                found.append((label.removeprefix("C-"), [(first, stop)]))
        yield from ((word, label, *spans) for label, spans in found)
