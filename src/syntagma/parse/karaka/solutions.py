"""What the parser returns: word groups, and solutions that give each its karaka."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from syntagma.core.drawing import scrolling
from syntagma.core.rows import Rows
from syntagma.parse.dependencygraph import DependencyGraph
from syntagma.parse.karaka.candidates import Problem
from syntagma.parse.karaka.charts import NONE, Chart
from syntagma.parse.karaka.groups import Unit
from syntagma.parse.karaka.solver import Answer, Option
from syntagma.parse.karaka.verbs import Verb


class WordGroup(NamedTuple):
    """The words from `start` to `end`. `head` is the main one, and `position` its index."""

    text: str
    kind: str  # noun, verb, adjective, adverb, conjunction, postposition or punctuation.
    head: str
    lemma: str
    vibhakti: str
    tam: str  # A verb's label of tense, aspect and modality.
    start: int
    end: int
    position: int

    @classmethod
    def of(cls, unit: Unit, words: Sequence[str], verb: Verb | None = None) -> "WordGroup":
        verb = verb or next(iter(unit.verbs), None)
        is_marked = unit.is_nominal or (unit.kind == "verb" and not unit.is_finite)
        return cls(
            " ".join(words[unit.start : unit.end]),
            "verb" if verb else unit.kind,
            words[unit.head],
            verb.lemma if verb else unit.lemma,
            unit.vibhakti if is_marked else "",
            verb.tam if verb else "",
            unit.start,
            unit.end,
            unit.head,
        )

    def __str__(self) -> str:
        return self.text


class KarakaArc(NamedTuple):
    head: WordGroup
    karaka: str
    dependent: WordGroup
    shared: bool = False  # The group has another head, and this verb borrows it.


class KarakaSolution:
    """One way to meet the constraints. `solution["k1"]` is that group of the main verb.

    `charts` holds each verb group's chart as transformed, `penalties` what raised the `cost`, and
    `unmet` the verb groups and mandatory karakas that a parser with `dropped` left empty.
    """

    def __init__(self, words: Sequence[str], problem: Problem, answer: Answer) -> None:
        chosen = {f.verb: problem.charts[f.verb][f.number] for f in answer.frames}
        self.words, self.cost = list(words), answer.cost
        self.groups = groups = [
            WordGroup.of(unit, words, chosen[i][0] if i in chosen else None)
            for i, unit in enumerate(problem.units)
        ]
        self.verb = groups[problem.clauses[0].verb]
        self.charts: dict[WordGroup, Chart] = {groups[i]: chosen[i][1] for i in sorted(chosen)}
        arcs = sorted(answer.arcs)
        self.arcs = [KarakaArc(groups[a.head], a.label, groups[a.group]) for a in arcs]
        self.arcs += self._shared()
        self.penalties = [*_penalties(arcs, groups)]
        guessed = (verb for verb in self.charts if not problem.grammar.has(verb.lemma))
        self.penalties += [f"{verb}: an unknown verb, with a guessed chart" for verb in guessed]
        filled = {arc[:2] for arc in self.arcs}
        self.unmet = [
            (verb, demand.karaka)
            for verb, chart in self.charts.items()
            for demand in chart.demands
            if not demand.optional and (verb, demand.karaka) not in filled
        ]

    def _shared(self) -> Iterator[KarakaArc]:
        """Lend karakas down the tree. Only a verb's first may be borrowed from later words."""
        filled = {(arc.head, arc.karaka): arc.dependent for arc in self.arcs}
        waiting = [self.verb]
        for above in waiting:
            for arc in (arc for arc in self.arcs if arc.head == above):
                waiting.append(verb := arc.dependent)
                if above not in self.charts or verb not in self.charts:
                    continue
                rows = (d for d in self.charts[above].demands if d.karaka == arc.karaka)
                controls = next((demand.controls for demand in rows), ())
                for row, demand in enumerate(self.charts[verb].demands):
                    names = demand.shares and (*(() if row else controls), *demand.shares)
                    lent = next((filled[above, n] for n in names if (above, n) in filled), verb)
                    is_free = (verb, demand.karaka) not in filled and lent != verb
                    if is_free and (not row or lent.start < verb.start):
                        filled[verb, demand.karaka] = lent
                        yield KarakaArc(verb, demand.karaka, lent, shared=True)

    @property
    def karakas(self) -> dict[str, str]:
        """The head word of each group of the main verb. Of two alike, it has the first."""
        labels = sorted({arc.karaka for arc in self.arcs if arc.head == self.verb})
        return {label: self[label].head for label in labels}

    def get(self, karaka: str, verb: WordGroup | None = None) -> WordGroup | None:
        wanted = verb or self.verb, karaka
        return next((arc.dependent for arc in self.arcs if arc[:2] == wanted), None)

    def __getitem__(self, karaka: str) -> WordGroup:
        if (group := self.get(karaka)) is None:
            raise KeyError(karaka)
        return group

    def __contains__(self, karaka: str) -> bool:
        return self.get(karaka) is not None

    def table(self) -> Rows[tuple[str, str, str]]:
        rows = (
            (a.head.text, a.karaka + " (shared)" * a.shared, a.dependent.text) for a in self.arcs
        )
        return Rows(("head", "karaka", "group"), rows)

    def graph(self) -> DependencyGraph:
        """Return the tree over single words. The rest of a group hangs from its head as `lwg`."""
        rows = [(w, "", "", "", "", self.verb.position + 1, "lwg") for w in self.words]
        above = self._above()
        for group in self.groups:
            for i in range(group.start, group.end):
                rows[i] = (self.words[i], "", "", "", "", group.position + 1, "lwg")
            head, label = above[group]
            number = head.position + 1 if head else 0
            rows[group.position] = (group.head, group.lemma, group.kind, "", "", number, label)
        return DependencyGraph.of_rows(rows)

    def _above(self) -> dict[WordGroup, tuple[WordGroup | None, str]]:
        above: dict[WordGroup, tuple[WordGroup | None, str]] = {}
        for i, group in enumerate(self.groups):
            finite = (g for g in self.groups[i:] if g.kind == "verb" and not g.vibhakti)
            is_link = group.kind == "conjunction"
            above[group] = (next(finite, self.verb), "conj") if is_link else (self.verb, "rsym")
        above |= {arc.dependent: (arc.head, arc.karaka) for arc in self.arcs if not arc.shared}
        return above | {self.verb: (None, "main")}

    def to_svg(self) -> str:
        """Draw the groups, each over its vibhakti or its verb's label, under their arcs."""
        shown = [group for group in self.groups if group.kind != "punctuation"]
        above = self._above()
        rows = []
        for group in shown:
            head, label = above[group]
            below = group.vibhakti
            if group.tam:
                below = " + ".join(filter(None, [group.lemma, group.tam, below.strip(NONE)]))
            rows.append(
                (group.text, "", below, "", "", shown.index(head) + 1 if head else 0, label)
            )
        return DependencyGraph.of_rows(rows).to_svg()

    def _repr_html_(self) -> str:
        has_shared = any(arc.shared for arc in self.arcs)
        return scrolling(self.to_svg()) + (self.table()._repr_html_() if has_shared else "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KarakaSolution) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(self.arcs))

    def __str__(self) -> str:
        def of(verb: WordGroup) -> str:
            own = (arc for arc in self.arcs if arc.head == verb)
            parts = (f"{a.karaka}={f'[{a.dependent}]' if a.shared else a.dependent}" for a in own)
            return f"{verb}({', '.join(parts)})"

        heads = dict.fromkeys([self.verb, *(arc.head for arc in self.arcs)])
        return "; ".join(map(of, heads))

    def __repr__(self) -> str:
        return f"<{self}>"


def _penalties(arcs: Sequence[Option], groups: Sequence[WordGroup]) -> Iterator[str]:
    for arc in arcs:
        for reason in dict.fromkeys(arc.reasons):
            yield f"{arc.label} {groups[arc.group]}: {reason}"
    for one, other in combinations((arc for arc in arcs if arc.slot is not None), 2):
        if one.head == other.head and (one.slot or 0) > (other.slot or 0):
            yield f"order: {one.label} before {other.label}"
