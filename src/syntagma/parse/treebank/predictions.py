"""A treebank as a grammar that reads from left to right, and in which verbs choose their frames.

A phrase knows its parent's label, and each child knows the one before it. An active verb comes with
its frame, and the rest of its phrase knows how much of that frame is still owed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from syntagma.parse.treebank.cleaning import is_tag
from syntagma.parse.treebank.frames import ADJUNCTS, Frames, verb_uses
from syntagma.parse.treebank.prefixes import Prefixes
from syntagma.tree import Tree
from syntagma.tree.heads import category

Rule = tuple[Hashable, tuple[Hashable, ...]]

_START, _PIECES, _BARE = ("start",), ("pieces",), ("tag", "")
_BREAKDOWN = 1e-6  # The probability of a sentence that is only a row of pieces.


class Predictor:
    def __init__(self, trees: Sequence[Tree], frames: Frames) -> None:
        self._frames = frames
        counts = Counter(rule for tree in trees for rule in _rules(tree))
        totals: Counter[Any] = Counter()
        uses: Counter[Any] = Counter()
        self._tag_frames: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for (lhs, rhs), count in counts.items():
            totals[lhs] += count
            uses.update(dict.fromkeys(rhs, count))
        rules = []
        for (lhs, rhs), count in counts.items():
            head: Any = rhs[0]
            if head[0] == "verb":  # The word will say how likely this frame is.
                self._tag_frames[head[1]][head[2]] = None
                rules.append((lhs, rhs, count / uses[head]))
            else:
                rules.append((lhs, rhs, count / totals[lhs] * (1 - _BREAKDOWN * (lhs == _START))))
        pieces = {x: n for x, n in uses.items() if x[0] in ("phrase", "tag", "active")}
        size = sum(pieces.values())
        for piece, count in pieces.items():
            rules += ((_PIECES, (piece, *rest), count / size / 2) for rest in ([], [_PIECES]))
        self._prefixes = Prefixes(_START, [*rules, (_START, (_PIECES,), _BREAKDOWN)])

    def chances(
        self, words: Sequence[str], tags: Callable[[str], Mapping[str, float]]
    ) -> Iterator[float]:
        """As `Prefixes.chances`. `tags` gives P(word | tag), with `""` for a word that has none."""
        return self._prefixes.chances([self._symbols(word, tags(word)) for word in words])

    def _symbols(self, word: str, tags: Mapping[str, float]) -> dict[Hashable, float]:
        symbols: dict[Hashable, float] = {("tag", tag): chance for tag, chance in tags.items()}
        own = self._frames.probabilities(word) if self._tag_frames.keys() & tags.keys() else {}
        for tag, chance in tags.items():
            frames = self._tag_frames.get(tag, {})
            total = sum(own[frame] for frame in frames)
            symbols |= {("verb", tag, frame): chance * own[frame] / total for frame in frames}
        return symbols


def _symbol(node: Any, parent: str) -> tuple[str, ...]:
    if not isinstance(node, Tree):
        return _BARE
    if is_tag(node):
        return "tag", node.label()
    return "phrase", node.label(), parent


def _rules(tree: Tree) -> Iterator[Rule]:
    uses = {id(use.phrase): use for use in verb_uses(tree)}
    waiting = [(tree, _symbol(tree, ""))]
    yield _START, (waiting[0][1],)
    while waiting:
        node, own = waiting.pop()
        if own[0] != "phrase":
            continue
        symbols = [_symbol(child, node.label()) for child in node]
        waiting += zip(node, symbols, strict=True)
        if use := uses.get(id(node)):
            tag, after = symbols[use.child][1], symbols[use.child + 1 :]
            symbols[use.child :] = [("active", tag)]
            yield from _chain(symbols[-1], [("verb", tag, use.frame), *after], ("owed", use.frame))
        yield from _chain(own, symbols, ("rest", *own[1:]))


def _chain(lhs: Hashable, symbols: list[tuple[str, ...]], name: tuple[str, ...]) -> Iterator[Rule]:
    given = 0
    for symbol in symbols[:-1]:
        given += name[0] == "owed" and category(symbol[1]) not in ADJUNCTS
        rest = (*name, given, "" if symbol[0] == "verb" else symbol[1])
        yield lhs, (symbol, rest)
        lhs = rest
    yield lhs, (symbols[-1],)
