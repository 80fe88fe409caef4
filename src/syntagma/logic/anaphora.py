"""Which referents a condition can see, and which of them a pronoun can mean."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, SyntagmaError, choices
from syntagma.core.rows import Rows
from syntagma.logic import terms
from syntagma.logic._kernels import nodes
from syntagma.logic.boxes import PossibleAntecedents, Proposition
from syntagma.logic.terms import EqualityExpression, Expression, as_expression

_WORDS = {
    "male": "he him his himself male masc masculine man boy father son brother uncle nephew king "
    "prince husband gentleman grandfather guy lord monk waiter groom mr",
    "female": "she her hers herself female fem feminine woman girl mother daughter sister aunt "
    "niece queen princess wife lady grandmother nun waitress actress bride widow mrs ms",
    "neuter": "it its itself neuter neut nonhuman inanimate thing object car book house bone ball "
    "table chair door window key letter garden kitchen city bicycle bike apple cake computer",
    "person": "person human people farmer student teacher professor doctor nurse lawyer child "
    "friend author writer owner driver linguist politician boxer customer neighbour neighbor",
    "animal": "animal dog cat donkey horse cow bird owl fox mouse fish sheep pig goat lion rabbit",
    "singular": "he him his himself she her hers herself it its itself sg sing singular",
    "plural": "they them their theirs themselves pl plur plural group people men women children "
    "boys girls",
}
_FEATURES: dict[str, set[str]] = {}
for _feature, _words in _WORDS.items():
    for _word in _words.split():
        _FEATURES.setdefault(_word, set()).add(_feature)
_PRONOUNS = frozenset(
    "pro he him his himself she her hers herself it its itself they them their theirs "
    "themselves".split()
)
# How well each kind of referent fits a pronoun's gender: 0 not at all, 1 barely, 2 maybe, 3 well.
_FITS = {
    "male": {"male": 3, "female": 0, "neuter": 0, "person": 3, "animal": 1, "name": 3},
    "female": {"female": 3, "male": 0, "neuter": 0, "person": 3, "animal": 1, "name": 3},
    "neuter": {"neuter": 3, "animal": 3, "male": 0, "female": 0, "person": 0, "name": 1},
}


class AnaphoraResolutionException(SyntagmaError, LookupError):
    """A pronoun has no antecedent that is accessible and agrees with it."""


class Access(NamedTuple):
    condition: Expression
    referents: tuple[str, ...]  # From the outermost box inwards.


class _Referent:
    def __init__(self, name: str, barrier: str) -> None:
        self.name, self.barrier = name, barrier  # What hides it from the conditions outside.
        self.predicates: list[str] = []
        self.term, self.is_event = nodes.leaf(name), nodes.sort_of(name) == 2


_Visible = dict[str, _Referent]


class _Walk:
    """Rebuilds a term, and passes each simple condition to `_visit` with what it can see."""

    def __init__(self) -> None:
        self.referents: list[_Referent] = []

    def _visit(self, condition: Expression, visible: _Visible) -> Expression:
        raise NotImplementedError

    def closed(self, term: Expression, visible: _Visible, barrier: str) -> Expression:
        if term.kind == nodes.APPLY and _is_simple(term):  # As most are.
            return self._visit(term, visible)
        before, opening = len(visible), term.parts[0] if term.kind == nodes.IMPLY else term
        shadowed = {name: visible[name] for name in nodes.exported(opening) if name in visible}
        term = self._open(term, visible, barrier)
        while len(visible) > before:
            visible.popitem()
        visible.update(shadowed)
        return term

    def _open(self, term: Expression, visible: _Visible, barrier: str) -> Expression:
        if term.kind == nodes.MERGE:
            return term.rebuilt(*[self._open(part, visible, barrier) for part in term.parts])
        if term.kind == nodes.IMPLY:
            first = self._open(term.parts[0], visible, "a conditional or a universal")
            return first > self.closed(term.parts[1], visible, "the consequent of a conditional")
        if term.kind == nodes.BOX:
            own = {name: _Referent(name, barrier) for name in term.bound}
            self.referents += own.values()
            visible.update(own)
            for part in term.parts:
                predicate, name = _description(part)
                # What an inner box says of an outer referent may be denied or supposed.
                if name in own or (name in visible and _is_pronoun(part)):
                    visible[name].predicates.append(predicate)
            barrier = "an inner box"
        elif isinstance(term, Proposition):
            return Proposition(term.parts[0], self.closed(term.drs, visible, "a proposition"))
        elif _is_simple(term):
            return self._visit(term, visible)
        elif isinstance(term, terms.NegatedExpression | terms.OrExpression):
            barrier = "a negation" if len(term.parts) == 1 else "a disjunction"
        return term.rebuilt(*[self.closed(part, visible, barrier) for part in term.parts])


def _description(condition: Expression) -> tuple[str, str]:
    """Return what kind of thing a condition says that a referent is, and that referent."""
    if isinstance(condition, Proposition):
        return "thing", condition.parts[0].name
    if condition.size == 3 and len(condition.parts) == 2:
        first, second = condition.parts[0].name, condition.parts[1].name
        if condition.kind == nodes.APPLY:
            return first, second
        if isinstance(condition, EqualityExpression) and not nodes.sort_of(second):
            return second.capitalize(), first
    return "", ""


def _is_pronoun(term: Expression) -> bool:
    return term.kind == nodes.APPLY and term.size == 3 and term.parts[0].name.lower() in _PRONOUNS


def _is_simple(condition: Expression) -> bool:
    """Say whether a condition has no box, and no pronoun in any of its parts."""
    if condition.has_box:
        return False
    is_flat = condition.size == len(condition.parts) + 1
    return is_flat or not any(map(_is_pronoun, condition.walk()))


def accessible(drs: Expression | str) -> Rows[Access]:
    """Return each simple condition with the referents that it can see.

    >>> [seen for _, seen in accessible("([x],[-([y],[car(y)]), red(x)])")]
    [('x', 'y'), ('x',)]
    """
    survey = _Survey()
    survey.closed(as_expression(drs).simplify(), {}, "")
    return Rows(["Condition", "Accessible"], survey.rows)


class _Survey(_Walk):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Access] = []

    def _visit(self, condition: Expression, visible: _Visible) -> Expression:
        rows, seen = self.rows, tuple(visible)
        rows.append(Access(condition, rows[-1][1] if rows and rows[-1][1] == seen else seen))
        return condition


def resolve_anaphora(
    expression: Expression | str, *, lexicon: Mapping[str, str] | None = None
) -> Expression:
    """Replace each `PRO(z)`, `he(z)`, `she(z)`, `it(z)` or `they(z)` with an equation.

    Gender and number come from conditions such as `woman(x)`, `female(x)` and `plural(x)`.
    `lexicon` adds predicates, as in `{"Kim": "female", "crowd": "neuter plural"}`.

    >>> print(resolve_anaphora("([x,y,z],[woman(x), dog(y), she(z)])"))
    ([x,y,z],[woman(x), dog(y), (z = x)])
    """
    term = as_expression(expression).simplify()
    return _Resolver(_extended(lexicon) if lexicon else _FEATURES).closed(term, {}, "")


def _extended(lexicon: Mapping[str, str]) -> dict[str, set[str]]:
    own = {check_text(w).lower(): {*check_text(f).split()} for w, f in terms.table(lexicon).items()}
    for feature in sorted(set[str]().union(*own.values()) - _WORDS.keys()):
        raise ArgumentError(f"there is no feature {feature!r}", fix=choices(feature, _WORDS))
    return _FEATURES | own


class _Resolver(_Walk):
    def __init__(self, lexicon: dict[str, set[str]]) -> None:
        super().__init__()
        self._lexicon = lexicon
        self._known: dict[tuple[str, ...], set[str]] = {}

    def _features(self, predicates: list[str]) -> set[str]:
        if (key := tuple(predicates)) not in self._known:
            found = self._known[key] = set()
            for word in predicates:
                lower = word.lower()
                if lower not in self._lexicon and lower[-1:] == "s" and lower[:-1] in self._lexicon:
                    found |= self._lexicon[lower[:-1]] | {"plural"}
                is_name = word[:1].isupper() and word[1:].islower()
                found |= self._lexicon.get(lower, {"name"} if is_name else set())
        return self._known[key]

    def _fit(self, wanted: set[str], referent: _Referent) -> int:
        features = self._features(referent.predicates)
        if "plural" in wanted:
            return 3 if "plural" in features else 0 if "singular" in features else 1
        if "singular" in wanted and "plural" in features:
            return 0
        fits = next((_FITS[gender] for gender in _FITS if gender in wanted), None)
        return 3 if fits is None else next((fits[x] for x in fits if x in features), 2)

    def _ranked(
        self, name: str, wanted: set[str], referents: Iterable[_Referent]
    ) -> tuple[int, list[_Referent]]:
        """Return the best fit that any referent has to a pronoun, and those that have it."""
        is_event = nodes.sort_of(name) == 2
        others = [x for x in referents if x.name != name and x.is_event == is_event]
        # Another pronoun only repeats its own antecedent. NLTK lists it for a bare `PRO`.
        if not wanted:
            return 3 * bool(others), others
        others = [x for x in others if _PRONOUNS.isdisjoint(map(str.lower, x.predicates))]
        fits = [self._fit(wanted, x) for x in others]
        best = max(fits, default=0)
        return best, [x for x, fit in zip(others, fits, strict=True) if fit == best]

    def _visit(self, condition: Expression, visible: _Visible) -> Expression:
        if not _is_pronoun(condition):
            return condition
        word, pronoun = condition.parts
        own = visible.get(pronoun.name)
        # Only what is said of the pronoun's own form counts: "it is a man" constrains nothing.
        wanted: set[str] = set()
        for form in (word.name, *own.predicates) if own else (word.name,):
            if (form := form.lower()) in _AGREEMENT:
                wanted.update(self._lexicon.get(form, ()))
        best, found = self._ranked(pronoun.name, wanted, visible.values())
        if best <= 1:
            unseen = [x for x in self.referents if visible.get(x.name) is not x]
            better, hidden = self._ranked(pronoun.name, wanted, unseen)
            if better > best:
                raise _inaccessible(condition, hidden[-1])
        if not best:
            reason = f"none of {', '.join(x.name for x in found)} agrees in gender and number"
            raise _unresolved(condition, reason if found else "no other referent is accessible")
        names = [x.term for x in found]
        return EqualityExpression(pronoun, PossibleAntecedents(names) if names[1:] else names[0])


_AGREEMENT = _PRONOUNS | set(
    "male masc masculine female fem feminine neuter neut nonhuman inanimate "
    "sg sing singular pl plur plural".split()
)


def _unresolved(condition: Expression, reason: str) -> AnaphoraResolutionException:
    return AnaphoraResolutionException(f"{condition} does not resolve to anything: {reason}")


def _inaccessible(condition: Expression, referent: _Referent) -> AnaphoraResolutionException:
    what = f"{referent.predicates[0]}({referent.name})" if referent.predicates else referent.name
    return _unresolved(condition, f"{what} is inaccessible, since it is inside {referent.barrier}")
