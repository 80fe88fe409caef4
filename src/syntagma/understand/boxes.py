"""A DRS while it is being built: boxes that grow, with conditions that remember their words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from syntagma.understand.words import Word

DEEPEST = 30  # Boxes in boxes, and phrases in phrases.


class TooDeepError(Exception):
    """The sentence is given up, and reported."""


class Kind(Enum):
    NAME = auto()
    NOUN = auto()
    VERB = auto()
    QUALITY = auto()  # An adjective, or the first noun of a compound.
    ADVERB = auto()
    ROLE = auto()
    LINK = auto()  # A preposition, a possessive or a subordinator.
    TIME = auto()
    COUNT = auto()
    TENSE = auto()
    SAME = auto()
    PRONOUN = auto()  # One with no antecedent.
    OPAQUE = auto()  # Words that are not analysed, and so follow only from the same words.


@dataclass(eq=False, repr=False, slots=True)
class Ref:
    """A discourse referent: `x` for a thing, `e` for an event or a state, `p` for a proposition."""

    sort: str
    word: Word
    box: "Box"
    gender: str = ""  # The pronoun that it takes, if that is known.
    plural: bool = False
    name: "Atom | None" = None
    nouns: list[str] = field(default_factory=list)
    qualities: set[str] = field(default_factory=set)
    owners: "list[Ref]" = field(default_factory=list)
    members: "list[Ref]" = field(default_factory=list)  # Of "Tom and Ann", which has no name.
    generation: int = 0  # How many rules were needed to show that it exists.


@dataclass(eq=False, repr=False, slots=True)
class Atom:
    kind: Kind
    key: str  # What proofs compare.
    args: tuple[Ref, ...]
    word: Word
    label: str = ""  # What a DRS shows, where that is not the key.
    value: str = ""  # A constant, as a last argument.
    parts: frozenset[str] = frozenset()  # The words of a name or a time.
    tense: str = ""  # "past" or "present", for a finite predicate that is not timeless.
    sharers: int = 0  # Of a count: how many single things have it between them, if that is known.

    def is_had_by(self, sharers: int) -> bool:
        """The five apples that two people ate are not five that one of them ate."""
        return not 0 < sharers < self.sharers

    def is_contemporary(self, other: "Atom") -> bool:
        return self.tense == other.tense or not (self.tense and other.tense)


@dataclass(eq=False, repr=False, slots=True)
class Box:
    parent: "Box | None" = None  # The next box whose referents are accessible.
    context: str = ""  # "not", "if", "then", "or" or "scope".
    refs: list[Ref] = field(default_factory=list)
    conds: "list[Condition]" = field(default_factory=list)

    def outwards(self) -> "list[Box]":
        found = [self]
        while found[-1].parent:
            found.append(found[-1].parent)
        return found

    def under(self, *contexts: str) -> bool:
        return any(box.context in contexts for box in self.outwards())

    def inner(self, context: str = "") -> "Box":
        if len(self.outwards()) > DEEPEST:
            raise TooDeepError
        return Box(self, context)

    def new(self, sort: str, word: Word) -> Ref:
        self.refs.append(Ref(sort, word, self))
        return self.refs[-1]

    def add(self, kind: Kind, key: str, word: Word, *args: Ref) -> Atom:
        atom = Atom(kind, key, args, word)
        self.conds.append(atom)
        return atom

    def negated(self, word: Word) -> "Box":
        inner = self.inner("not")
        self.conds.append(Not(inner, word))
        return inner

    def conditional(self, word: Word, *, generic: bool = False) -> "tuple[Box, Box]":
        antecedent = self.inner("if")
        consequent = antecedent.inner("then")
        self.conds.append(If(antecedent, consequent, word, generic))
        return antecedent, consequent

    def alternatives(self, count: int, word: Word) -> "list[Box]":
        boxes = [self.inner("or") for _ in range(count)]
        self.conds.append(Or(boxes, word))
        return boxes

    def scope(self, word: Word, governor: str) -> "tuple[Ref, Box]":
        ref, inner = self.new("p", word), self.inner("scope")
        self.conds.append(Scope(ref, inner, word, governor))
        return ref, inner

    def modal(self, operator: str, word: Word) -> "Box":
        ref, inner = self.scope(word, operator)
        self.add(Kind.OPAQUE, operator, word, ref)
        return inner

    def absorb(self, other: "Box") -> None:
        for ref in other.refs:
            ref.box = self
        self.refs += other.refs
        self.conds += other.conds

    def atoms(self) -> Iterator[Atom]:
        """All of them, at any depth."""
        for cond in self.conds:
            if isinstance(cond, Atom):
                yield cond
            else:
                for box in cond.boxes:
                    yield from box.atoms()


@dataclass(eq=False, repr=False, slots=True)
class Not:
    box: Box
    word: Word

    @property
    def boxes(self) -> list[Box]:
        return [self.box]


@dataclass(eq=False, repr=False, slots=True)
class If:
    antecedent: Box
    consequent: Box
    word: Word
    generic: bool = False  # "Birds fly" gives way to an exception.

    @property
    def boxes(self) -> list[Box]:
        return [self.antecedent, self.consequent]


@dataclass(eq=False, repr=False, slots=True)
class Or:
    boxes: list[Box]
    word: Word


@dataclass(eq=False, repr=False, slots=True)
class Scope:
    """What is said, wanted or possible. It is the content of a referent, and is not asserted."""

    ref: Ref
    box: Box
    word: Word
    governor: str

    @property
    def boxes(self) -> list[Box]:
        return [self.box]


Condition = Atom | Not | If | Or | Scope
