"""Synsets and lemmas: views of a database's rows."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from syntagma.core.errors import ArgumentTypeError, LimitError, choices
from syntagma.wordnet._kernels.tables import MEASURES, Row
from syntagma.wordnet.content import Counts, content_column
from syntagma.wordnet.database import Database
from syntagma.wordnet.names import (
    FRAMES,
    LEXNAMES,
    MARKERS,
    RELATION_CODES,
    TYPES,
    WordNetError,
)
from syntagma.wordnet.translations import ENGLISH, language, language_code

if TYPE_CHECKING:
    from syntagma.wordnet.graph import HypernymGraph
    from syntagma.wordnet.opposition import Opposite

T = TypeVar("T")
Step = Callable[["Synset"], Iterable["Synset"]]

LARGEST_TREE = 1_000_000  # Nodes.

# It follows a stop or another example, and may name its author. Other quotations define.
_EXAMPLE = re.compile(r'(?:[;:,][;,\s]*|(?<=[)"]) *)"([^"]*)(?:"|$)(?:\s*-[^;"]*)?')
_PATH, _LCH, _WUP, _RES, _JCN, _LIN = range(len(MEASURES))


def _relation(name: str) -> Callable[[_Related[T]], list[T]]:
    def related(self: _Related[T]) -> list[T]:
        return self._linked(code)

    code = RELATION_CODES[name]
    related.__name__ = related.__qualname__ = name
    return related


class _Related(Row, Generic[T]):
    __slots__ = ()
    database: Database
    row: int

    def name(self) -> str:
        raise NotImplementedError

    def _linked(self, code: int) -> list[T]:
        raise NotImplementedError

    def related(self, relation: str) -> list[T]:
        """Follow a relation by the name of its method."""
        if relation not in RELATION_CODES:
            fix = choices(relation, RELATION_CODES)
            raise WordNetError(f"there is no relation {relation!r}", fix=fix)
        return self._linked(RELATION_CODES[relation])

    def relations(self) -> dict[str, list[T]]:
        """Return every relation that leads anywhere."""
        return {name: own for name, code in RELATION_CODES.items() if (own := self._linked(code))}

    hypernyms = _relation("hypernyms")
    instance_hypernyms = _relation("instance_hypernyms")
    hyponyms = _relation("hyponyms")
    instance_hyponyms = _relation("instance_hyponyms")
    member_holonyms = _relation("member_holonyms")
    substance_holonyms = _relation("substance_holonyms")
    part_holonyms = _relation("part_holonyms")
    member_meronyms = _relation("member_meronyms")
    substance_meronyms = _relation("substance_meronyms")
    part_meronyms = _relation("part_meronyms")
    topic_domains = _relation("topic_domains")
    in_topic_domains = _relation("in_topic_domains")
    region_domains = _relation("region_domains")
    in_region_domains = _relation("in_region_domains")
    usage_domains = _relation("usage_domains")
    in_usage_domains = _relation("in_usage_domains")
    attributes = _relation("attributes")
    entailments = _relation("entailments")
    causes = _relation("causes")
    also_sees = _relation("also_sees")
    verb_groups = _relation("verb_groups")
    similar_tos = _relation("similar_tos")

    def __lt__(self, other: Any) -> bool:
        return self.name() < other.name() if isinstance(other, _Related) else NotImplemented

    def __le__(self, other: Any) -> bool:
        return self.name() <= other.name() if isinstance(other, _Related) else NotImplemented


class Synset(_Related["Synset"]):
    """A set of synonyms: one meaning. Its relations come in the order of their names."""

    __slots__ = ()

    def name(self) -> str:
        return self.database.names[self.row]  # type: ignore[no-any-return]

    def pos(self) -> str:
        return TYPES[self.database.types[self.row]]

    def offset(self) -> int:
        return int(self.database.arrays["offsets"][self.row])

    def lexname(self) -> str:
        return LEXNAMES[int(self.database.arrays["lexnames"][self.row])]

    def gloss(self) -> str:
        """Return the definition and the examples, as WordNet writes them."""
        return self.database.glosses[self.row]  # type: ignore[no-any-return]

    def definition(self, lang: str = ENGLISH) -> Any:
        """Return a string or, in another language, a list of them or `None`, as NLTK does."""
        if lang != ENGLISH and (code := language_code(lang)) != ENGLISH:
            return language(self.database, code).texts("def", self.row) or None
        gloss = self.database.glosses[self.row]
        if '"' in gloss:
            parts = _EXAMPLE.split(gloss)[::2]
            gloss = "".join(parts[:1] if gloss.count('"') % 2 else parts)
        return gloss.strip("; ")

    def examples(self, lang: str = ENGLISH) -> list[str]:
        if (code := language_code(lang)) != ENGLISH:
            return language(self.database, code).texts("exe", self.row)
        gloss = self.gloss()
        if gloss.count('"') % 2:
            return [example for example in _EXAMPLE.findall(gloss) if example.strip("; ")]
        return gloss.split('"')[1::2]

    def lemmas(self, lang: str = ENGLISH) -> list[Lemma]:
        database, row = self.database, self.row
        if lang != ENGLISH and (code := language_code(lang)) != ENGLISH:
            return [_Translation(database, row, name, code) for name in self.lemma_names(code)]
        return [Lemma(database, i) for i in range(database.firsts[row], database.firsts[row + 1])]

    def lemma_names(self, lang: str = ENGLISH) -> list[str]:
        database, row = self.database, self.row
        if lang != ENGLISH and (code := language_code(lang)) != ENGLISH:
            return language(database, code).texts("lemma", row)
        return database.lemmas.between(database.firsts[row], database.firsts[row + 1])  # type: ignore[no-any-return]

    def frame_ids(self) -> list[int]:
        """Return the numbers of the verb frames that fit all its lemmas."""
        return [frame for frame in self.database.frames(self.row) if frame < 256]

    def _linked(self, code: int) -> list[Synset]:
        return self.database.links.followed(self, code)  # type: ignore[no-any-return]

    def parents(self) -> list[Synset]:
        """Return the hypernyms, of a kind or of an instance."""
        return self.hypernyms() + self.instance_hypernyms()

    def co_hyponyms(self) -> list[Synset]:
        """Return the other kinds of the same thing or, for an instance, the other instances."""
        kinds = {kind for parent in self.hypernyms() for kind in parent.hyponyms()}
        instances = {one for own in self.instance_hypernyms() for one in own.instance_hyponyms()}
        return sorted((kinds | instances) - {self})

    def closure(self, rel: Step, depth: int = -1) -> Iterator[Synset]:
        """Yield each synset that `rel` leads to in up to `depth` steps, nearest first."""
        seen, level = {self}, [self]
        while level and depth:
            level, below, depth = [], level, depth - 1
            for synset in below:
                for found in rel(synset):
                    if found not in seen:
                        seen.add(found)
                        level.append(found)
            yield from level

    def tree(self, rel: Step, depth: int = -1, cut_mark: object = None) -> list[Any]:
        """Return this synset, and then the tree of each that `rel` leads to. Cycles are cut."""
        whole: list[Any] = [self]
        pending: list[tuple[list[Any], tuple[Synset, ...]]] = [(whole, (self,))]
        for _ in range(LARGEST_TREE):
            if not pending:
                return whole
            node, path = pending.pop()
            if len(path) == depth + 1:
                node += [cut_mark] if cut_mark else []
                continue
            node += ([child] for child in rel(node[0]) if child not in path)
            pending += ((child, (*path, child[0])) for child in node[1:])
        fix = "Give a depth, or use closure"
        raise LimitError(f"this tree has over {LARGEST_TREE:,} nodes", fix=fix)

    def acyclic_tree(self, rel: Step, depth: int = -1, cut_mark: object = None) -> list[Any]:
        """As `tree`, with each synset only where a depth-first search first meets it."""
        return self._spanning(rel, depth, cut_mark, is_deep=True)

    def mst(self, rel: Step) -> list[Any]:
        """As `tree`, with each synset only at the end of a shortest path to it."""
        return self._spanning(rel, -1, None, is_deep=False)

    def _spanning(self, rel: Step, depth: int, cut_mark: object, is_deep: bool) -> list[Any]:
        top: list[Any] = []
        pending, seen = deque([(top, self, depth)]), set()
        while pending:
            parent, synset, left = pending.popleft()
            if synset in seen:
                continue
            seen.add(synset)
            parent.append(node := [synset, cut_mark] if cut_mark and not left else [synset])
            children = [(node, child, left - 1) for child in rel(synset)] if left else []
            if is_deep:
                pending.extendleft(reversed(children))
            else:
                pending.extend(children)
        return top[0]  # type: ignore[no-any-return]

    def hypernym_paths(self) -> list[list[Synset]]:
        """Return each path from a root down to this synset."""
        return [*map(list, _paths_to(self))]

    def hypernym_distances(
        self, distance: int = 0, simulate_root: bool = False
    ) -> set[tuple[Synset, int]]:
        paths = self.hypernym_paths()
        return {(synset, i) for path in paths for i, synset in enumerate(reversed(path), distance)}

    def root_hypernyms(self) -> list[Synset]:
        return [synset for synset in self.common_hypernyms(self) if not synset.max_depth()]

    def min_depth(self) -> int:
        return int(self.database.arrays["min_depths"][self.row])

    def max_depth(self) -> int:
        return int(self.database.arrays["max_depths"][self.row])

    def common_hypernyms(self, other: Synset) -> list[Synset]:
        """Return the ancestors of both. A synset counts among its own."""
        ancestors = self.database.ancestors
        shared = set(ancestors(self.row)).intersection(ancestors(row_in(self.database, other)))
        return sorted(Synset(self.database, row) for row in shared)

    def lowest_common_hypernyms(
        self, other: Synset, simulate_root: bool = False, use_min_depth: bool = False
    ) -> list[Synset]:
        """Return the deepest of them. NLTK's `simulate_root` adds nothing: no synset is made up."""
        shared = self.common_hypernyms(other)
        depth = Synset.min_depth if use_min_depth else Synset.max_depth
        lowest = max(map(depth, shared), default=0)
        return [synset for synset in shared if depth(synset) == lowest]

    def shortest_path_distance(self, other: Synset, simulate_root: bool = False) -> int | None:
        links = self.database.taxonomy.distance(
            self.row, row_in(self.database, other), simulate_root
        )
        return None if links < 0 else int(links)

    def path_similarity(
        self, other: Synset, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """1 / (1 + the links between them). `simulate_root` joins the many trees of verbs."""
        return self._similarity(_PATH, other, simulate_root)

    def lch_similarity(
        self, other: Synset, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Leacock and Chodorow: -log((1 + the links) / (twice the height of the taxonomy))."""
        self._check_part(other, "Leacock-Chodorow")
        return self._similarity(_LCH, other, simulate_root)

    def wup_similarity(
        self, other: Synset, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Wu and Palmer: 2d / (2d + the links to the lowest common hypernym, whose depth is d)."""
        return self._similarity(_WUP, other, simulate_root)

    def res_similarity(self, other: Synset, ic: Counts, verbose: bool = False) -> float:
        """Resnik: the greatest information content of a common hypernym."""
        return self._by_content(_RES, other, ic, "Resnik")

    def jcn_similarity(self, other: Synset, ic: Counts, verbose: bool = False) -> float:
        """Jiang and Conrath: 1 / (the sum of their contents - twice Resnik's similarity)."""
        return self._by_content(_JCN, other, ic, "Jiang-Conrath")

    def lin_similarity(self, other: Synset, ic: Counts, verbose: bool = False) -> float:
        """Lin: twice Resnik's similarity / the sum of their contents."""
        return self._by_content(_LIN, other, ic, "Lin")

    def _similarity(self, measure: int, other: Synset, simulate_root: bool) -> float | None:
        own = self.database
        row = other.row if type(other) is Synset and other.database is own else row_in(own, other)
        return own.taxonomy.similarity(measure, self.row, row, simulate_root, None)

    def _by_content(self, measure: int, other: Synset, ic: Counts, name: str) -> float:
        self._check_part(other, name)
        column = content_column(ic, self.database)
        score = self.database.taxonomy.similarity(measure, self.row, other.row, False, column)
        if score is None:
            cause = f"the information content has no counts for the part of speech of {self}"
            raise WordNetError(cause, fix="Compare nouns or verbs")
        return float(score)

    def _check_part(self, other: Synset, name: str) -> None:
        if self.database.parts[self.row] != self.database.parts[row_in(self.database, other)]:
            cause = f"{name} similarity needs one part of speech, but got {self} and {other}"
            raise WordNetError(cause, fix="Use path or Wu-Palmer similarity")

    def hypernym_graph(self, *others: Synset) -> HypernymGraph:
        """Return all that lies above this synset and any others, as a picture."""
        from syntagma.wordnet.graph import HypernymGraph

        return HypernymGraph(
            [Synset(self.database, row_in(self.database, s)) for s in (self, *others)]
        )

    def __reduce__(self) -> tuple[Any, ...]:
        from syntagma.wordnet.lookup import synset_named

        return synset_named, (self.database, self.name())

    def __repr__(self) -> str:
        return f"Synset('{self.name()}')"


@lru_cache(1 << 15)
def _paths_to(synset: Synset) -> list[tuple[Synset, ...]]:
    """Only in a cycle is a parent no higher than its child."""
    parents = (parent for parent in synset.parents() if parent.max_depth() < synset.max_depth())
    return [(*path, synset) for parent in parents for path in _paths_to(parent)] or [(synset,)]


def row_in(database: Database, synset: object) -> int:
    if not isinstance(synset, Synset):
        fix = "Get one with synset('dog.n.01'), or synsets('dog')[0]"
        raise ArgumentTypeError(f"expected a Synset, but got {type(synset).__name__}", fix=fix)
    if synset.database is not database:
        raise WordNetError(f"{synset} is from another WordNet", fix="Compare within one")
    return synset.row


class Lemma(_Related["Lemma"]):
    """A word in one of its meanings."""

    __slots__ = ()

    def name(self) -> str:
        return self.database.lemmas[self.row]  # type: ignore[no-any-return]

    def lang(self) -> str:
        return ENGLISH

    def synset(self) -> Synset:
        return Synset(self.database, self.database.owners[self.row])

    def key(self) -> str | None:
        """Return the sense key, which stays the same from one version of WordNet to the next."""
        return self.database.key(self.row)

    def count(self) -> int:
        """Return how often WordNet's tagged texts have this sense."""
        return int(self.database.arrays["counts"][self.row])

    def syntactic_marker(self) -> str | None:
        return MARKERS[int(self.database.arrays["markers"][self.row])]

    def frame_ids(self) -> list[int]:
        row = self.synset().row
        own = (0, self.row - self.database.firsts[row] + 1)
        return [frame & 255 for frame in self.database.frames(row) if frame >> 8 in own]

    def frame_strings(self) -> list[str]:
        return [FRAMES[i - 1].strip().replace("_", self.name()) for i in self.frame_ids()]

    def _linked(self, code: int) -> list[Lemma]:
        return self.database.lemma_links.followed(self, code)  # type: ignore[no-any-return]

    antonyms = _relation("antonyms")
    derivationally_related_forms = _relation("derivationally_related_forms")
    pertainyms = _relation("pertainyms")
    participle_of = _relation("participle_of")

    def opposites(self) -> list[Opposite]:
        """Return the antonyms, each with its kind where that is known."""
        from syntagma.wordnet.opposition import opposites

        return opposites(self)

    def __reduce__(self) -> tuple[Any, ...]:
        from syntagma.wordnet.lookup import lemma_named

        return lemma_named, (self.database, f"{self.synset().name()}.{self.name()}", self.lang())

    def __repr__(self) -> str:
        return f"Lemma('{self.synset().name()}.{self.name()}')"


class _Translation(Lemma):
    """A lemma in another language. It has only a name, and its `row` is the synset's."""

    __slots__ = ("_lang", "_name")

    def __init__(self, database: Database, row: int, name: str, lang: str) -> None:
        super().__init__(database, row)
        self._name, self._lang = name, lang

    def name(self) -> str:
        return self._name

    def lang(self) -> str:
        return self._lang

    def synset(self) -> Synset:
        return Synset(self.database, self.row)

    def key(self) -> None:
        return None

    def count(self) -> int:
        return 0

    def syntactic_marker(self) -> None:
        return None

    def frame_ids(self) -> list[int]:
        return []

    def _linked(self, code: int) -> list[Lemma]:
        return []

    def __eq__(self, other: Any) -> bool:
        return Row.__eq__(self, other) and (self._name, self._lang) == (other._name, other._lang)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Row.__hash__
