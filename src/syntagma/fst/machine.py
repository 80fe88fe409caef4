"""The one class of finite-state machines. What compiles or draws is imported when it is used."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from syntagma.core import container
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, ModelError
from syntagma.core.phrasing import counted
from syntagma.core.writing import StrPath, write_atomically
from syntagma.fst import net as nets, operations as op, paths
from syntagma.fst.flags import without_flags
from syntagma.fst.lookup import Step
from syntagma.fst.net import LOWER, UNIT, UPPER, Net
from syntagma.fst.transducer import Transducer

if TYPE_CHECKING:
    from syntagma.core.rows import Rows

Named = Mapping[str, "FST"] | None

_KIND, _VERSION = "transducer", 1


def net_of(machine: object) -> Net:
    if not isinstance(machine, Transducer):
        cause = f"expected an FST, but got {type(machine).__name__}"
        raise ArgumentTypeError(cause, fix="Make one with FST.fromstring or FST.from_words")
    return machine._net


def _nets(definitions: Named) -> dict[str, Net]:
    return {name: net_of(machine) for name, machine in (definitions or {}).items()}


class FST(Transducer):
    """A weighted acceptor or transducer. It never changes: operations return new machines.

    >>> plural = FST.fromstring("[{cat} | {fox}] %+PL:s .o. [..] -> e || x _ s")
    >>> plural.generate("fox+PL"), plural.analyze("cats")
    (['foxes'], ['cat+PL'])
    """

    __iter__ = None  # `in` must not fall back on it.

    def __init__(self, net: Net) -> None:
        if not isinstance(net, Net):
            raise ArgumentTypeError("FST() takes no notation", fix="Call FST.fromstring")
        self._net = net

    @classmethod
    def fromstring(cls, expression: str, definitions: Named = None) -> Self:
        """Compile a regular expression in the notation of xfst and foma."""
        from syntagma.fst.expressions import read_expression

        return cls(read_expression(check_text(expression), "<string>", _nets(definitions)))

    @classmethod
    def from_script(cls, text: str, definitions: Named = None) -> Self:
        """Run a foma script. Return the top of its stack, or else its last definition."""
        from syntagma.fst.scripts import Script

        return cls(Script(_nets(definitions)).result(check_text(text), "<string>"))

    @classmethod
    def from_lexc(cls, text: str, definitions: Named = None) -> Self:
        from syntagma.fst.lexc import read_lexc

        return cls(read_lexc(check_text(text), "<string>", _nets(definitions)))

    @classmethod
    def from_att(cls, text: str) -> Self:
        """Read AT&T text. The states and arcs stay as they are written."""
        from syntagma.fst.att import read_att

        return cls(read_att(check_text(text), "<string>"))

    @classmethod
    def read(cls, path: StrPath, definitions: Named = None, *, encoding: str | None = None) -> Self:
        """Compile a file that holds a script, a lexc lexicon, AT&T text or one expression."""
        from syntagma.fst.files import read_file

        return cls(read_file(path, _nets(definitions), encoding))

    @classmethod
    def from_words(
        cls, words: Iterable[str] | Mapping[str, float], *, symbols: Iterable[str] = ()
    ) -> Self:
        """Accept words, or a mapping's with its weights. `symbols` are kept whole, as `+PL`."""
        from syntagma.fst.lexicons import from_words

        return cls(from_words(words, symbols))

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[Sequence[Any]] | Mapping[str, str], *, symbols: Iterable[str] = ()
    ) -> Self:
        """Relate each (upper, lower) or (upper, lower, weight). No character is special."""
        from syntagma.fst.lexicons import from_pairs

        return cls(from_pairs(pairs, symbols))

    def union(self, *others: "FST") -> "FST":
        return FST(op.union(self._net, *map(net_of, others)))

    def concatenate(self, *others: "FST") -> "FST":
        return FST(op.concatenation(self._net, *map(net_of, others)))

    def closure(self, least: int = 0, most: int | None = None) -> "FST":
        """Repeat from `least` to `most` times. By default this is the Kleene star."""
        if not (isinstance(least, int) and isinstance(most, int | None) and least >= 0):
            raise ArgumentError(f"cannot repeat from {least!r} to {most!r} times")
        return FST(op.repetition(self._net, least, most))

    def compose(self, *others: "FST") -> "FST":
        """Feed this machine's lower side to the next one's upper side."""
        return FST(op.composition(self._net, *map(net_of, others)))

    def intersect(self, other: "FST") -> "FST":
        """Transducers are compared as strings of symbol pairs, here and in `subtract`."""
        return FST(op.intersection(self._net, net_of(other)))

    def subtract(self, other: "FST") -> "FST":
        return FST(op.difference(self._net, net_of(other)))

    def complement(self) -> "FST":
        return FST(op.complement(self._net))

    def cross(self, other: "FST") -> "FST":
        """Pair each of this machine's upper strings with each of the other's lower strings."""
        return FST(op.cross_product(self._net, net_of(other)))

    def priority_union(self, other: "FST") -> "FST":
        """Add the other's pairs whose upper string this machine lacks."""
        return FST(op.priority_union(self._net, net_of(other)))

    def invert(self) -> "FST":
        return FST(op.inversion(self._net))

    def reverse(self) -> "FST":
        return FST(op.reversal(self._net))

    def upper(self) -> "FST":
        return FST(op.projection(self._net, UPPER))

    def lower(self) -> "FST":
        return FST(op.projection(self._net, LOWER))

    def weighted(self, weight: float) -> "FST":
        """Add a weight to every path."""
        return FST(op.weighted(self._net, nets.in_units(weight)))

    def remove_epsilons(self) -> "FST":
        return FST(op.without_epsilons(self._net))

    def determinize(self) -> "FST":
        """Leave each state at most one arc for each pair of symbols."""
        return FST(op.determinized(self._net))

    def minimize(self) -> "FST":
        """Return the deterministic machine with the fewest states."""
        return FST(op.minimized(self._net))

    def eliminate_flags(self) -> "FST":
        return FST(without_flags(self._net))

    def shortest_path(self, n: int = 1) -> "FST":
        """Keep the `n` best distinct pairs: the lightest, and of equal weights the shortest."""
        return FST(paths.shortest(without_flags(self._net), n))

    def equivalent(self, other: "FST") -> bool:
        """Tell whether two machines have the same pairs of strings, with the same weights."""
        return paths.equivalent(without_flags(self._net), without_flags(net_of(other)))

    __or__, __add__, __matmul__ = union, concatenate, compose
    __and__, __sub__, __invert__ = intersect, subtract, complement

    def __contains__(self, text: str) -> bool:
        """Tell whether the upper side has a string."""
        return self._down.accepts(text)

    def weighted_pairs(self, *, best: int | None = None) -> list[tuple[str, str, float]]:
        """List all (upper, lower, weight), or the `best` few. `?` stands for any other symbol."""
        net = without_flags(self._net)
        return paths.all_pairs(net) if best is None else paths.best_pairs(net, best)

    def pairs(self, *, best: int | None = None) -> list[tuple[str, str]]:
        return [(upper, lower) for upper, lower, _ in self.weighted_pairs(best=best)]

    def words(self, *, best: int | None = None) -> list[str]:
        """List the strings of the lower side. Those of the other are `upper().words()`."""
        return [word for word, _ in self.eliminate_flags().lower().pairs(best=best)]

    def count(self) -> int | float:
        """Return the number of paths, which may be `math.inf`."""
        return paths.count(op.compact(without_flags(self._net)))

    @property
    def num_states(self) -> int:
        return self._net.size

    @property
    def num_arcs(self) -> int:
        return len(self._net.arcs)

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self._net.alphabet

    @property
    def finals(self) -> dict[int, float]:
        """The final states, with their weights. State 0 is the start."""
        return {state: self._net.finals.item(state) / UNIT for state in self._net.ends.tolist()}

    @property
    def is_acceptor(self) -> bool:
        return self._net.is_acceptor

    def arcs(self) -> "Rows[Step]":
        """List the arcs. `@` copies any symbol outside the alphabet, and `?` stands for one."""
        from syntagma.core.rows import Rows

        net, names = self._net, ["0", "?", "@", *self.alphabet]
        rows = zip(net.sources.tolist(), net.arcs.tolist(), net.weights.tolist(), strict=True)
        steps = (Step(at, names[up], names[down], to, w / UNIT) for at, (up, down, to), w in rows)
        return Rows(Step._fields, steps)

    def steps(
        self, text: str, output: str | None = None, *, direction: str | None = None
    ) -> "Rows[Step]":
        """Return the arcs of the best path, or of the best that gives `output`, if there is one.

        `direction` is "generate" or "analyze". By default it is the first that accepts the text.
        """
        from syntagma.core.rows import Rows

        found = (path for _, _, path in self._paths(text, output, direction))
        return Rows(Step._fields, next(found, ()))

    def to_att(self, path: StrPath | None = None, *, space: str = " ") -> str:
        """Return AT&T text, and write it to `path` if given. HFST needs `space="@_SPACE_@"`."""
        from syntagma.fst.att import write_att

        text = write_att(self._net, space)
        if path is not None:
            with write_atomically(path) as stream:
                stream.write(text.encode("utf-8", "surrogatepass"))
        return text

    def to_arrays(self, prefix: str = "") -> dict[str, Any]:
        """Return named arrays, for storing machines together or with other things."""
        return {prefix + name: array for name, array in nets.to_arrays(self._net).items()}

    @classmethod
    def from_arrays(cls, arrays: container.Arrays, prefix: str = "") -> Self:
        own = {
            name.removeprefix(prefix): x for name, x in arrays.items() if name.startswith(prefix)
        }
        try:
            return cls(nets.from_arrays(own))
        except (ValueError, LookupError) as error:
            raise ModelError(f"these arrays are not a machine: {error}") from error

    def save(self, path: StrPath) -> None:
        container.save(path, _KIND, _VERSION, None, self.to_arrays())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, _KIND, _VERSION) as (_, arrays):
            return cls.from_arrays(arrays)

    def to_svg(self, path: Iterable[Step] = ()) -> str:
        """Draw the machine, with the arcs of a `path` from `steps` picked out."""
        from syntagma.fst.pictures import picture

        return picture(self._net, path)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except LimitError:
            return None

    def draw(self) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        from syntagma.core.screen import show

        return show(self.to_svg(), "machine")

    def __repr__(self) -> str:
        kind = "weighted " * self._net.is_weighted + (
            "acceptor" if self.is_acceptor else "transducer"
        )
        states, arcs = self.num_states, self.num_arcs
        return f"<FST: {kind}, {counted(states, 'state')}, {counted(arcs, 'arc')}>"


def regex(expression: str, **definitions: FST) -> FST:
    """Compile an expression, in which each keyword is the name of its machine.

    >>> regex("V -> 0 || _ .#.", V=regex("a | e")).generate("cake")
    ['cak']
    """
    return FST.fromstring(expression, definitions)


def definitions(script: str) -> dict[str, FST]:
    """Run a foma script, and return each machine that it defines."""
    from syntagma.fst.scripts import Script

    (ran := Script({})).run_text(check_text(script), "<string>")
    return {name: FST(net) for name, net in ran.definitions.items() if isinstance(net, Net)}
