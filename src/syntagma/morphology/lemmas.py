"""The tables from which lemmas are chosen, and how they are learned."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from syntagma.morphology._kernels.lemmas import (
    LONGEST_ENDING,
    TagLemmas,
    fold,
    is_doubled,
    set_case,
)
from syntagma.morphology.edits import CASINGS, Edit, find_edit
from syntagma.morphology.morphemes import Morphemes, has_morphemes

Tag = tuple[str, str]  # UPOS and XPOS.


class Dictionary(NamedTuple):
    """Knowledge of lemmas from outside a treebank."""

    lemmas: Mapping[str, Sequence[str]] = {}  # By UPOS, or for morphemes by their tag.
    irregular: Mapping[Tag, Mapping[str, str]] = {}


class LemmaTables(NamedTuple):
    """Plain data, keyed by a tag's UPOS and XPOS with a tab between them."""

    lexicons: dict[str, dict[str, str]]
    edits: dict[str, list[str]]  # The edits that are regular for the tag.
    endings: dict[str, dict[str, int]]  # The index among those of the usual edit for an ending.
    dictionaries: dict[str, str]  # By UPOS alone: lemmas with spaces between them.
    morphemes: Sequence[Any] = ()  # The fields of `Morphemes`, which then stand in for edits.
    halves: bool = False  # Whether a doubled word has the lemma of its half.

    @classmethod
    def train(cls, words: Iterable[tuple[str, Tag, str]], *, dictionary: Dictionary) -> Self:
        """Learn from (form, tag, lemma) triples."""
        seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for (form, tag, lemma), count in Counter(words).items():
            seen["\t".join(tag), fold(form)][fold(lemma)] += count
        usual = [(form, key, lemmas.most_common(1)[0][0]) for (key, form), lemmas in seen.items()]
        if has_morphemes(usual):
            return cls._of_morphemes(usual, dictionary)
        lexicons = defaultdict(
            dict, {"\t".join(t): dict(x) for t, x in dictionary.irregular.items()}
        )
        support: Counter[tuple[str, str]] = Counter()
        for (key, form), lemmas in seen.items():
            lemma, count = lemmas.most_common(1)[0]
            common = [each for each, times in lemmas.items() if times >= max(5, count / 20)]
            if len(common) > 1:  # As `'s` is be or have: leave it to the context.
                support.update({(key, edit_name(form, each)): 3 for each in common})
            else:
                lexicons[key][form] = lemma
                support[key, edit_name(form, lemma)] += 1
        edits = defaultdict(list)
        for (key, edit), count in sorted(support.items()):
            if count >= 3 or not edit.strip("\t"):
                edits[key].append(edit)
        listed = {upos: " ".join(sorted(lemmas)) for upos, lemmas in dictionary.lemmas.items()}
        endings = {key: _endings(lexicons[key], names) for key, names in edits.items()}
        doubled = [lemma != form for form, _, lemma in usual if is_doubled(form)]
        halves = 2 * sum(doubled) > len(doubled) + 4
        return cls(dict(lexicons), dict(edits), endings, listed, halves=halves)

    @classmethod
    def _of_morphemes(cls, words: list[tuple[str, str, str]], dictionary: Dictionary) -> Self:
        """The lexicons have only the words that the morphemes' model gets wrong."""
        by_xpos = [(form, key.partition("\t")[2], lemma) for form, key, lemma in words]
        morphemes = Morphemes.train(by_xpos, dictionary.lemmas)
        for_xpos = morphemes.compile()
        lexicons: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for form, key, lemma in words:
            if for_xpos(key.partition("\t")[2])(form) != lemma:
                lexicons[key][form] = lemma
        return cls(dict(lexicons), {}, {}, {}, morphemes)

    def compile(self, tags: Iterable[Tag], columns: Mapping[str, int]) -> list[TagLemmas]:
        """Return the chooser for each tag, given the column in which each edit is scored."""
        listed = {upos: frozenset(words.split()) for upos, words in self.dictionaries.items()}
        for_xpos = Morphemes(*self.morphemes).compile() if self.morphemes else None

        @lru_cache(None)
        def chooser(tag: Tag) -> TagLemmas:
            key = "\t".join(tag)
            edits = {columns[name]: Edit(*name.split("\t")) for name in self.edits.get(key, [])}
            lexicon, endings = self.lexicons.get(key, {}), self.endings.get(key, {})
            analyse = for_xpos(tag[1]) if for_xpos else None
            return TagLemmas(lexicon, edits, endings, listed.get(tag[0], ()), analyse, self.halves)

        return [chooser(tag) for tag in tags]


def _endings(lexicon: Mapping[str, str], edits: list[str]) -> dict[str, int]:
    """Return the endings whose usual edit differs from that of the ending one letter shorter."""
    votes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    indexes = {edit: index for index, edit in enumerate(edits)}
    for form, lemma in lexicon.items() if len(edits) > 1 else ():
        if (index := indexes.get(edit_name(form, lemma))) is not None:
            for length in range(1, min(len(form), LONGEST_ENDING) + 1):
                votes[form[-length:]][index] += 1
    usual = {
        ending: counts.most_common(1)[0][0]
        for ending, counts in votes.items()
        if counts.total() > 1
    }
    return {ending: index for ending, index in usual.items() if usual.get(ending[1:]) != index}


@lru_cache(1 << 16)
def edit_name(form: str, lemma: str) -> str:
    return str(find_edit(fold(form), fold(lemma)))


def casing_name(form: str, upos: str, lemma: str) -> str:
    """Return a casing that gives `lemma`, or the empty string if none does.

    Where two would do, a name or an address keeps its case and any other word loses it.
    """
    if lemma.lower() == lemma.upper():
        return ""  # Else Chinese words would teach that the Latin ones among them lose their case.
    fitting = [name for i, name in enumerate(CASINGS) if set_case(fold(lemma), form, i) == lemma]
    return "keep" if upos in ("PROPN", "X") and "keep" in fitting else [*fitting, ""][0]
