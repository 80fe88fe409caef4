"""Between feature structures and the graphs that the unifier works on."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentTypeError
from syntagma.featstruct._kernels.unifier import LENGTH, TEMPLATE, VARIABLE, Unifier
from syntagma.featstruct.instances import Instantiating
from syntagma.featstruct.values import SLASH, TYPE, evaluated, names_in, variables_in
from syntagma.logic.terms import Variable

_LENGTH = "*length*"  # The name of `LENGTH`.
_PLAIN = frozenset({str, bool, int})


class Clash(NamedTuple):
    """Where two structures disagree. A value that is itself a structure shows as `[...]`."""

    path: tuple[Hashable, ...]
    first: str
    second: str

    @property
    def feature(self) -> str:
        return ".".join(str(name).strip("*") for name in self.path)


class _Numbers:
    def __init__(self) -> None:
        self.values: list[Any] = []
        self.numbers: dict[object, int] = {}

    def number(self, key: object, value: Any) -> int:
        number = self.numbers.setdefault(key, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number

    def copy(self) -> "_Numbers":
        other = _Numbers()
        other.values, other.numbers = self.values.copy(), self.numbers.copy()
        return other


class Codec:
    """Numbers features and atoms. Graphs unify only if one codec, or its forks, made them."""

    def __init__(self) -> None:
        self._features, self._atoms = _Numbers(), _Numbers()
        self._features.numbers[_LENGTH] = LENGTH
        self.has_instances = False  # Whether any term has a variable such as `@x`.

    def fork(self) -> Self:
        """Return a codec that reads this one's graphs, and keeps its new atoms to itself."""
        other = type(self)()
        other._features, other._atoms = self._features.copy(), self._atoms.copy()
        other.has_instances = self.has_instances
        return other

    def unifier(self) -> Any:
        if not self.has_instances:
            return Unifier(self._evaluate)
        taken = set[str]().union(*map(names_in, self._atoms.values))
        return Instantiating(Unifier(self._evaluate), self, taken)

    def feature(self, name: Hashable) -> int:
        return self._features.number(name, name)

    def _atom(self, value: Any) -> int:
        if type(value) not in _PLAIN and any(name[:1] == "@" for name in names_in(value)):
            self.has_instances = True
        try:
            return self._atoms.number((type(value), value), value)
        except TypeError as error:
            cause = f"a feature's value cannot be a {type(value).__name__}"
            raise ArgumentTypeError(cause, fix="Use a structure or a hashable value") from error

    def _evaluate(self, template: int, atoms: tuple[int, ...]) -> int:
        key = (template, atoms)
        if key not in self._atoms.numbers:
            values = self._atoms.values
            self._atoms.numbers[key] = self._atom(
                _filled(values[template], [values[a] for a in atoms])
            )
        return self._atoms.numbers[key]

    def encode(self, root: dict[Any, Any] | list[Any]) -> bytes:
        """Return a structure's graph, in which variables of one name are one node."""
        cells: list[int] = []
        places: dict[Hashable, int] = {}
        pending: list[tuple[int, Any]] = [(-1, root)]
        features, atoms = self._features.numbers, self._atoms.numbers

        def add(values: Iterable[tuple[int | None, Any]]) -> None:
            for feature, value in values:
                if feature is not None:
                    cells.append(feature)
                kind = type(value)
                atom = atoms.get((kind, value)) if kind in _PLAIN else None
                if atom is None and not isinstance(value, dict | list) and not variables_in(value):
                    atom = self._atom(evaluated(value, {}))
                if atom is None:
                    pending.append((len(cells), value))
                cells.append(2 * (atom or 0) + 1)

        for slot, node in pending:
            key = node if isinstance(node, Variable) else id(node)
            if key not in places:
                places[key] = len(cells)
                if isinstance(node, Variable):
                    cells += VARIABLE, self._atom(node.name)
                elif isinstance(node, dict | list):
                    items = _items(node)
                    cells.append(len(items))
                    numbers = [features.get(name) or self.feature(name) for name in items]
                    add(sorted(zip(numbers, items.values(), strict=True)))
                else:
                    variables = sorted(variables_in(node))
                    cells += TEMPLATE, len(variables), self._atom(node)
                    add((None, variable) for variable in variables)
            if slot >= 0:
                cells[slot] = 2 * (places[key] - slot)
        return array("i", cells).tobytes()

    def decode(self, graph: bytes, make: Callable[[bool], Any]) -> Any:
        """Return a graph's structure. `make` gives an empty one, or a list if told True."""
        return _Decoding(graph, self._features.values, self._atoms.values, make).run()

    def clash(self, unifier: Unifier) -> Clash:
        path, *atoms = unifier.clash()
        values = ("[...]" if atom < 0 else str(self._atoms.values[atom]) for atom in atoms)
        names = [self._features.values[name] for name in path if name >= 0]
        return Clash((*names, _LENGTH) if LENGTH in path else tuple(names), *values)


def _items(node: dict[Any, Any] | list[Any]) -> dict[Any, Any]:
    if isinstance(node, list):
        return {_LENGTH: len(node), **dict(enumerate(node))}
    # A category written without a slash has no gap, and so never matches one that has.
    return {SLASH: False, **node} if TYPE in node else node


def unused_name(name: str, taken: set[str]) -> str:
    stem = name.rstrip("0123456789")
    return next(new for n in count(2) if (new := f"{stem}{n}") not in taken)


def _filled(template: Any, arguments: list[Any]) -> Any:
    return evaluated(template, dict(zip(sorted(variables_in(template)), arguments, strict=True)))


class _Decoding:
    def __init__(
        self, graph: bytes, features: list[Any], atoms: list[Any], make: Callable[[bool], Any]
    ) -> None:
        self._cells = memoryview(graph).cast("i").tolist()
        self._features, self._atoms, self._make = features, atoms, make
        self._made: dict[int, Any] = {}
        self._unfilled: list[tuple[Any, dict[Any, int]]] = []
        self._names: set[str] = set()

    def run(self) -> Any:
        root = self._node(0)
        for structure, slots in self._unfilled:
            if isinstance(structure, list):
                structure += [self._value(slots[i]) for i in range(len(slots))]
                continue
            for name, slot in slots.items():
                value = self._value(slot)
                if value is not False or name != SLASH:
                    dict.__setitem__(structure, name, value)
        return root

    def _value(self, slot: int) -> Any:
        value = self._cells[slot]
        return self._atoms[value >> 1] if value & 1 else self._node(slot + (value >> 1))

    def _node(self, node: int) -> Any:
        cells = self._cells
        if node in self._made:
            return self._made[node]
        if cells[node] == VARIABLE:
            self._made[node] = self._variable(self._atoms[cells[node + 1]])
        elif cells[node] == TEMPLATE:
            template = self._made[node] = self._atoms[cells[node + 2]]  # In case it holds itself.
            slots = range(node + 3, node + 3 + cells[node + 1])
            self._made[node] = _filled(template, [self._value(slot) for slot in slots])
        else:
            is_list = cells[node] > 0 and cells[node + 1] == LENGTH
            places = range(node + 1 + 2 * is_list, node + 1 + 2 * cells[node], 2)
            named = {self._features[cells[place]]: place + 1 for place in places}
            self._made[node] = self._make(is_list)
            self._unfilled.append((self._made[node], named))
        return self._made[node]

    def _variable(self, name: str) -> Variable:
        """Number a variable whose name another has taken."""
        if name in self._names:
            name = unused_name(name, self._names)
        self._names.add(name)
        return Variable(name)
