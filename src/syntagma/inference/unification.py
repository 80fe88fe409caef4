"""Unifying, matching and ordering the terms of clauses, in which a variable is an integer."""

from syntagma.inference.formulas import Term

Bindings = dict[int, Term]


def unify(first: Term, second: Term) -> Bindings | None:
    """Return the most general unifier. Its values may hold variables that it binds too."""
    bindings: Bindings = {}
    pairs = [(first, second)]
    while pairs:
        a, b = pairs.pop()
        while type(a) is int and a in bindings:
            a = bindings[a]
        while type(b) is int and b in bindings:
            b = bindings[b]
        if type(a) is tuple and type(b) is tuple:
            if a[0] != b[0] or len(a) != len(b):
                return None
            if a is not b:
                pairs += zip(a[1:], b[1:], strict=True)
        elif a != b:
            variable, value = (a, b) if type(a) is int else (b, a)
            if type(value) is tuple and len(value) > 1 and _occurs(variable, value, bindings):
                return None
            bindings[variable] = value
    return bindings


def _occurs(variable: int, term: Term, bindings: Bindings) -> bool:
    terms, seen = [term], set()
    for each in terms:
        if type(each) is tuple:
            terms += each[1:]
        elif each not in seen:
            seen.add(each)
            if each in bindings:
                terms.append(bindings[each])
    return variable in seen


def resolved(term: Term, bindings: Bindings) -> Term:
    while type(term) is int:
        if term not in bindings:
            return term
        term = bindings[term]
    return (term[0], *[resolved(each, bindings) for each in term[1:]]) if len(term) > 1 else term


def match(pattern: Term, term: Term, bindings: Bindings) -> bool:
    """Extend `bindings` so that they turn the pattern into the term, if they can."""
    if type(pattern) is int:
        return bool(bindings.setdefault(pattern, term) == term)
    if type(term) is int or pattern[0] != term[0] or len(pattern) != len(term):
        return False
    for i in range(1, len(term)):  # noqa: SIM110  A generator would double the time.
        if not match(pattern[i], term[i], bindings):
            return False
    return True


def apart(term: Term) -> Term:
    """Rename the variables to negative ones, which no stored clause has."""
    return ~term if type(term) is int else (term[0], *map(apart, term[1:]))


def subterms(term: Term) -> list[Term]:
    found = [term]
    for each in found:
        if type(each) is tuple:
            found += each[1:]
    return found


def greater(first: Term, second: Term) -> bool:
    """Say whether `first` is above `second` in the Knuth-Bendix order, in all their instances."""
    if type(first) is int:
        return False
    ours, theirs = subterms(first), subterms(second)
    if len(ours) < len(theirs):
        return False
    if any(ours.count(each) < theirs.count(each) for each in theirs if type(each) is int):
        return False
    if len(ours) > len(theirs):
        return True
    if (len(first), first[0]) != (len(second), second[0]):
        return bool((len(first), first[0]) > (len(second), second[0]))
    return next((greater(a, b) for a, b in zip(first, second, strict=True) if a != b), False)
