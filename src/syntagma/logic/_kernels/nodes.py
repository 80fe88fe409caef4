"""The nodes of terms, with scope, substitution and reduction.

Chains are flat: `a & b & c`, `f(a)(b)` and `all x y.` are one node each. So length costs no depth,
and depth has a limit that makes recursion safe.

A box's referents stay in scope after it, through the rest of a merge and into a consequent. Each
walk goes from left to right, and so meets a referent before any use of it.
"""
# mypy: disable-error-code="attr-defined, has-type"

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.object import PyObject, PyTypeObject
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM
from cython.cimports.cpython.type import PyType_IsSubtype
from cython.cimports.syntagma.logic._kernels.nodes import (
    APPLY,
    BOX,
    CHAIN,
    IMPLY,
    LAMBDA,
    MERGE,
    NAME,
    PLAIN,  # noqa: F401
    QUANTIFIER,
)

from syntagma.core.errors import ArgumentTypeError, LimitError

DEEPEST = 250
LARGEST = 5_000_000  # Symbols in one term.
MOST_REDUCTIONS = cython.declare(cython.long, 100_000)  # And one more for each symbol of the term.
MOST_WORK = cython.declare(cython.long, 10_000_000)  # Parts built in one reduction.

NAME_CLASSES: list[Any] = []  # Of constants, individuals, events and functions.

_DEEPEST = cython.declare(cython.int, DEEPEST)
_UNSHARED = cython.declare(cython.ulonglong, 2**37 - 1)
_LARGEST = cython.declare(cython.long, LARGEST)


@cython.cclass
class Node:
    @cython.ccall
    def unbound(self) -> frozenset[str]:
        """Return the names that nothing within the term binds, constants too."""
        if self.known_unbound is None:
            found: set[str] = set()
            _gather(self, found, None if self.kind == NAME else _Scope())
            self.known_unbound = frozenset(found)
        return self.known_unbound

    def simplify(self) -> Any:
        """Return the beta-normal form, with boxes merged. It is found whenever there is one."""
        return reduced(self, None)

    @cython.cfunc
    def key(self) -> object:
        if self.known_key is None:
            key: list[Any] = []
            _spell(self, key, _Scope())
            self.known_key = tuple(key)
        return self.known_key

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return False
        node: Node = other
        if self.kind == NAME or node.kind == NAME:
            return self.name == node.name
        return self is node or (self.size == node.size and self.key() == node.key())

    def __hash__(self) -> int:
        return hash(self.name if self.kind == NAME else self.key())


@cython.cfunc
def _new(cls: Any) -> Node:
    """As `Node.__new__(cls)`, which is a call through Python."""
    if not PyType_IsSubtype(cls, Node):
        raise ArgumentTypeError(f"{cls} is not a class of terms")
    nothing = ()
    arguments = cython.cast(cython.pointer[PyObject], nothing)
    return cython.cast(cython.pointer[PyTypeObject], Node).tp_new(cls, arguments, cython.NULL)


@cython.cfunc
@cython.exceptval(check=False)
def _put(parts: tuple[Any, ...], index: cython.Py_ssize_t, part: Node) -> cython.void:
    """Fill a place in a new tuple, which saves making a list first."""
    Py_INCREF(part)
    PyTuple_SET_ITEM(parts, index, part)


@cython.cfunc
def _bit(name: str) -> cython.ulonglong:
    """Each of a to z and P to Z has a bit to itself. Other names share the rest."""
    code: cython.uint = 0
    letter: cython.Py_UCS4
    for letter in name:
        code = code * 31 + ord(letter)
    one: cython.ulonglong = 1
    if len(name) == 1 and ord("a") <= code <= ord("z"):
        return one << (code - ord("a"))
    if len(name) == 1 and ord("P") <= code <= ord("Z"):
        return one << (code - ord("P") + 26)
    return one << (37 + code % 27)


@cython.ccall
def sort_of(name: str) -> cython.int:
    """Return 1, 2 or 3 for an individual, event or function variable, and 0 for a constant."""
    if not name:
        return 0
    letter: cython.Py_UCS4
    for i in range(1, len(name)):
        letter = name[i]
        if not "0" <= letter <= "9":
            return 0
    letter = name[0]
    return 2 if letter == "e" else 1 if "a" <= letter <= "z" else 3 if "A" <= letter <= "Z" else 0


@cython.ccall
def leaf(name: str, declared: object = None, cls: Any = None) -> Node:
    """The spelling chooses the class, unless that would be no kind of `cls`."""
    spelled = NAME_CLASSES[sort_of(name)]
    node: Node = _new(spelled if cls is None or issubclass(spelled, cls) else cls)
    node.name, node._declared, node.mask = name, declared, _bit(name)
    node.bound = node.parts = ()
    node.size = node.depth = 1
    return node


@cython.ccall
def build(cls: object, kind: cython.int, bound: tuple, parts: tuple) -> Node:  # type: ignore[type-arg]
    node: Node = _new(cls)
    part: Node
    nested: cython.bint = False
    for each in parts:
        if not isinstance(each, Node):
            cause = f"a term cannot hold a {type(each).__name__}"
            raise ArgumentTypeError(cause, fix="Read text with Expression.fromstring")
        nested = nested or type(each) is cls
    node._tail = 1
    if nested and kind in (CHAIN, MERGE):
        flat: list[Any] = []
        for part in parts:
            node._tail = len(part.parts) if type(part) is cls else 1
            flat.extend(part.parts if type(part) is cls else (part,))
        parts = tuple(flat)
    elif nested and APPLY <= kind <= QUANTIFIER and type(parts[0]) is cls:
        part = parts[0]
        bound, parts = part.bound if not bound else bound + part.bound, part.parts + parts[1:]
    node.kind, node.bound, node.parts = kind, bound, parts
    node.size, node.has_box, node.exports = 1 + len(bound), kind >= BOX, kind == BOX
    last: cython.int = NAME
    for part in parts:
        node.mask |= part.mask
        node.size += part.size
        node.depth = max(node.depth, part.depth)
        node.has_box |= part.has_box
        node.reducible |= part.reducible
        if kind == MERGE:
            node.exports |= part.exports
            node.reducible |= last == BOX and part.kind == BOX
            last = part.kind
        if node.size > _LARGEST:
            raise LimitError(f"a term has over {LARGEST:,} symbols")
    node.depth += 1
    if node.depth > _DEEPEST:
        raise LimitError(f"a term is nested over {DEEPEST} levels deep")
    if kind == APPLY:
        node.reducible |= _is_redex(node)
    elif kind in (LAMBDA, QUANTIFIER):
        for name in bound:
            node.mask &= ~(_bit(name) & _UNSHARED)
    return node


@cython.cfunc
def _is_redex(term: Node) -> cython.bint:
    return term.kind == APPLY and cython.cast(Node, term.parts[0]).kind == LAMBDA


@cython.cfunc
def _passes_on(term: Node, index: cython.Py_ssize_t) -> cython.bint:
    """Say whether the referents of a part are in scope in the parts after it."""
    return term.kind == MERGE or (term.kind == IMPLY and index == 0)


@cython.final
@cython.no_gc
@cython.freelist(8)
@cython.cclass
class _Scope:
    """What each name stands for, and a log by which to leave a scope."""

    values: dict[str, Any]
    log: list[Any]

    def __cinit__(self) -> None:
        self.values, self.log = {}, []

    @cython.cfunc
    def bind(self, name: str, value: object) -> cython.void:
        self.log.append(self.values.get(name))
        self.log.append(name)
        self.values[name] = value

    @cython.cfunc
    def leave(self, mark: cython.Py_ssize_t) -> cython.void:
        while len(self.log) > mark:
            name = self.log.pop()
            self.values[name] = self.log.pop()

    @cython.cfunc
    def after(self, term: Node, index: cython.Py_ssize_t, mark: cython.Py_ssize_t) -> cython.void:
        if len(self.log) > mark and not _passes_on(term, index):
            self.leave(mark)


@cython.cfunc
def _gather(term: Node, found: set[str], scope: _Scope | None) -> cython.void:
    """Collect the unbound names or, with no scope, all names."""
    if term.kind == NAME:
        if scope is None or scope.values.get(term.name) is None:
            found.add(term.name)
    elif scope is None:
        found.update(term.bound)
        for part in term.parts:
            _gather(part, found, None)
    else:
        outer = len(scope.log)
        for name in term.bound:
            scope.bind(name, True)
        inner = len(scope.log)
        for index in range(len(term.parts)):
            _gather(term.parts[index], found, scope)
            scope.after(term, index, inner)
        if not term.exports:
            scope.leave(outer)


@cython.ccall
def all_names(term: Node) -> set[str]:
    found: set[str] = set()
    _gather(term, found, None)
    return found


def names_in(term: Node, applied: cython.bint) -> set[str]:
    """Return the names that take arguments somewhere in a term, or those that stand with none."""
    found: set[str] = {term.name} if term.kind == NAME and not applied else set()
    _gather_by_use(term, applied, found)
    return found


@cython.cfunc
def _gather_by_use(term: Node, applied: cython.bint, found: set[str]) -> cython.void:
    for index in range(len(term.parts)):
        part: Node = term.parts[index]
        if part.kind != NAME:
            _gather_by_use(part, applied, found)
        elif applied == (term.kind == APPLY and index == 0):
            found.add(part.name)


@cython.cfunc
def _spell(term: Node, key: list[Any], scope: _Scope) -> cython.void:
    """Write a term in prefix order, with numbers for bound names. Referents have no order."""
    if term.kind == NAME:
        place = scope.values.get(term.name)
        if place is not None and place[1] is None:
            place[1] = len(key)
        key.append(term.name if place is None else tuple(place))
        return
    outer = len(scope.log)
    for index in range(len(term.bound)):
        scope.bind(term.bound[index], [len(key), None if term.kind == BOX else index])
    key.append((type(term), len(term.bound), len(term.parts)))
    inner = len(scope.log)
    for index in range(len(term.parts)):
        _spell(term.parts[index], key, scope)
        scope.after(term, index, inner)
    if not term.exports:
        scope.leave(outer)


@cython.ccall
def exported(term: Node) -> tuple[str, ...]:
    """Return the referents that are in scope after a term."""
    if term.kind == MERGE:
        return tuple([name for part in term.parts for name in exported(part)])
    return term.bound if term.exports else ()


@cython.final
@cython.cclass
class Fresh:
    """Gives names that are not `taken`: of the sort of an old name, or a stem and a number."""

    taken: set[str]
    counts: dict[str, int]

    def __init__(self, taken: set[str]) -> None:
        self.taken, self.counts = taken, {}

    @cython.ccall
    def like(self, old: str) -> str:
        sort = sort_of(old)
        return self.numbered("F" if sort == 3 else "e" if sort == 2 else "z")

    @cython.ccall
    def numbered(self, stem: str) -> str:
        count: cython.long = self.counts.get(stem, 0)
        while True:
            count += 1
            name = f"{stem}{count}"
            if name not in self.taken:
                self.counts[stem] = count
                self.taken.add(name)
                return name


@cython.final
@cython.no_gc
@cython.freelist(8)
@cython.cclass
class _Substitution:
    root: Node
    scope: _Scope
    incoming: tuple[Any, ...]
    mask: cython.ulonglong  # Of the names to replace,
    incoming_mask: cython.ulonglong  # and of those that a binder might capture.
    incoming_names: set[str] | None
    fresh: Fresh | None
    work: cython.long

    def __cinit__(self) -> None:
        self.scope = _Scope.__new__(_Scope)

    @cython.cfunc
    def start(self, term: Node, names: tuple[str, ...], values: tuple[Any, ...]) -> Node:
        self.root, self.incoming = term, values
        self.mask = self.incoming_mask = 0
        self.incoming_names = self.fresh = None
        for index in range(len(names)):
            value: Node = values[index]
            self.scope.bind(names[index], value)
            self.mask |= _bit(names[index])
            self.incoming_mask |= value.mask
        term = self.run(term) if term.mask & self.mask else term
        self.scope.leave(0)
        return term

    @cython.cfunc
    def arriving(self) -> set[str]:
        if self.incoming_names is None:
            self.incoming_names = set()
            for value in self.incoming:
                self.incoming_names.update(cython.cast(Node, value).unbound())
        return self.incoming_names

    @cython.cfunc
    def names(self) -> Fresh:
        if self.fresh is None:
            self.fresh = Fresh(all_names(self.root) | self.arriving())
        return self.fresh

    @cython.cfunc
    def reaches(self, term: Node) -> cython.bint:
        for name in term.unbound():  # noqa: SIM110 (A C function cannot hold a generator.)
            if self.scope.values.get(name) is not None:
                return True
        return False

    @cython.cfunc
    def enter(self, term: Node) -> tuple[str, ...]:
        """Bind a term's names, with new ones for those that would capture, and return them."""
        names: list[str] | None = None
        for index in range(len(term.bound)):
            name: str = term.bound[index]
            if _bit(name) & self.incoming_mask and name in self.arriving():
                names = names or list(term.bound)
                names[index] = self.names().like(name)
                self.mask |= _bit(name)
                self.scope.bind(name, leaf(names[index]))
            elif _bit(name) & self.mask:
                self.scope.bind(name, None)
        return term.bound if names is None else tuple(names)

    @cython.cfunc
    def run(self, term: Node) -> Node:
        if not (term.mask & self.mask or term.exports):
            return term
        scope = self.scope
        if term.kind == NAME:
            value = scope.values.get(term.name)
            return term if value is None else value
        outer: cython.Py_ssize_t = len(scope.log)
        bound = term.bound
        if bound:
            if term.size > 32 and not term.exports and not self.reaches(term):
                return term
            bound = self.enter(term)
        inner: cython.Py_ssize_t = len(scope.log)
        parts = PyTuple_New(len(term.parts))
        for index in range(len(term.parts)):
            old: Node = term.parts[index]
            new: Node = self.run(old)
            if new.exports and old.kind == NAME and _passes_on(term, index):
                fresh = self.names()
                clashes = [name for name in exported(new) if name in fresh.taken]
                fresh.taken.update(exported(new))
                new = rename_referents(new, {name: fresh.like(name) for name in clashes}, {})
            _put(parts, index, new)
            scope.after(term, index, inner)
        if not term.exports:
            scope.leave(outer)
        self.work += len(parts)
        return build(type(term), term.kind, bound, parts)


@cython.ccall
def substitute(term: Node, values: dict[str, Any]) -> Node:
    """Replace unbound names, all at once and without capture."""
    if not values:
        return term
    names = tuple([name for name in term.unbound() if name in values])
    substitution: _Substitution = _Substitution.__new__(_Substitution)
    return substitution.start(term, names, tuple([values[name] for name in names]))


@cython.ccall
def rename_referents(term: Node, names: dict[str, str], active: dict[str, Any]) -> Node:
    """Give unused `names` to exported referents. `active` gathers what later terms must replace."""
    if term.kind == MERGE:
        parts = [rename_referents(part, names, active) for part in term.parts]
        return build(type(term), MERGE, (), tuple(parts))
    if term.kind != BOX:
        return substitute(term, active)
    for name in term.bound:
        if name in names:
            active[name] = leaf(names[name])
    parts = [substitute(part, active) for part in term.parts]
    bound = [names.get(name, name) for name in term.bound]
    return build(type(term), BOX, tuple(bound), tuple(parts))


@cython.final
@cython.cclass
class Unquantifier:
    """Takes the quantifiers out of formulas in NNF, and gives each variable its own name.

    They go to `prefix`, each as its class and its variables. But given `skolem`, the stems of the
    names of constants and of functions, an existential variable gives way to a Skolem term.
    """

    prefix = cython.declare(list, visibility="readonly")
    fresh = cython.declare(Fresh, visibility="readonly")
    skolem: tuple[str, str] | None
    free: set[str]
    quantified: set[str]

    def __cinit__(self) -> None:
        self.prefix, self.fresh, self.free, self.quantified = [], Fresh(set()), set(), set()

    def __init__(self, formulas: list[Any], skolem: tuple[str, str] | None) -> None:
        self.skolem = skolem
        for formula in formulas:
            self.free.update(formula.unbound())
            _gather(formula, self.fresh.taken, None)

    def matrix(self, formula: Node) -> Any:
        self.prefix = []
        return self.stripped(formula, {})

    @cython.cfunc
    def stripped(self, term: Node, outer: dict[str, Any]) -> Node:
        if term.kind == CHAIN:
            parts = [self.stripped(part, outer) for part in term.parts]
            return build(type(term), CHAIN, (), tuple(parts))
        if term.kind != QUANTIFIER or term.symbol == "iota ":
            return substitute(term, outer)
        values = {name: outer[name] for name in term.unbound() if name in outer} if outer else {}
        if self.skolem is not None and term.symbol == "exists ":
            constant, function = self.skolem
            arguments = self.universals(term, values)
            for old in term.bound:
                head = leaf(self.fresh.numbered(function if arguments else constant))
                values[old] = head(*arguments) if arguments else head
        else:
            names = []
            for old in term.bound:
                if old in self.quantified or old in self.free:
                    values[old] = leaf(self.fresh.like(old))
                    self.quantified.add(values[old].name)
                self.quantified.add(old)
                names.append(values[old].name if old in values else old)
            self.prefix.append((type(term), names))
        return self.stripped(term.parts[0], values)

    @cython.cfunc
    def universals(self, term: Node, values: dict[str, Any]) -> list[Any]:
        """Return the variables of the prefix that a term has, once it has its `values`."""
        found = {name for name in term.unbound() if name not in values}
        for value in values.values():
            _gather(value, found, None)
        names = [name for name in found if name in self.quantified and name not in self.free]
        return [leaf(name) for name in sorted(names)]


@cython.final
@cython.no_gc
@cython.freelist(8)
@cython.cclass
class _Reduction:
    """Reduces leftmost first. With a `log`, it stops after one step, which it notes there."""

    substitution: _Substitution
    steps: cython.long
    most: cython.long
    log: list[Any] | None

    @cython.cfunc
    def normal(self, term: Node, depth: cython.int) -> Node:
        if depth > _DEEPEST:
            raise LimitError(f"the normal form is unknown after {DEEPEST} levels of nesting")
        while _is_redex(term) and not self.log:
            term = self.beta(term)
        if not term.reducible or self.log:
            return term
        if term.kind == MERGE or (term.kind == IMPLY and term.has_box):
            return self.sequence(term, depth)
        parts = PyTuple_New(len(term.parts))
        for index in range(len(term.parts)):
            _put(parts, index, self.normal(term.parts[index], depth + 1))
        return build(type(term), term.kind, term.bound, parts)

    @cython.cfunc
    def beta(self, term: Node) -> Node:
        self.steps += 1
        self.substitution.work += len(term.parts)
        if self.steps % 64 == 0:
            PyErr_CheckSignals()
        if self.steps > self.most or self.substitution.work > MOST_WORK:
            raise LimitError(f"the normal form is unknown after {self.steps - 1:,} steps")
        function: Node = term.parts[0]
        count: cython.Py_ssize_t = (
            min(len(function.bound), len(term.parts) - 1) if self.log is None else 1
        )
        body: Node = function.parts[0]
        if count < len(function.bound):
            body = build(type(function), LAMBDA, function.bound[count:], function.parts)
        body = self.substitution.start(body, function.bound[:count], term.parts[1 : count + 1])
        if self.log is not None:
            self.log.append((function.bound[0], term.parts[1]))
        if count + 1 == len(term.parts):
            return body
        return build(type(term), APPLY, (), (body, *term.parts[count + 1 :]))

    @cython.cfunc
    def sequence(self, term: Node, depth: cython.int) -> Node:
        """Reduce a merge or a conditional, renaming the referents that would capture a name."""
        opening: Node = term if term.kind == MERGE else term.parts[0]
        in_use = term.unbound().union(exported(opening))
        fresh = Fresh(all_names(term))
        active: dict[str, Any] = {}
        seen: set[str] = set()
        parts = []
        part: Node
        for part in opening.parts if opening.kind == MERGE else (opening,):
            written = set(exported(part))
            part = self.normal(substitute(part, active), depth + 1)
            fresh.taken.update(exported(part))
            names = {
                name: fresh.like(name)
                for name in exported(part)
                if name in seen or (name in in_use and name not in written)
            }
            if names:
                part = rename_referents(part, names, {})
                active.update({name: leaf(names[name]) for name in written if name in names})
            seen.update(exported(part), part.unbound())
            parts.append(part)
        if opening.kind == MERGE:
            opening = self.merged(build(type(opening), MERGE, (), tuple(parts)))
        else:
            opening = parts[0]
        if term.kind == MERGE:
            return opening
        consequent = self.normal(substitute(term.parts[1], active), depth + 1)
        return build(type(term), IMPLY, (), (opening, consequent))

    @cython.cfunc
    def merged(self, term: Node) -> Node:
        if self.log or not term.reducible:
            return term
        if self.log is not None:
            self.log.append(None)
        parts: list[Any] = []
        boxes: list[Any] = []
        for part in (*term.parts, None):
            if part is not None and part.kind == BOX:
                boxes.append(part)
                continue
            if boxes:
                bound = [name for box in boxes for name in box.bound]
                conditions = [each for box in boxes for each in box.parts]
                parts.append(build(type(boxes[0]), BOX, tuple(bound), tuple(conditions)))
                boxes = []
            if part is not None:
                parts.append(part)
        return parts[0] if len(parts) == 1 else build(type(term), MERGE, (), tuple(parts))


@cython.ccall
def reduced(term: Node, log: list[Any] | None) -> object:
    """Return the normal form. Given an empty `log`, take one step and note it there.

    The note is a variable and its value, or None for a merge.
    """
    if not term.reducible:
        return term
    reduction: _Reduction = _Reduction.__new__(_Reduction)
    reduction.substitution = _Substitution.__new__(_Substitution)
    reduction.log, reduction.most = log, MOST_REDUCTIONS + term.size
    return reduction.normal(term, 0)
