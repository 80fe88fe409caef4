"""The spelling rules, in both directions and with no lexicon."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.fst import FST
from syntagma.morphology import storage
from syntagma.morphology.casing import shared_start
from syntagma.morphology.endings import Endings

LONGEST_WORD = 100  # A longer string is not taken apart.

_INFLECTIONS = {"n": ("s", "es"), "v": ("s", "es", "ed", "ing"), "a": ("er", "est")}
_TABLES = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "a"}


class Spelling(NamedTuple):
    """The rules, and what the ends of words say where the rules leave a choice."""

    rules: FST  # From `stem+suffix`, with any mark after the stem, to the written word.
    marks: Mapping[str, Endings]  # By tag: a lemma's mark and suffix.
    repairs: Mapping[str, Endings]  # By WordNet's part of speech: a word's `repair`.

    @classmethod
    def load(cls, path: Path) -> Self:
        with storage.load(path, "rules.") as (data, arrays):
            marks, repairs = (
                {key: Endings(table) for key, table in data[name].items()}
                for name in ("marks", "repairs")
            )
            return cls(FST.from_arrays(arrays, "rules."), marks, repairs)

    def attach(self, stem: str, suffix: str) -> str | None:
        """Return the written form of a stem and a suffix such as `+ed` or `^STRESS+ed`."""
        return next(iter(self.rules.generate(stem + suffix)), None)

    def splits(self, word: str) -> list[tuple[str, str, str]]:
        """Return each stem, mark and suffix that the rules would write as `word`."""
        found = []
        for analysis in self.rules.analyze(word) if len(word) <= LONGEST_WORD else ():
            marked, _, suffix = analysis.rpartition("+")
            stem, _, mark = marked.rpartition("^") if "^" in marked else (marked, "", "")
            found.append((stem, mark, suffix))
        return found

    def candidates(self, word: str, pos: str, where: Callable[[str], object]) -> list[str]:
        """Return the possible lemmas of a word: the usual one for its ending, then the plainest."""
        suffixes = _INFLECTIONS[pos]
        found = [
            (bool(mark), len(stem), stem)
            for stem, mark, suffix in self.splits(word)
            if suffix in suffixes
            and where(stem)
            and (pos == "n" or _suits_any_class(stem, mark, suffix))
        ]
        stems = [*dict.fromkeys([stem for _, _, stem in sorted(found)])] if found else []
        if len(stems) > 1:
            usual = self.repairs[pos].guess(word)
            stems.sort(key=lambda stem: repair(word, stem) != usual)
        return stems


def _suits_any_class(stem: str, mark: str, suffix: str) -> bool:
    """Only nouns change as wolves, firemen and analyses do."""
    return mark not in ("VOICE", "UMLAUT") and not (suffix == "s" and stem.endswith("sis"))


def repair(word: str, lemma: str) -> str:
    """Return how many letters come off a word, and what goes on: `3y` for flies and fly."""
    shared = shared_start(word, lemma)
    return f"{len(word) - shared}{lemma[shared:]}"


@cache
def english_spelling() -> Spelling:
    return Spelling.load(storage.PATH)


def spelling_rules() -> FST:
    """Return the transducer from a stem and a suffix to the written word.

    >>> spelling_rules().generate("fox+s"), spelling_rules().generate("stop+ed")
    (['foxes'], ['stopped'])
    """
    return english_spelling().rules


def lemma_candidates(word: str, pos: str, *, where: Callable[[str], object] = bool) -> list[str]:
    """Return the base forms from which a lower-case word could come, likeliest first.

    These are all that regular inflection and the spelling rules allow, whether or not they are
    words, or those of them that `where` accepts. `pos` is WordNet's `n`, `v`, `a` or `r`.

    >>> lemma_candidates("dined", "v"), lemma_candidates("boss", "n")
    (['dine'], [])
    """
    if pos not in _TABLES:
        raise ArgumentError(f"{pos!r} is not a part of speech", fix="Choose from n, v, a, r")
    return english_spelling().candidates(check_text(word), _TABLES[pos], where)
