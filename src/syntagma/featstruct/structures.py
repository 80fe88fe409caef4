"""Feature structures as users see them."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, Self

from syntagma.core.cursor import Cursor
from syntagma.core.drawing import preformatted
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.featstruct._kernels.unifier import WHOLE
from syntagma.featstruct.codec import Clash, Codec, unused_name
from syntagma.featstruct.printing import Printer, children, references
from syntagma.featstruct.reader import StructureReader, opens_list
from syntagma.featstruct.values import evaluated, variables_in
from syntagma.logic.terms import Variable

_END = re.compile(r"\s*\Z")


class FeatList(list[Any]):
    """A list of values, which unifies item by item with a list of the same length.

    >>> FeatStruct("[1, ?x]").unify(FeatStruct([Variable("?y"), 2]))
    [1, 2]
    """

    def unify(
        self,
        other: list[Any],
        bindings: dict[Variable, Any] | None = None,
        rename_vars: bool = True,
    ) -> FeatList | None:
        """As `FeatStruct.unify`."""
        both = FeatStruct(items=self).unify(FeatStruct(items=other), bindings, rename_vars)
        return None if both is None else both["items"]

    def __repr__(self) -> str:
        return Printer(self).line(self)


class FeatStruct(dict[Any, Any]):
    """Features with values. A tuple is a path, and values can be shared or even cyclic.

    >>> shared = FeatStruct("[a=(1)[n=sg], b->(1)]").unify(FeatStruct("[b=[p=3]]"))
    >>> shared, shared["a", "p"]
    ([a=(1)[n='sg', p=3], b->(1)], 3)
    >>> FeatStruct(n="sg").unify(FeatStruct(n="pl")) is None
    True
    """

    _frozen = False

    def __new__(cls, features: Any = (), /, **more: Any) -> Any:
        """A list, or the text of one, gives a `FeatList`."""
        if cls is FeatStruct and not more:
            if isinstance(features, list):
                return FeatList(map(_converted, features))
            if isinstance(features, str) and opens_list(features):
                return _read(features, cls.empty)
        return dict.__new__(cls)

    def __init__(self, features: str | Mapping[Any, Any] | list[Any] = (), /, **more: Any) -> None:  # type: ignore[assignment]
        if isinstance(features, str):
            unused = [self]  # The root must be this very object, in case something points to it.
            root = _read(
                features,
                lambda listed: self.empty(listed) if listed or not unused else unused.pop(),
            )
            if root is not self:
                fix = "Write each as NAME=value"
                raise Cursor(features).error("expected features, not a list", 0, fix=fix)
        elif not isinstance(features, Iterable):
            cause = f"expected features, but got {type(features).__name__}"
            raise ArgumentTypeError(cause, fix="Pass a dict, or a text such as '[NUM=sg]'")
        else:
            more = {**dict(features), **more}
        super().update({name: _converted(value) for name, value in more.items()})

    @classmethod
    def empty(cls, listed: bool = False) -> Any:
        return FeatList() if listed else dict.__new__(cls)

    def __missing__(self, path: Any) -> Any:
        if not isinstance(path, tuple):
            raise KeyError(path)
        value: Any = self
        for name in path:
            if not (isinstance(value, dict) and name in value) and not (
                isinstance(value, list) and name in range(len(value))
            ):
                raise KeyError(path)
            value = value[name]
        return value

    def get(self, path: Any, default: Any = None) -> Any:
        try:
            return self[path]
        except KeyError:
            return default

    def __contains__(self, path: object) -> bool:
        return (
            self.get(path, _END) is not _END if type(path) is tuple else super().__contains__(path)
        )

    def __setitem__(self, path: Any, value: Any) -> None:
        self._check_mutable()
        if isinstance(path, tuple):
            self[path[:-1]][path[-1]] = value
        else:
            super().__setitem__(path, _converted(value))

    def __delitem__(self, path: Any) -> None:
        self._check_mutable()
        if isinstance(path, tuple):
            del self[path[:-1]][path[-1]]
        else:
            super().__delitem__(path)

    def _check_mutable(self) -> None:
        if self._frozen:
            raise ArgumentError("this feature structure is frozen", fix="Change a copy() of it")

    def freeze(self) -> None:
        """Make the structure, and all inside it, read-only and hashable."""
        for structure in self.walk():
            structure._frozen = True

    def frozen(self) -> bool:
        return self._frozen

    def walk(self) -> Iterator[FeatStruct]:
        """Yield this structure and each one inside it, once."""
        return iter({id(s): s for s in references(self) if isinstance(s, FeatStruct)}.values())

    def copy(self, deep: bool = True) -> Self:
        """Return a copy that is not frozen."""
        if not deep:
            return type(self)(self)
        originals = {id(each): each for each in references(self)}
        copies: dict[int, Any] = {
            key: dict.__new__(type(each)) if isinstance(each, dict) else list.__new__(type(each))
            for key, each in originals.items()
        }

        def copied(value: Any) -> Any:
            if id(value) in copies:
                return copies[id(value)]
            return value if isinstance(value, (str, int, Variable)) else deepcopy(value, copies)

        for key, each in originals.items():
            own: Any = copies[key]
            if isinstance(each, list):
                own += map(copied, each)
            else:
                dict.update(own, {name: copied(value) for name, value in each.items()})
        return copies[id(self)]  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), None, None, iter(self.items())

    def unify(
        self,
        other: FeatStruct,
        bindings: dict[Variable, Any] | None = None,
        rename_vars: bool = True,
    ) -> Self | None:
        """Return what both say together, or `None` if they clash. Neither is changed.

        The two have separate variables, unless `rename_vars` is false. `bindings` gives values to
        variables, and receives those that unification finds. A name in both stands for this one's.
        """
        result = self._unified(other, bindings, rename_vars)
        return None if isinstance(result, Clash) else result

    def clash(self, other: FeatStruct) -> Clash | None:
        """Return a path at which the two disagree, with their values there."""
        result = self._unified(other, None, True)
        return result if isinstance(result, Clash) else None

    def _unified(
        self, other: FeatStruct, bindings: dict[Variable, Any] | None, rename: bool
    ) -> Self | Clash:
        _checked(other)
        codec = Codec()
        unifier = codec.unifier()
        if bindings is None and rename:
            graph = unifier.unify(codec.encode(self), WHOLE, codec.encode(other), True)
            return codec.decode(graph, self.empty) if graph else codec.clash(unifier)
        # Variables are features of a wrapper, so that both sides share them and we can read them.
        own, theirs = self.variables(), FeatStruct.variables(other)
        shared, common = own | theirs, theirs - own if rename else theirs
        # The bindings lie in this structure's graph, since they may share parts with it.
        given: dict[object, object] = {(name,): (bindings or {}).get(name, name) for name in shared}
        first: dict[object, object] = {"": self, **{name: name for name in shared}, **given}
        ties = {key: name for name in shared for key in (name, (name,))}
        graph = unifier.unify(codec.encode(first), WHOLE, codec.encode(ties), True)
        second: dict[object, object] = {"": other, **{name: name for name in common}}
        graph = graph and unifier.unify(graph, WHOLE, codec.encode(second), True)
        if not graph:
            return codec.clash(unifier)
        result = codec.decode(graph, self.empty)
        if bindings is not None:
            bindings.update({name: result[name] for name in shared if result[name] != name})
        return result[""]  # type: ignore[no-any-return]

    def subsumes(self, other: FeatStruct) -> bool:
        """Say whether `other` has all of this one's information, its sharing included."""
        codec = Codec()
        unifier, graph = codec.unifier(), codec.encode(_checked(other))
        both = unifier.unify(graph, WHOLE, codec.encode(self), True)
        return bool(both == unifier.extract(graph, WHOLE))

    def variables(self) -> set[Variable]:
        values = (value for structure in references(self) for _, value in children(structure))
        return set().union(*map(variables_in, values))

    def substitute_bindings(self, bindings: Mapping[Variable, Any]) -> Self:
        result = self.copy()
        for structure in references(result):
            for name, value in children(structure):
                structure[name] = evaluated(value, bindings)
        return result

    def equal_values(self, other: FeatStruct, check_reentrance: bool = False) -> bool:
        """Say whether each path has the same value in both, whatever is shared."""
        if check_reentrance:
            return self == other
        pairs: list[tuple[Any, Any]] = [(self, other)]
        seen = set()
        for first, second in pairs:
            if not isinstance(first, dict | list) or not isinstance(second, dict | list):
                if first != second:
                    return False
            elif (id(first), id(second)) not in seen:
                seen.add((id(first), id(second)))
                left, right = dict(children(first)), dict(children(second))
                if left.keys() != right.keys():
                    return False
                pairs += [(left[name], right[name]) for name in left]
        return True

    def rename_variables(
        self, vars: Iterable[Variable] | None = None, used_vars: Iterable[Variable] = ()
    ) -> Self:
        """Return a copy in which all variables, or `vars`, have numbers that none has here.

        >>> FeatStruct("[a=?x, b=?x2]").rename_variables([Variable("?x")])
        [a=?x3, b=?x2]
        """
        own, renamed = self.variables(), {}
        taken = {each.name for each in (*own, *used_vars)}
        for old in sorted(own if vars is None else own.intersection(vars)):
            renamed[old] = Variable(unused_name(old.name, taken))
            taken.add(renamed[old].name)
        return self.substitute_bindings(renamed)

    def remove_variables(self) -> Self:
        result = self.copy()
        for structure in result.walk():
            for name in [name for name, value in structure.items() if isinstance(value, Variable)]:
                del structure[name]
        return result

    def __eq__(self, other: object) -> bool:
        """Compare values, and which of them are shared."""
        return isinstance(other, dict) and (self is other or _signature(self) == _signature(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        if not self._frozen:
            raise ArgumentTypeError(
                "a feature structure can change", fix="Call freeze() to hash it"
            )
        return hash(frozenset((k, v) for k, v in self.items() if not isinstance(v, dict | list)))

    def __repr__(self) -> str:
        return Printer(self).line(self)

    def __str__(self) -> str:
        return "\n".join(Printer(self).matrix(self))

    def _repr_html_(self) -> str:
        return preformatted(FeatStruct.__str__(self))


def _guarded(name: str) -> Any:
    method = getattr(dict, name)

    def change(self: FeatStruct, *arguments: Any, **features: Any) -> Any:
        self._check_mutable()
        return method(self, *arguments, **features)

    return change


for _name in ("clear", "pop", "popitem", "setdefault", "update", "__ior__"):
    setattr(FeatStruct, _name, _guarded(_name))


def _read(text: str, make: Callable[[bool], Any]) -> Any:
    cursor = Cursor(text)
    root = StructureReader(cursor, make).structure()
    cursor.expect(_END, "the end of the structure")
    return root


def _checked(structure: Any) -> dict[Any, Any]:
    if not isinstance(structure, dict):
        raise ArgumentTypeError(f"a {type(structure).__name__} is not a feature structure")
    return structure


def _converted(value: Any) -> Any:
    if type(value) is dict:
        return FeatStruct(value)
    return FeatList(map(_converted, value)) if type(value) is list else value


def _signature(root: Any) -> list[Any]:
    """List a structure breadth first, with each inner one as the number of its first visit."""
    numbers: dict[Hashable, int] = {id(root): 0}
    queue, signature = [root], []
    for structure in queue:
        row: list[Any] = [isinstance(structure, list)]
        for name, value in children(structure):
            if isinstance(value, dict | list):
                if id(value) not in numbers:
                    queue.append(value)
                row.append((name, "node", numbers.setdefault(id(value), len(numbers))))
            else:
                row.append((name, value))
        signature.append(row)
    return signature


def unify(
    first: Mapping[Any, Any] | list[Any],
    second: Mapping[Any, Any] | list[Any],
    bindings: dict[Variable, Any] | None = None,
    rename_vars: bool = True,
) -> Any:
    """Unify two structures, which may be plain dictionaries or lists. A clash gives `None`."""
    kind = FeatList if isinstance(first, list) else FeatStruct
    own = _converted(first if kind is FeatList else _checked(first))
    return kind.unify(own, _converted(second), bindings, rename_vars)


def subsumes(first: Mapping[Any, Any], second: Mapping[Any, Any]) -> bool:
    return FeatStruct.subsumes(_converted(_checked(first)), _converted(second))
