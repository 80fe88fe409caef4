"""Joining the alignments of the two directions, and scoring an alignment."""

from collections.abc import Iterable
from typing import Any

from syntagma.core.errors import ArgumentError, choices
from syntagma.corpus.aligned import AlignedSent, Alignment, as_alignment, check_links
from syntagma.translate._kernels.counting import error_rate
from syntagma.translate.aligners import HMMAligner, IBMModel1
from syntagma.translate.bitext import aligned_sents

Links = str | Iterable[Any]

_METHODS = ("intersection", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and")
_NEIGHBOURS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def symmetrize(forward: Links, backward: Links, method: str = "grow-diag-final-and") -> Alignment:
    """Join two alignments whose links are written the same way round (Koehn, Och and Marcu).

    >>> str(symmetrize("0-0 1-1 2-1", "0-0 1-1 2-4"))
    '0-0 1-1 2-1'
    """
    if method not in _METHODS:
        raise ArgumentError(f"there is no method {method!r}", fix=choices(str(method), _METHODS))
    first, second = as_alignment(forward).links(), as_alignment(backward).links()
    links, either = {*first} & {*second}, {*first, *second}
    if method in _METHODS[:2]:
        return Alignment(either if method == "union" else links)
    rows, columns = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int, free: int) -> bool:
        if (i not in rows) + (j not in columns) < free:
            return False
        links.add((i, j))
        rows.add(i)
        columns.add(j)
        return True

    doubtful = sorted(either - links)
    while sum(
        add(i, j, 1) for i, j in doubtful if any((i + a, j + b) in links for a, b in _NEIGHBOURS)
    ):
        doubtful = [link for link in doubtful if link not in links]
    for i, j in first + second if method != "grow-diag" else ():
        add(i, j, 1 + method.endswith("and"))
    return Alignment(links)


def grow_diag_final_and(srclen: int, trglen: int, e2f: Links, f2e: Links) -> list[tuple[int, int]]:
    return check_links(symmetrize(e2f, f2e), srclen, trglen).links()


def align(
    corpus: Iterable[Any],
    *,
    model: type[IBMModel1] = HMMAligner,
    iterations: int = 5,
    method: str = "grow-diag-final-and",
) -> list[AlignedSent]:
    """Train an aligner each way, and return the sentences with the two alignments joined."""
    symmetrize((), (), method)  # A wrong name fails before the training.
    forward = [AlignedSent(each.words, each.mots) for each in aligned_sents(corpus)]
    backward = [AlignedSent(each.mots, each.words) for each in forward]
    model(forward, iterations)
    model(backward, iterations)
    for one, other in zip(forward, backward, strict=True):
        one.alignment = symmetrize(one.alignment, other.alignment.invert(), method)
    return forward


def alignment_error_rate(reference: Any, hypothesis: Any, possible: Any = None) -> float:
    """Return Och and Ney's rate for one alignment, or for a list of them. NULL is no link.

    >>> alignment_error_rate(Alignment.fromstring("0-0 1-1"), Alignment.fromstring("0-0 1-2"))
    0.5
    """
    rate: float = error_rate(reference, hypothesis, possible, _sentences)
    return rate


def _sentences(reference: Any, hypothesis: Any, possible: Any) -> list[tuple[Any, ...]]:
    sure, found = _links(reference), _links(hypothesis)
    others = [None] * len(sure) if possible is None else _links(possible)
    if not len(sure) == len(found) == len(others):
        kind, count = ("hypotheses", found) if len(found) != len(sure) else ("possible", others)
        raise ArgumentError(f"there are {len(sure):,} references, but {len(count):,} {kind}")
    return [*zip(sure, found, others, strict=True)]


def _links(given: Any) -> list[Any]:
    """Return a set of pairs for each sentence."""
    items: list[Any] = [given] if isinstance(given, str | AlignedSent) else list(given)
    if not items or not isinstance(items[0], str | AlignedSent | set | frozenset):
        items = [items]
    each = (as_alignment(x.alignment if isinstance(x, AlignedSent) else x) for x in items)
    return [{*alignment.links()} for alignment in each]
