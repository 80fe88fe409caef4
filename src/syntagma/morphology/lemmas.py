"""The tables from which lemmas are chosen, and how they are learned."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from syntagma.morphology._kernels.lemmas import TagLemmas, fold, set_case
from syntagma.morphology.edits import CASINGS, Edit, find_edit

Tag = tuple[str, str]  # UPOS and XPOS.


class Dictionary(NamedTuple):
    """Knowledge of lemmas from outside a treebank."""

    lemmas: Mapping[str, Sequence[str]] = {}  # By UPOS.
    irregular: Mapping[Tag, Mapping[str, str]] = {}


class LemmaTables(NamedTuple):
    """Plain data, keyed by a tag's UPOS and XPOS with a tab between them."""

    lexicons: dict[str, dict[str, str]]
    edits: dict[str, list[str]]  # The edits that are regular for the tag.
    dictionaries: dict[str, str]  # By UPOS alone: lemmas with spaces between them.

    @classmethod
    def train(cls, words: Iterable[tuple[str, Tag, str]], *, dictionary: Dictionary) -> Self:
        """Learn from (form, tag, lemma) triples."""
        seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for (form, tag, lemma), count in Counter(words).items():
            seen["\t".join(tag), fold(form)][fold(lemma)] += count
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
        return cls(dict(lexicons), dict(edits), listed)

    def compile(self, tags: Iterable[Tag], columns: Mapping[str, int]) -> list[TagLemmas]:
        """Return the chooser for each tag, given the column in which each edit is scored."""
        listed = {upos: frozenset(words.split()) for upos, words in self.dictionaries.items()}

        @lru_cache(None)
        def chooser(tag: Tag) -> TagLemmas:
            key = "\t".join(tag)
            edits = {columns[name]: Edit(*name.split("\t")) for name in self.edits.get(key, [])}
            return TagLemmas(self.lexicons.get(key, {}), edits, listed.get(tag[0], ()))

        return [chooser(tag) for tag in tags]


@lru_cache(1 << 16)
def edit_name(form: str, lemma: str) -> str:
    return str(find_edit(fold(form), fold(lemma)))


def casing_name(form: str, upos: str, lemma: str) -> str:
    """Return a casing that gives `lemma`, or the empty string if none does.

    Where two would do, a name or an address keeps its case and any other word loses it.
    """
    fitting = [name for i, name in enumerate(CASINGS) if set_case(fold(lemma), form, i) == lemma]
    return "keep" if upos in ("PROPN", "X") and "keep" in fitting else [*fitting, ""][0]
