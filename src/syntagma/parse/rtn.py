"""Recursive transition networks."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentTypeError, GrammarError, LimitError
from syntagma.grammar import CFG, FeatureGrammar, Nonterminal, Production
from syntagma.grammar.reader import ARROW
from syntagma.parse.chart import EarleyChartParser
from syntagma.parse.packed import MAX_SIZE, PART, Packed
from syntagma.parse.steps import StackStep, Steps
from syntagma.tree import Tree

MOST_STATES = 100_000  # Of one network, once it is deterministic.

Arc = tuple[Hashable, Any, Hashable]

_HEAD = re.compile(rf"[ \t]*(\w+)[ \t]*(?:{ARROW}|=)")
_ATOM = re.compile(r"""[ \t]*(?:(?P<name>\w+)|'(?P<a>[^'\n]+)'|"(?P<b>[^"\n]+)"|(?P<open>\())""")
_REPEAT, _BAR, _CLOSE = re.compile(r"[*+?]"), re.compile(r"[ \t]*\|"), re.compile(r"[ \t]*\)")
_END = re.compile(r"[ \t]*(?:#.*)?(?:\r?\n|;|\Z)")


class Network(NamedTuple):
    """Arcs are (from, label, to). A label is a network's name, a word, or `None` for a jump."""

    arcs: Sequence[Arc]
    finals: Collection[Hashable]
    start: Hashable = 0


class _Word(NamedTuple):
    """A label that is a word even if a network has its spelling."""

    text: Any


class _State(NamedTuple):
    network: str
    number: int

    def __repr__(self) -> str:
        return f"{self.network}/{self.number}"


class RTN:
    """Networks that call one another. The first is the start. `lexicon` lists a category's words.

    >>> RTN.fromstring("NP = 'the' adj* noun; adj = 'old'; noun = 'cat' | 'mat'")
    <RTN with 3 networks>
    """

    def __init__(
        self, networks: Mapping[str, Network], lexicon: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        self.networks = dict(networks)
        for category, words in (lexicon or {}).items():
            listed = words.split() if isinstance(words, str) else words
            self.networks[category] = Network([(0, _Word(word), 1) for word in listed], [1])
        if not self.networks:
            raise GrammarError("there are no networks", fix="Write one as in NP = det adj* noun")
        self.start = next(iter(self.networks))
        self._moves = {name: self._determinized(each) for name, each in self.networks.items()}

    @classmethod
    def fromstring(
        cls,
        text: str,
        lexicon: Mapping[str, Iterable[str]] | None = None,
        *,
        source: str = "<string>",
    ) -> Self:
        """Read each network as a regular expression, with `|`, `*`, `+`, `?` and brackets."""
        cursor = Cursor(check_text(text), source, GrammarError)
        arcs: defaultdict[str, list[Arc]] = defaultdict(list)
        states = count(2)
        while cursor.position < cursor.end:
            if head := cursor.take(_HEAD):
                _read_choices(cursor, arcs[head[1]], 0, 1, states)
            cursor.expect(_END, "the end of the network", "Write one as in NP = det adj* noun")
        return cls({name: Network(own, [1]) for name, own in arcs.items()}, lexicon)

    @classmethod
    def from_cfg(cls, grammar: CFG) -> Self:
        """Return a network for each category, with a path for each of its rules."""
        if isinstance(grammar, FeatureGrammar) or grammar.weights():
            raise ArgumentTypeError("a network has no features or weights", fix="Pass a plain CFG")
        arcs: dict[str, list[Arc]] = {str(category): [] for category in grammar.analysis.categories}
        for number, rule in enumerate(grammar.productions()):
            labels: list[Any] = [
                str(s) if isinstance(s, Nonterminal) else _Word(s) for s in rule.rhs()
            ]
            labels = labels or [None]
            states = [0, *((number, dot) for dot in range(1, len(labels))), 1]
            arcs[str(rule.lhs())] += zip(states, labels, states[1:], strict=False)
        return cls({name: Network(own, [1]) for name, own in arcs.items()})

    def _determinized(self, network: Network) -> list[tuple[dict[Any, int], bool]]:
        """Return each state's moves and whether it is final. Then a tree has only one path."""
        outgoing = defaultdict(list)
        for source, label, target in network.arcs:
            named = (
                Nonterminal(label) if isinstance(label, str) and label in self.networks else label
            )
            outgoing[source].append((label.text if isinstance(label, _Word) else named, target))

        def closed(states: Iterable[Hashable]) -> tuple[Hashable, ...]:
            found = dict.fromkeys(states)
            for state in (queue := list(found)):
                new = [to for label, to in outgoing[state] if label is None and to not in found]
                found |= dict.fromkeys(new)
                queue += new
            return tuple(found)

        sets = [closed([network.start])]
        numbers, result = {frozenset(sets[0]): 0}, []
        for states in sets:
            targets = defaultdict(list)
            for label, target in (
                arc for state in states for arc in outgoing[state] if arc[0] is not None
            ):
                targets[label].append(target)
            moves = {}
            for label, reached in targets.items():
                moves[label] = numbers.setdefault(frozenset(full := closed(reached)), len(numbers))
                sets += [full] * (len(numbers) - len(sets))
            if len(sets) > MOST_STATES:
                raise LimitError(f"a network would have over {MOST_STATES:,} deterministic states")
            result.append((moves, any(state in network.finals for state in states)))
        return result

    def to_cfg(self) -> CFG:
        """Return a grammar with a category for each state: all that leads up to that state."""
        rules = []
        for name, states in self._moves.items():
            loops = any(0 in moves.values() for moves, _ in states)
            before = [
                [Nonterminal(_State(name, n))] if n or loops else [] for n in range(len(states))
            ]
            rules += [Production(before[0][0], [])] if loops else []
            for own, (moves, final) in zip(before, states, strict=True):
                rules += [Production(Nonterminal(name), own)] * final
                rules += [Production(before[to][0], [*own, label]) for label, to in moves.items()]
        return CFG(Nonterminal(self.start), rules)

    def walk(self, tree: Tree) -> Iterator[tuple[str, tuple[str, ...], int]]:
        """Yield each action on a tree's path, with the stack of states and the words it reads."""
        frames: list[list[Any]] = [[tree.label(), 0]]
        waiting = [None, *tree[::-1]]
        yield f"push {tree.label()}", _shown(frames), 0
        while waiting:
            child = waiting.pop()
            if child is None:
                yield f"pop {frames.pop()[0]}", _shown(frames), 0
                continue
            name, state = frames[-1]
            label = Nonterminal(child.label()) if isinstance(child, Tree) else child
            frames[-1][1] = self._moves[name][state][0][label]
            if not isinstance(child, Tree):
                yield f"word {child!r}", _shown(frames), 1
            elif self._is_category(child.label()):
                yield f"cat {child.label()} {child[0]!r}", _shown(frames), 1
            else:
                frames.append([child.label(), 0])
                waiting += [None, *child[::-1]]
                yield f"push {child.label()}", _shown(frames), 0

    def _is_category(self, name: str) -> bool:
        (moves, final), *rest = self._moves[name]
        return (
            not final
            and not any(isinstance(label, Nonterminal) for label in moves)
            and not any(m for m, _ in rest)
        )

    def __repr__(self) -> str:
        return f"<RTN with {len(self.networks)} networks>"


def _shown(frames: list[list[Any]]) -> tuple[str, ...]:
    return tuple(f"{name}/{state}" for name, state in frames)


def _read_choices(
    cursor: Cursor, arcs: list[Arc], first: int, last: int, states: Iterator[int]
) -> None:
    """Add Thompson's arcs from `first` to `last`."""
    while True:
        state = first
        while atom := cursor.take(_ATOM):
            inner, outer, following = next(states), next(states), next(states)
            if atom["open"]:
                with cursor.nested():
                    _read_choices(cursor, arcs, inner, outer, states)
                cursor.expect(_CLOSE, ")", "Check the brackets")
            else:
                word = _Word(atom["a"] or atom["b"])
                arcs.append((inner, None if atom["name"] == "ε" else atom["name"] or word, outer))
            sign = repeat[0] if (repeat := cursor.take(_REPEAT)) else " "
            arcs += (state, None, inner), (outer, None, following)
            if sign in "*+":
                arcs.append((outer, None, inner))
            if sign in "*?":
                arcs.append((state, None, following))
            state = following
        arcs.append((state, None, last))
        if not cursor.take(_BAR):
            return


class RTNParser(EarleyChartParser):
    """Runs the networks on the chart, so left recursion is safe. `steps` walks the first parse.

    >>> networks = RTN.fromstring("NP = 'the' adj* noun", {"adj": "old", "noun": "cat mat"})
    >>> print(*RTNParser(networks).parse("the old old cat".split()))
    (NP the (adj old) (adj old) (noun cat))
    """

    def __init__(self, grammar: RTN, trace: int = 0, *, max_size: int = MAX_SIZE) -> None:
        if not isinstance(grammar, RTN):
            raise ArgumentTypeError("RTNParser takes an RTN", fix="Make one with RTN.from_cfg")
        super().__init__(grammar.to_cfg(), trace, max_size=max_size)
        self._networks = grammar
        categories = self._grammar.analysis.categories
        self._is_state = np.array([isinstance(each.symbol(), _State) for each in categories])

    def grammar(self) -> RTN:
        return self._networks

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        chart = super()._chart(tokens, exhaustive=exhaustive)
        nodes = chart.nodes.copy()
        nodes[(nodes[:, 0] >= 0) & self._is_state[nodes[:, 0].clip(0)], 0] = PART
        return chart._replace(nodes=nodes)

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        """Without a parse, walk the largest pieces, and then fail."""
        pieces = self._forest(tokens).best()
        steps, buffer = [], tuple(tokens)
        for piece in pieces or self.partial(tokens):
            walk = (
                self._networks.walk(piece)
                if isinstance(piece, Tree)
                else [(f"skip {piece!r}", (), 1)]
            )
            for action, stack, words in walk:
                buffer = buffer[words:]
                steps.append(StackStep(action, stack, buffer))
        return Steps([*steps, StackStep("accept" if pieces else "fail", (), buffer)], len(tokens))
