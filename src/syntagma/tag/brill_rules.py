"""The features, templates and rules of transformation-based learning."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations as subsets, product
from typing import Any, Self

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices

FARTHEST = 100  # The offset that a feature may have.


class Feature(ABC):
    """A property of the tokens at some offsets. A subclass gives `extract_property`.

    >>> Pos([-2, -1]), Word(1, 3)
    (Pos([-2, -1]), Word([1, 2, 3]))
    """

    def __init__(self, positions: Iterable[int] | int, end: int | None = None) -> None:
        if isinstance(positions, int):
            positions = range(positions, (positions if end is None else end) + 1)
        self.positions = tuple(sorted(set(positions)))
        if not self.positions or not all(
            isinstance(offset, int) and abs(offset) <= FARTHEST for offset in self.positions
        ):
            fix = f"Give offsets from -{FARTHEST} to {FARTHEST}, as in Pos([-2, -1])"
            raise ArgumentError(f"the positions are {list(self.positions)!r:.60}", fix=fix)

    @staticmethod
    @abstractmethod
    def extract_property(tokens: Sequence[Any], index: int) -> Any:
        """Return the property of a (token, tag) pair. Only `Pos` may read the tag."""

    @classmethod
    def expand(
        cls, starts: Sequence[int], winlens: Iterable[int], excludezero: bool = False
    ) -> list[Self]:
        """Return a feature for each window of these lengths over `starts`."""
        windows = (starts[i : i + n] for n in winlens for i in range(len(starts) - n + 1))
        return [cls(window) for window in windows if not (excludezero and 0 in window)]

    def intersects(self, other: "Feature") -> bool:
        return type(self) is type(other) and not set(self.positions).isdisjoint(other.positions)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Feature) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.positions)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.positions)})"


class Pos(Feature):
    """The tag, as the rules so far have left it."""

    @staticmethod
    def extract_property(tokens: Sequence[Any], index: int) -> Any:
        return tokens[index][1]


class Word(Feature):
    """The token itself."""

    @staticmethod
    def extract_property(tokens: Sequence[Any], index: int) -> Any:
        return tokens[index][0]


class Template:
    """The features that a rule may test: `Template(Pos([-1]), Word([0]))`."""

    def __init__(self, *features: Any) -> None:
        if features and isinstance(features[0], type):  # As in Template(Pos, (-2, -1)).
            features = tuple(features[0](*bounds) for bounds in features[1:])
        if not features or not all(isinstance(feature, Feature) for feature in features):
            fix = "Write as in Template(Pos([-1]), Word([0]))"
            raise ArgumentTypeError("a template is made of features", fix=fix)
        self.features: tuple[Feature, ...] = features

    @classmethod
    def expand(
        cls,
        featurelists: Sequence[Sequence[Feature]],
        combinations: int | tuple[int, int] | None = None,
        skipintersecting: bool = True,
    ) -> Iterator[Self]:
        """Yield the templates that take a feature from each of some of the lists.

        `combinations` is the number of lists, or its bounds.
        """
        bounds = combinations or (1, len(featurelists))
        least, most = (bounds, bounds) if isinstance(bounds, int) else bounds
        seen = set()
        for lists in (s for n in range(least, most + 1) for s in subsets(featurelists, n)):
            for features in product(*lists):
                if frozenset(features) not in seen and not any(
                    a.intersects(b) and (skipintersecting or _is_nested(a, b))
                    for a, b in subsets(features, 2)
                ):
                    seen.add(frozenset(features))
                    yield cls(*sorted(features, key=repr))

    @staticmethod
    def _cleartemplates() -> None:
        """NLTK's demos call this to reset its global list of templates. There is none here."""

    def __repr__(self) -> str:
        return f"Template({','.join(map(repr, self.features))})"


def _is_nested(a: Feature, b: Feature) -> bool:
    return len({*a.positions, *b.positions}) == max(len(a.positions), len(b.positions))


class Rule:
    """Changes one tag to another where each feature has its value at one of its offsets.

    >>> rule = Rule("000", "NN", "VB", [(Pos([-1]), "TO")])
    >>> print(rule)
    NN->VB if Pos:TO@[-1]
    >>> rule.format("verbose")
    'NN -> VB if the Pos of the preceding word is "TO"'
    """

    def __init__(
        self,
        templateid: str,
        original_tag: Any,
        replacement_tag: Any,
        conditions: Iterable[tuple[Feature, Any]],
    ) -> None:
        self.templateid = templateid
        self.original_tag, self.replacement_tag = original_tag, replacement_tag
        self.conditions = tuple((feature, value) for feature, value in conditions)

    def format(self, fmt: str) -> str:
        """Return the rule as `"str"`, `"repr"` or `"verbose"`."""
        if fmt in ("str", "repr"):
            return str(self) if fmt == "str" else repr(self)
        if fmt != "verbose":
            fix = choices(fmt, ["str", "repr", "verbose"])
            raise ArgumentError(f"there is no format {fmt!r}", fix=fix)
        tests = ", and ".join(
            f'the {type(feature).__name__} of {_in_words(feature.positions)} is "{value}"'
            for feature, value in self.conditions
        )
        return f"{self.original_tag} -> {self.replacement_tag}" + f" if {tests}" * bool(tests)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def _meaning(self) -> tuple[Any, ...]:
        return self.original_tag, self.replacement_tag, self.conditions

    def __str__(self) -> str:
        tests = " & ".join(
            f"{type(feature).__name__}:{value}@[{','.join(map(str, feature.positions))}]"
            for feature, value in self.conditions
        )
        return f"{self.original_tag}->{self.replacement_tag}" + f" if {tests}" * bool(tests)

    def __repr__(self) -> str:
        tests = ", ".join(f"({feature!r},{value!r})" for feature, value in self.conditions)
        tags = f"{self.original_tag!r}, {self.replacement_tag!r}"
        return f"Rule({self.templateid!r}, {tags}, [{tests}])"


def _in_words(offsets: Sequence[int]) -> str:
    first, last = offsets[0], offsets[-1]
    if first == last:
        near = {-1: "the preceding word", 0: "this word", 1: "the following word"}
        return near.get(first, f"word i{first:+d}")
    if last - first >= len(offsets):
        return "word " + " or ".join(f"i{offset:+d}" for offset in offsets)
    return f"words i{first:+d}...i{last:+d}"


class Layout:
    """Lists of features as the kernel reads them. `kinds` has the class of each row."""

    def __init__(self, feature_lists: Iterable[Sequence[Feature]]) -> None:
        self.kinds: list[type[Feature]] = [Pos]
        self.shapes: list[int] = []
        self.places: list[int] = []
        self.reach = 0
        for features in feature_lists:
            self.places.append(len(self.shapes))
            self.shapes.append(len(features))
            for feature in features:
                if type(feature) not in self.kinds:
                    self.kinds.append(type(feature))
                self.shapes += [self.row(feature), len(feature.positions), *feature.positions]
                self.reach = max(self.reach, *map(abs, feature.positions))

    def row(self, feature: Feature) -> int:
        return self.kinds.index(type(feature))


def properties(kind: type[Feature], tagged: Sequence[Any]) -> list[Any]:
    if kind is Pos:
        return [pair[1] for pair in tagged]
    if kind is Word:
        return [pair[0] for pair in tagged]
    return [kind.extract_property(tagged, i) for i in range(len(tagged))]
