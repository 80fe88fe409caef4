"""Replace rules and restrictions.

A rule set first writes each replacement between two markers. The strings of symbol pairs that
break a rule are then subtracted, one kind of fault at a time, and the markers are erased. Since
both sides are there at once, a context may look at either.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from syntagma.core.errors import ArgumentError
from syntagma.fst import operations as op
from syntagma.fst.net import BOUNDARY, LOWER, MARKER, TARGET, UPPER, Net, listed
from syntagma.fst.operations import ANY, EDGE, EMPTY, concatenation as cat, difference, star, union

Context = tuple[Net, Net]

FOCUS, _CLOSE = f"{MARKER}focus", f"{MARKER}close"
MARK = op.string([FOCUS])
EVERYTHING = star(union(ANY, EDGE))


class Replacement(NamedTuple):
    relation: Net
    obliged: dict[int, Net]  # The strings that must be replaced, on each side that has any.
    match: str = ""  # "longest" or "shortest", for a directed rule.
    from_right: bool = False
    once: bool = False  # The empty string matches once in each place, as in `[..]`.


class Rule(NamedTuple):
    replacements: Sequence[Replacement]
    contexts: Sequence[Context] = ()
    sides: tuple[int, int] = (UPPER, UPPER)  # Where the left and the right context are matched.


def out_of_context(centre: Net, contexts: Sequence[Context], everything: Net) -> Net:
    """Return the strings with a `centre` that is in none of the contexts, which are whole strings.

    This is Yli-Jyrä and Koskenniemi's generalised restriction.
    """
    if len(contexts) == 1:
        [(left, right)] = contexts
        before = cat(difference(everything, left), centre, everything)
        return union(before, cat(everything, centre, difference(everything, right)))
    marked = cat(MARK, centre, MARK)
    strays = cat(everything, marked, everything)
    for left, right in contexts:
        strays = difference(strays, cat(left, marked, right))
    return op.substitution(strays, {FOCUS: ""})


def unbounded(net: Net) -> Net:
    """Keep the strings that have a boundary at each end and nowhere else, without those two."""
    erase = op.cross_product(EDGE, EMPTY)
    peel = cat(erase, op.ANYTHING, erase)
    return op.projection(op.composition(net, peel), LOWER)


def _whole(context: Context) -> Context:
    if not all(side.is_acceptor for side in context):
        raise ArgumentError("a context cannot have pairs such as a:b", fix="Name one side")
    return cat(EVERYTHING, op.unweighted(context[0])), cat(op.unweighted(context[1]), EVERYTHING)


def restriction(centre: Net, contexts: Sequence[Context]) -> Net:
    """`centre => left _ right, ...`"""
    if not centre.is_acceptor:
        raise ArgumentError("=> cannot restrict pairs such as a:b", fix="Use a two-level rule")
    strays = out_of_context(op.unweighted(centre), [*map(_whole, contexts)], EVERYTHING)
    return op.complement(unbounded(strays))


def replacement(rules: Sequence[Rule]) -> Net:
    """Return the relation of rules that apply in parallel."""
    directions = {each.from_right for rule in rules for each in rule.replacements if each.match}
    if len(directions) > 1:
        raise ArgumentError("parallel rules cannot start from both the left and the right")
    if True in directions:
        return op.reversal(replacement([*map(_mirrored, rules)]))
    if any(BOUNDARY in each.relation.symbols for rule in rules for each in rule.replacements):
        raise ArgumentError(".#. cannot be replaced", fix="Put it in a context: || .#. _")
    return _Rewriting(rules).relation()


def _mirrored(rule: Rule) -> Rule:
    return Rule(
        [
            Replacement(
                op.reversal(relation),
                {side: op.reversal(net) for side, net in obliged.items()},
                match,
                once=once,
            )
            for relation, obliged, match, _, once in rule.replacements
        ],
        [(op.reversal(right), op.reversal(left)) for left, right in rule.contexts],
        (rule.sides[1], rule.sides[0]),
    )


class _Rewriting:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.names = [_CLOSE, *(f"{MARKER}{number}" for number in range(len(rules)))]
        self.markers, self.opens = op.any_of(self.names), op.any_of(self.names[1:])
        self.close = op.string([_CLOSE])
        opens = [op.string([name]) for name in self.names[1:]]
        relations = [union(*(each.relation for each in rule.replacements)) for rule in rules]
        blocks = [cat(x, y, self.close) for x, y in zip(opens, relations, strict=True)]
        net = self.candidates = cat(EDGE, star(union(ANY, *blocks)), EDGE)
        labels = sorted({(upper, lower) for upper, lower in net.arcs[:, :TARGET].tolist()})
        loops = [(0, 0, net.symbols[upper], net.symbols[lower], 0.0) for upper, lower in labels]
        self.everything = listed(loops, {0: 0}, net.symbols)
        self.plain = difference(self.everything, self.around(self.markers))
        # Faults are only ever taken from the candidates, so any content will do for their blocks.
        self.blocks = [cat(each, self.plain, self.close) for each in opens]
        self.outside = difference(self.everything, cat(self.everything, self.opens, self.plain))

    def around(self, net: Net) -> Net:
        return cat(self.everything, net, self.everything)

    def seen(self, language: Net, side: int) -> Net:
        """Return the strings of pairs and markers that spell a language on one side."""
        marked = op.ignoring(language, self.markers)
        if side == UPPER:
            return op.composition(marked, self.everything)
        return op.composition(self.everything, marked)

    def relation(self) -> Net:
        net = self.candidates
        for rule, block in zip(self.rules, self.blocks, strict=True):
            contexts = [
                (self.seen(left, rule.sides[0]), self.seen(right, rule.sides[1]))
                for left, right in map(_whole, rule.contexts)
            ]
            if contexts:
                strays = out_of_context(block, contexts, self.everything)
                net = difference(net, strays)
            contexts = contexts or [(self.everything, self.everything)]
            net = reduce(difference, self.faults(rule, block, contexts), net)
        return op.substitution(net, dict.fromkeys([*self.names, BOUNDARY], ""))

    def faults(self, rule: Rule, block: Net, contexts: Sequence[Context]) -> list[Net]:
        def matches(languages: Iterable[Net]) -> Net:
            return difference(union(*languages), EMPTY)

        each, cut_short, faults = rule.replacements, op.NOTHING, []
        missed = [matches(net for x in each for net in x.obliged.values())]
        for match in sorted({x.match for x in each} - {""}):
            found = self.seen(
                matches(op.domain(x.relation) for x in each if x.match == match), UPPER
            )
            missed.append(op.intersection(found, self.passed_over(match)))
            if match == "shortest":
                cut_short = op.intersection(found, cat(self.opens, self.plain))
        for insertion in (x for x in each if x.once):
            faults += self.insertion_faults(insertion, block, contexts)
        for left, right in contexts:
            start = op.intersection(left, self.outside)
            faults.append(op.chained(start, union(*missed), right))
            if cut_short is not op.NOTHING:
                reads = op.intersection(self.plain, self.seen(cat(ANY, EVERYTHING), UPPER))
                goes_on = op.intersection(right, cat(reads, self.everything))
                faults.append(op.chained(start, cut_short, goes_on))
        return faults

    def passed_over(self, match: str) -> Net:
        """Return the stretches that a directed rule would have taken, if they matched."""
        earlier = cat(ANY, self.everything)
        if match != "longest":
            return earlier
        more = self.seen(cat(ANY, EVERYTHING), UPPER)
        return union(earlier, cat(self.opens, self.plain, self.close, more))

    def insertion_faults(
        self, each: Replacement, block: Net, contexts: Sequence[Context]
    ) -> list[Net]:
        side = min(each.obliged, default=UPPER)
        if op.domain(each.relation, side).finals[0]:
            return []
        empty = self.seen(EMPTY, side)
        blocks = union(*self.blocks)
        insertions = op.intersection(blocks, empty)
        own = op.intersection(block, empty)
        faults = [self.around(union(cat(own, insertions), cat(insertions, own)))]
        if each.obliged:
            solid = union(ANY, EDGE, difference(blocks, empty))
            before = op.intersection(self.outside, cat(self.everything, solid))
            for left, right in contexts:
                after = op.intersection(right, cat(solid, self.everything))
                faults.append(cat(op.intersection(left, before), after))
        return faults
