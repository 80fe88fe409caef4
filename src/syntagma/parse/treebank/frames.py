"""Verb subcategorisation: how often each verb takes each sequence of complements."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple, Self

from syntagma.core import container
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.grammar import PCFG, Nonterminal, ProbabilisticProduction
from syntagma.morphology.lemmatization import lemma_of
from syntagma.morphology.lexicon import english
from syntagma.parse.treebank.cleaning import cleaned, is_tag, spelling
from syntagma.tree import Tree
from syntagma.tree.heads import CONJUNCTIONS, PUNCTUATION, category

KIND, _VERSION = "verb frame table", 1
INTRANSITIVE: Final = "none"
ADJUNCTS: Final = PUNCTUATION | CONJUNCTIONS | {"ADVP", "RB", "Adv", "AdvP", "INTJ", "UH", "PRN"}

_DOUBT = 2.0  # A verb's counts are smoothed by this many uses of the average verb.


@lru_cache(1 << 16)
def verb_lemma(word: str) -> str:
    return lemma_of(english(), spelling(word).lower(), "V")


def is_verb(tag: str) -> bool:
    return tag.startswith("V") and tag != "VP"


def frame_of(labels: Iterable[object]) -> str:
    return " ".join(each for each in map(category, labels) if each not in ADJUNCTS) or INTRANSITIVE


class Use(NamedTuple):
    phrase: Tree
    child: int  # The verb's place in the phrase.
    frame: str

    @property
    def verb(self) -> str:
        return str(self.phrase[self.child][0])


def verb_uses(tree: Tree) -> Iterator[Use]:
    """Yield each VP that has a verb of its own. Passives are left out, as they lack an object."""
    waiting = [(tree, False)]
    while waiting:
        node, is_perfect = waiting.pop()
        children = [(i, child) for i, child in enumerate(node) if isinstance(child, Tree)]
        verbs = [i for i, each in children if is_verb(str(each.label())) and is_tag(each)]
        if verbs:
            if category(node.label()) == "VP" and (is_perfect or node[verbs[-1]].label() != "VBN"):
                after = (child.label() for i, child in children if i > verbs[-1])
                yield Use(node, verbs[-1], frame_of(after))
            is_perfect = verb_lemma(str(node[verbs[-1]][0])) == "have"
        for _, child in reversed(children):
            waiting.append((child, is_perfect and category(child.label()) == "VP"))


class Frames:
    """P(frame | verb), given by hand or learned by `train`. A frame is labels such as `NP PP`.

    A verb that is not listed, in any of its forms, behaves as the average of those that are.

    >>> frames = Frames({"keep": {"NP XP": 0.81, "NP": 0.19}})
    >>> frames.prob("kept", "NP XP"), frames.prob("kept", "SBAR")
    (0.81, 0.0)
    """

    def __init__(self, probabilities: Mapping[str, Mapping[str, float]]) -> None:
        table = _checked(probabilities)
        for verb, own in table.items():
            if (total := sum(own.values())) > 1.011:
                raise ArgumentError(f"the frames of {verb!r} sum to {total:g}, which is over 1")
        self._set(table, "given")

    def _set(self, table: dict[str, dict[str, float]], source: str) -> Self:
        self._table, self._source = table, source
        self._forms = {verb_lemma(verb): verb for verb in table} if source == "given" else {}
        sums: defaultdict[str, float] = defaultdict(float)
        for own in table.values():
            for frame, value in own.items():
                sums[frame] += value / (1 if source == "given" else sum(own.values()))
        self._usual = {frame: value / len(table) for frame, value in sums.items()}
        return self

    @classmethod
    def train(cls, trees: Iterable[Tree], *, lemmas: bool = True) -> Self:
        """Count the sisters after each active verb, by English lemma or else by word."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for use in (use for tree in cleaned(trees) for use in verb_uses(tree)):
            counts[verb_lemma(use.verb) if lemmas else spelling(use.verb).lower()][use.frame] += 1
        table: dict[str, Any] = dict(counts)
        return cls.__new__(cls)._set(table, "lemmas" if lemmas else "words")

    def _own(self, verb: str) -> Mapping[str, float]:
        word, lemma = spelling(check_text(verb)).lower(), verb_lemma(verb)
        keys = (lemma, word) if self._source == "lemmas" else (word, self._forms.get(lemma, word))
        return self._table.get(keys[0]) or self._table.get(keys[1]) or {}

    def __contains__(self, verb: str) -> bool:
        return bool(self._own(verb))

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._table))

    def __len__(self) -> int:
        return len(self._table)

    def probabilities(self, verb: str) -> dict[str, float]:
        """Return the probability of every frame. Counts are smoothed towards the average verb."""
        own = self._own(verb)
        if self._source == "given":
            return dict(own or self._usual)
        total = sum(own.values()) + _DOUBT
        return {f: (own.get(f, 0) + _DOUBT * usual) / total for f, usual in self._usual.items()}

    def prob(self, verb: str, frame: str | Sequence[str]) -> float:
        return self.probabilities(verb).get(_written(frame), 0.0)

    def __getitem__(self, verb: str) -> Rows[tuple[Any, ...]]:
        """Return the frames that the verb was seen or listed with, commonest first."""
        own, chances = self._own(verb), self.probabilities(verb)
        order = sorted(own, key=lambda frame: (-chances[frame], frame))
        if self._source == "given":
            return Rows(["Frame", "Probability"], [(frame, own[frame]) for frame in order])
        rows = [(frame, int(own[frame]), chances[frame]) for frame in order]
        return Rows(["Frame", "Count", "Probability"], rows)

    def steps(self, tree: Tree, rules: PCFG | Mapping[str, float]) -> Rows[tuple[str, float]]:
        """Return the factors that `score` multiplies."""
        if not isinstance(tree, Tree):
            raise ArgumentTypeError("expected a Tree", fix="Read brackets with Tree.fromstring")
        if isinstance(rules, PCFG):
            rules = {f"{r.lhs()} -> {' '.join(map(str, r.rhs()))}": p for r, p in _weighted(rules)}
        if not isinstance(rules, Mapping):
            fix = 'Pass a PCFG, or something like {"VP -> V NP": 0.39}'
            raise ArgumentTypeError("expected rules with probabilities", fix=fix)
        known = {tuple(rule.replace("→", "->").replace("->", " ").split()): rule for rule in rules}
        factors = [(f"{u.verb}: {u.frame}", self.prob(u.verb, u.frame)) for u in verb_uses(tree)]
        for node in tree.subtrees():
            symbols = [node.label(), *(x.label() if isinstance(x, Tree) else x for x in node)]
            if rule := known.get(tuple(map(str, symbols))):
                factors.append((rule, float(rules[rule])))
        return Rows(["Factor", "Probability"], factors)

    def score(self, tree: Tree, rules: PCFG | Mapping[str, float]) -> float:
        """Multiply a tree's frames by its rules, as Jurafsky (1996) does to compare readings.

        `rules` is a PCFG, or is like `{"VP -> V NP": 0.39}`. Rules that it lacks are left out.
        """
        return math.prod(chance for _, chance in self.steps(tree, rules))

    def lexicalise(self, grammar: PCFG) -> PCFG:
        """Return a grammar in which each verb takes these frames, as far as the rules allow.

        A rule such as `VP -> V NP` becomes one for each verb that `V` has: `VP -> V_kept NP`.
        """
        if not isinstance(grammar, PCFG):
            raise ArgumentTypeError("expected a PCFG", fix="Read one with PCFG.fromstring")
        verbs: defaultdict[Any, dict[str, float]] = defaultdict(dict)
        for rule, p in _weighted(grammar):
            if is_verb(str(rule.lhs())) and len(rule.rhs()) == 1 and isinstance(rule.rhs()[0], str):
                verbs[rule.lhs()][rule.rhs()[0]] = p
        groups: defaultdict[tuple[Any, ...], list[tuple[Any, float]]] = defaultdict(list)
        made: dict[tuple[Any, tuple[Any, ...]], float] = {}
        for rule, p in _weighted(grammar):
            place = max((i for i, each in enumerate(rule.rhs()) if each in verbs), default=-1)
            if place >= 0 and p and category(rule.lhs()) == "VP":
                groups[rule.lhs(), *rule.rhs()[: place + 1]].append((rule.rhs()[place + 1 :], p))
            else:
                made[rule.lhs(), rule.rhs()] = p
        for (lhs, *before, tag), rests in groups.items():
            rest_of_tag = 1 - sum(verbs[tag].values())
            if rest_of_tag > 0.011:
                raise ArgumentError(f"{tag} has rules other than single words", fix="Split it")
            for verb, chance in verbs[tag].items():
                made[own := Nonterminal(f"{tag}_{verb}"), (verb,)] = 1.0
                for rest, p in self._shared(verb, rests):
                    made[lhs, (*before, own, *rest)] = chance * p
        rules = [ProbabilisticProduction(lhs, rhs, prob=p) for (lhs, rhs), p in made.items() if p]
        return PCFG.unchecked(grammar.start(), rules).trimmed()

    def _shared(self, verb: str, rests: list[tuple[Any, float]]) -> list[tuple[Any, float]]:
        """Share out anew the probability of the rules that differ only after the verb."""
        masses: defaultdict[str, float] = defaultdict(float)
        for rest, p in rests:
            masses[frame_of(rest)] += p
        own = self.probabilities(verb) if verb in self else {}
        if not (possible := sum(own.get(frame, 0) for frame in masses)):
            return rests
        scale = sum(masses.values()) / possible
        return [(r, p / masses[frame_of(r)] * own.get(frame_of(r), 0) * scale) for r, p in rests]

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, _VERSION, {"table": self._table, "source": self._source}, {})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, _VERSION) as (data, _):
            return cls.__new__(cls)._set(_checked(data["table"]), data["source"])

    def __repr__(self) -> str:
        return f"<Frames of {len(self):,} verbs>"


def _weighted(grammar: PCFG) -> Iterator[tuple[Any, float]]:
    return zip(grammar.productions(), grammar.weights(), strict=True)


def _written(frame: str | Sequence[str]) -> str:
    return " ".join(frame.split() if isinstance(frame, str) else frame) or INTRANSITIVE


def _checked(table: Any) -> dict[str, dict[str, float]]:
    if not isinstance(table, Mapping) or not all(isinstance(x, Mapping) for x in table.values()):
        fix = 'Write it like {"keep": {"NP": 0.2, "NP PP": 0.8}}, or use Frames.train(trees)'
        raise ArgumentTypeError("expected each verb's frames and their probabilities", fix=fix)
    for verb, own in table.items():
        if not all(isinstance(p, int | float) and 0 <= p < math.inf for p in own.values()):
            raise ArgumentError(f"a frame of {verb!r} has no probability from 0 to 1")
    return {
        check_text(verb).lower(): {_written(frame): float(p) for frame, p in own.items()}
        for verb, own in table.items()
        if any(own.values())
    }
