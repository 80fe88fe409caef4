"""Learning from raw text by trusting a parser's own trees for it."""

import json
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

from syntagma.core.checkpoints import Checkpoint
from syntagma.core.writing import StrPath
from syntagma.parse.treebank.api import StatisticalParser, Tokens, paired_tokens
from syntagma.parse.treebank.cleaning import cleaned
from syntagma.parse.treebank.pcfg import TreebankParser
from syntagma.tree import Tree

P = TypeVar("P", bound=StatisticalParser)

_PARTS, _LEAST_PART = 20, 500  # Of the sentences, between checkpoints.


def self_train(
    trees: Iterable[Tree],
    sentences: Iterable[Tokens],
    *,
    train: Callable[[list[Tree]], P] = TreebankParser.train,  # type: ignore[assignment]
    teacher: StatisticalParser | None = None,
    checkpoint: StrPath | None = None,
    report: Callable[[str], object] | None = None,
) -> P:
    """Return what `train` makes of the trees together with the teacher's trees for the sentences.

    The teacher is by default what `train` makes of the trees alone. Its fallbacks are left out.
    The same call goes on from the file `checkpoint`.

    >>> tree = Tree.fromstring("(S (NP (N Dogs)) (VP (V bark)))")
    >>> "purr" in self_train([tree], [["Dogs", "purr"]]).lexicon
    True
    """
    treebank = cleaned(trees)
    raw = [*map(paired_tokens, sentences)]
    teacher = teacher or train(treebank)
    sample = [teacher.parse_one(tree.leaves()).logprob() for tree in treebank[:5]]
    progress = Checkpoint(checkpoint, [repr(teacher), sample, raw])
    with progress.restoring() as (done, kept):
        parsed: list[str | None] = json.loads(kept["trees"].tobytes()) if done else []
    size = max(len(raw) // _PARTS, _LEAST_PART)
    while part := raw[len(parsed) : len(parsed) + size]:
        for tree in map(teacher.parse_one, part):
            is_usable = not tree.fallback and all(tree.leaves())
            parsed.append(tree.pformat(sys.maxsize) if is_usable else None)
        progress.save(len(parsed), {"trees": np.frombuffer(json.dumps(parsed).encode(), np.uint8)})
        if report:
            left_out = parsed.count(None)
            report(f"parsed {len(parsed):,} of {len(raw):,} sentences, and left out {left_out:,}")
    return train([*treebank, *map(Tree.fromstring, filter(None, parsed))])
