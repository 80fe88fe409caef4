"""The constraint graph: the arcs that each chart of each verb offers, and what they cost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syntagma.parse.karaka.charts import ANY, NONE, Chart, Demand, transformed
from syntagma.parse.karaka.clauses import clauses
from syntagma.parse.karaka.compounds import join_rule
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.groups import Unit, modifies
from syntagma.parse.karaka.solver import Clause, Frame, Option
from syntagma.parse.karaka.verbs import Verb

JOIN, LEFT_OVER = "+", "left over"

_AGREEMENT, _NOT_PREFERRED, _AVOIDED, _UNCERTAIN, _DISTANT, _ADJUNCT = 5, 4, 2, 1, 1, 1
_INSIDE = 2  # An unknown word before a marked noun is likelier part of its name.
_SILENT = 2  # A finite verb whose agent is left unsaid.
_BARE = 4  # A stem with no ending is seldom a whole verb.
_UNMET, _LEFT_OVER = 100, 150
_PLACES = {
    "early": "not after a marked group",
    "late": "after a marked group",
    "distant": "not next to the verb",
}


class Settings(NamedTuple):
    grammar: KarakaGrammar
    transform: bool
    dropped: bool


class Problem:
    """With `joining`, a word may join the next. With `failing`, any constraint may be broken."""

    def __init__(
        self, units: Sequence[Unit], settings: Settings, *, joining: bool, failing: bool
    ) -> None:
        self.grammar, self._settings = settings.grammar, settings
        self._joining, self._failing = joining, failing
        self.clauses, self.units = clauses(units)
        self.charts: dict[int, list[tuple[Verb, Chart]]] = {}
        self.frames: dict[int, list[Frame]] = {}
        for clause in self.clauses:
            self._mark_places(clause)
            local = {i: [*self._local(i, clause)] for i in clause.groups}
            for verb in [clause.verb, *(i for i in clause.groups if self.units[i].kind == "verb")]:
                within = [i for i in clause.groups if verb == clause.verb or i < verb]
                charts = [*self._charts(self.units[verb])]
                self.charts[verb] = [(reading, chart) for reading, chart, _ in charts]
                self.frames[verb] = [
                    self._frame(verb, number, rank, {i: local[i] for i in within})
                    for number, (_, _, rank) in enumerate(charts)
                ]

    def _mark_places(self, clause: Clause) -> None:
        """Give the groups that have no vibhakti the features of where they stand."""
        is_late = is_owned = False
        for i in clause.groups:
            unit = self.units[i]
            if unit.vibhakti != NONE:
                is_owned = modifies(unit, self.grammar)
                is_late |= unit.is_nominal and not is_owned
                continue
            places = {
                "early": not is_late,
                "late": is_late,
                "owned": is_owned,
                "last": i == clause.verb - 1,
                "set-off": i == 0 and self.units[1].lemma in (",", "!"),
            }
            features = unit.features.difference(places).union(filter(places.get, places))
            self.units[i] = unit._replace(features=features)

    def _charts(self, unit: Unit) -> Iterator[tuple[Verb, Chart, int]]:
        rules = self.grammar.transformations.values() if self._settings.transform else ()
        seen = set()
        for verb in unit.verbs:
            charts = self.grammar.charts_of(verb.lemma) or self.grammar.charts_of(ANY)
            agreement = verb.features & frozenset().union(*self.grammar.dimensions)
            for rank, default in enumerate(charts):
                for chart in transformed(default, verb.features, rules):
                    if (chart.demands, agreement) not in seen:
                        seen.add((chart.demands, agreement))
                        yield verb, chart, rank + _BARE * ({"bare", "finite"} <= verb.features)

    def _local(self, i: int, clause: Clause) -> Iterator[Option]:
        """Yield the arcs to a noun, which do not depend on any verb."""
        unit, units = self.units[i], self.units
        if self._joining and "listed" in unit.features:
            yield Option(i, i + 1, JOIN)
            return
        if (
            self._joining
            and units[i + 1 :]
            and (join := join_rule(unit, units[i + 1], self.grammar))
        ):
            yield Option(i, i + 1, JOIN, cost=join.cost or 0)
        if rule := _first(self.grammar.modifiers, unit):
            noun = self._antecedent(i, clause) if unit.kind == "clause" else self._next_noun(i)
            if noun is not None:
                yield Option(i, noun, rule.karaka)

    def _next_noun(self, i: int) -> int | None:
        for j, unit in enumerate(self.units[i + 1 :], i + 1):
            if unit.kind == "noun":
                return j
            if (unit.kind != "adjective" and "participle" not in unit.features) or unit.is_finite:
                break
        return None

    def _antecedent(self, i: int, clause: Clause) -> int | None:
        nouns = [j for j in clause.groups if self.units[j].kind == "noun"]
        before = [j for j in nouns[::-1] if j < i]
        pointed = [j for j in before or nouns if "correlative" in self.units[j].features]
        is_inside = i < clause.verb
        return next(iter(before if before and is_inside else pointed or before), None)

    def _frame(self, verb: int, number: int, rank: int, local: dict[int, list[Option]]) -> Frame:
        reading, chart = self.charts[verb][number]
        unmarked = (d.karaka for d in chart.demands if NONE in d.vibhaktis)
        agreeing = min(
            {*unmarked} & {*self.grammar.agreeing}, key=self.grammar.agreeing.index, default=""
        )
        nearest = max((i for i in local if i < verb and self.units[i].kind == "verb"), default=-1)
        options = {}
        for i, own in local.items():
            unit = self.units[i]
            is_bound = any(o.label != JOIN for o in own) and not (
                unit.kind == "verb" and unit.vibhakti == NONE
            )
            if is_bound or (self._joining and "listed" in unit.features):
                options[i] = own
                continue
            arcs = self._arcs(i, verb, chart, reading, agreeing)
            options[i] = [
                *own,
                *(_plus(a, _DISTANT, "distance") if i < nearest else a for a in arcs),
            ]
            if self._failing:
                cost = _LEFT_OVER + (len(options) == 1)  # The first group is blamed last.
                options[i].append(Option(i, verb, LEFT_OVER, cost=cost))
        unmet = _UNMET if self._failing or self._settings.dropped else None
        vacancies = [0 if demand.optional else unmet for demand in chart.demands]
        for slot, demand in enumerate(chart.demands):
            if demand.optional and demand.karaka in self.grammar.agreeing[:1]:
                vacancies[slot] = _SILENT * ("finite" in reading.features)
        return Frame(verb, number, rank, vacancies, options)

    def _arcs(
        self, i: int, verb: int, chart: Chart, reading: Verb, agreeing: str
    ) -> Iterator[Option]:
        """An adjunct rule that names a feature, such as time, comes before an optional karaka.

        Any other takes a group only when each karaka that could have it is filled.
        """
        unit, needs = self.units[i], 0
        if i != verb - 1 and unit.vibhakti == NONE:
            unit = unit._replace(features=unit.features | {"distant"})
        adjunct = _first(self.grammar.adjuncts, unit)
        is_specific = adjunct is not None and bool(adjunct.only) and not adjunct.optional
        for slot, demand in enumerate(chart.demands):
            if not demand.accepts(unit.kind, unit.vibhakti, unit.features):
                continue
            yields = is_specific and demand.optional and unit.kind == "noun"
            if yields or (demand.adjacent and i != verb - 1):
                continue
            needs |= 1 << slot
            option = _judged(Option(i, verb, demand.karaka, slot), demand, unit)
            if self._joining and demand.optional and self._may_join(i):
                option = _plus(option, _INSIDE, "may be part of the next group")
            if is_specific and unit.kind == "noun":
                option = _plus(option, _NOT_PREFERRED, f"likelier as {adjunct and adjunct.karaka}")
            if demand.karaka == agreeing and unit.vibhakti == NONE:
                for values in self.grammar.dimensions:
                    its, verbs = unit.features & values, reading.features & values
                    if its and verbs and not its & verbs:
                        option = _plus(option, _AGREEMENT, "agreement")
            yield option
        if adjunct:
            needs *= not (is_specific and unit.kind == "noun")
            yield _judged(Option(i, verb, adjunct.karaka, None, _ADJUNCT, needs), adjunct, unit)

    def _may_join(self, i: int) -> bool:
        unit, rest = self.units[i], self.units[i + 1 : i + 2]
        is_open = unit.vibhakti == NONE and "unknown" in unit.features
        return is_open and any(each.is_nominal and "marked" in each.features for each in rest)


def _first(rules: Sequence[Demand], unit: Unit) -> Demand | None:
    return next((r for r in rules if r.accepts(unit.kind, unit.vibhakti, unit.features)), None)


def _plus(option: Option, cost: int, reason: str) -> Option:
    return option._replace(cost=option.cost + cost, reasons=(*option.reasons, reason))


def _judged(option: Option, demand: Demand, unit: Unit) -> Option:
    if demand.prefer and unit.features.isdisjoint(demand.prefer):
        wanted = " or ".join(demand.prefer)
        if unit.features & {"unknown", "vague"}:
            option = _plus(option, _UNCERTAIN, f"not known to be {wanted}")
        else:
            option = _plus(option, _NOT_PREFERRED, f"not {wanted}")
    for feature in demand.avoid:
        if feature in unit.features:
            option = _plus(option, _AVOIDED, _PLACES.get(feature, feature))
    return option
