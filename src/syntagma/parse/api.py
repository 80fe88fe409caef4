"""What every parser of a written grammar can do."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, ClassVar

from syntagma.core.errors import ArgumentTypeError
from syntagma.grammar.words import check_coverage
from syntagma.parse.explanation import Explanation, unknown_word
from syntagma.parse.forest import Forest, describe_count
from syntagma.parse.interface import ParserI as ParserI
from syntagma.parse.packed import MAX_SIZE, Packed
from syntagma.parse.steps import Steps
from syntagma.tree import Tree

Tokens = Iterable[Any]


def check_grammar(parser: object, grammar: object, kind: type) -> None:
    if not isinstance(grammar, kind):
        cause = f"{type(parser).__name__} takes a {kind.__name__}, not a {type(grammar).__name__}"
        raise ArgumentTypeError(cause, fix=f"Read one with {kind.__name__}.fromstring")


def listed_tokens(tokens: Tokens) -> list[Any]:
    """Return tokens of any type that a grammar can hold."""
    if isinstance(tokens, str | bytes):
        fix = "Call split() or word_tokenize on it first"
        raise ArgumentTypeError("expected a list of tokens, but got one string", fix=fix)
    try:
        listed = list(tokens)
        hash(tuple(listed))
    except TypeError as error:
        fix = "Use parse_sents for many"
        raise ArgumentTypeError("expected a list of tokens", fix=fix) from error
    return listed


class Parser(ParserI[Tokens, Tree]):
    """A parser keeps nothing from one sentence to the next, so threads can share it.

    With `trace`, `parse` prints the steps. A chart of over `max_size` entries is refused.
    """

    _takes: ClassVar[type]
    _grammar: Any
    _finish: Callable[[Tree], Tree] | None = None

    def __init__(self, grammar: Any, trace: int = 0, *, max_size: int = MAX_SIZE) -> None:
        check_grammar(self, grammar, self._takes)
        self._grammar, self._trace, self.max_size = grammar, trace, max_size

    @property
    @abstractmethod
    def words(self) -> Collection[Any]:
        """The tokens that the grammar knows."""

    @abstractmethod
    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        """Parse. If `exhaustive`, find every constituent, and put up with unknown words."""

    @abstractmethod
    def _steps(self, tokens: list[Any]) -> Steps[Any]: ...

    def grammar(self) -> Any:
        return self._grammar

    def trace(self, trace: int = 2) -> None:
        self._trace = trace

    def _checked(self, tokens: Tokens) -> list[Any]:
        check_coverage(listed := listed_tokens(tokens), self.words)
        return listed

    def forest(self, tokens: Tokens) -> Forest:
        """Return all the parses, packed. An unknown word is an error."""
        return self._forest(self._checked(tokens))

    def _forest(self, tokens: list[Any]) -> Forest:
        return Forest(self._chart(tokens), tokens, self._finish)

    def parse(self, tokens: Tokens) -> Iterator[Tree]:
        """Return the trees, lazily. If there are none, `explain` says why."""
        listed = self._checked(tokens)
        if self._trace:
            print(self._steps(listed))
        return self._parse(listed)

    def _parse(self, tokens: list[Any]) -> Iterator[Tree]:
        return iter(self._forest(tokens))

    def steps(self, tokens: Tokens) -> Steps[Any]:
        """Return what the algorithm does with the tokens."""
        return self._steps(self._checked(tokens))

    def explain(self, tokens: Tokens) -> Explanation:
        """Say why the tokens have no parse, or how many they have."""
        listed = listed_tokens(tokens)
        if unknown := unknown_word(listed, self.words):
            return unknown
        if forest := self._forest(listed):
            return Explanation("parsed", f"The sentence has {describe_count(forest.count())}.")
        return self._explain(listed)

    def _explain(self, tokens: list[Any]) -> Explanation:
        pieces = self._cover(tokens)[1]
        parts = [
            f"{label} {' '.join(map(str, tokens[start:end]))!r}".strip()
            for _, label, start, end in pieces
        ]
        message = f"No derivation spans the sentence. Its largest parts are: {', '.join(parts)}."
        return Explanation("stuck", message, pieces[0][3] if pieces else 0)

    def partial(self, tokens: Tokens) -> list[Any]:
        """Return the fewest trees that cover the tokens. A word in no tree stands for itself."""
        listed = listed_tokens(tokens)
        chart, pieces = self._cover(listed)
        return [
            listed[start]
            if node < 0
            else Forest(chart._replace(root=node), listed, self._finish).best()[0]
            for node, _, start, _ in pieces
        ]

    def _cover(self, tokens: list[Any]) -> tuple[Packed, list[tuple[int, Any, int, int]]]:
        """Return a chart, and the node, label and span of each piece of the best cover."""
        chart = self._chart(tokens, exhaustive=True)
        spans: list[dict[int, int]] = [{} for _ in range(len(tokens) + 1)]
        shown = ((chart.nodes[:, 0] >= 0) & (chart.nodes[:, 1] < chart.nodes[:, 2])).nonzero()[0]
        for node, (_, start, end, _) in zip(
            shown.tolist(), chart.nodes[shown].tolist(), strict=True
        ):
            spans[end][start] = node  # What was found last is built on the others.
        if tokens and chart.root >= 0:
            spans[-1][0] = chart.root
        best = [(0, 0, -1, -1)]  # Pieces, bare words, and the last piece's start and node.
        for end in range(1, len(tokens) + 1):
            options = [(best[i][0] + 1, best[i][1], -i, node) for i, node in spans[end].items()]
            best.append(min([*options, (best[-1][0] + 1, best[-1][1] + 1, 1 - end, -1)]))
        pieces, end = [], len(tokens)
        while end:
            start, node = -best[end][2], best[end][3]
            label = int(chart.nodes[node, 0]) if node >= 0 else -1
            pieces.append((node, chart.labels[label] if label >= 0 else "", start, end))
            end = start
        return chart, pieces[::-1]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {self._grammar!r}>"
