"""Porter's stemmer (1980), as published and with its two usual sets of changes."""

from collections.abc import Iterator
from functools import cache

from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.stem._kernels.suffixes import Rewriter, Table
from syntagma.stem.api import CompiledStemmer
from syntagma.stem.rules import ASIDE, STOP, Rule, Test

_STEPS = ("exception", "1a", "1b", "1b, tidying", "1c", "2", "3", "4", "5a", "5b")
_EXCEPTIONS = """
    sky:sky skies:sky dying:die lying:lie tying:tie news:news innings:inning inning:inning
    outings:outing outing:outing cannings:canning canning:canning howe:howe proceed:proceed
    exceed:exceed succeed:succeed
"""
_STEP_2 = """
    ational:ate tional:tion enci:ence anci:ance izer:ize entli:ent eli:e ousli:ous ization:ize
    ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble
"""
_STEP_3 = "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"
_STEP_4 = """
    al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: ou: ism: ate: iti: ous: ive: ize:
"""
_NOTATION = {  # The paper's.
    Test.HAS_VOWEL: "*v*",
    Test.AFTER_CONSONANT: "*c",
    Test.DOUBLED: "*d and not (*L or *S or *Z)",
    Test.SHORT: "m=1 and *o",
    Test.NOT_SHORT: "not (m=1 and *o)",
}


def _step(
    step: str,
    changes: str,
    tests: Test = Test.NONE,
    *,
    m: int = 0,
    spare: int = 0,
    length: int = 0,
    then: str | None = None,
    last_try: bool = True,
) -> Iterator[Rule]:
    """Return a rule for each `old:new`. The first `spare` letters of both count as stem."""
    number = _STEPS.index(step)
    after = _STEPS.index("1c") if step == "1b" else number + 1
    following = _STEPS.index(then) if then else after if number else STOP
    otherwise = ASIDE if step == "1b, tidying" else after if last_try else number
    conditions = [f"m>{m - 1}"] * bool(m) + [f"{length} letters"] * bool(length and number)
    conditions += [shown for test, shown in _NOTATION.items() if test & tests]
    condition = f"({' and '.join(conditions)}) " * bool(conditions)
    for change in changes.split():
        old, new = change.split(":")
        name = f"{condition}{old or '∅'} → {new or '∅'}"
        ending, cut = old.strip("C"), len(old) - spare
        yield Rule(name, ending, cut, new[spare:], number, following, otherwise, tests, m, length)


def _rules(mode: str) -> Iterator[Rule]:
    nltk, martin = mode == PorterStemmer.NLTK_EXTENSIONS, mode == PorterStemmer.MARTIN_EXTENSIONS
    two = Test.TWO_ARE_SHORT if nltk else Test.NONE
    if nltk:
        for change in _EXCEPTIONS.split():
            yield from _step("exception", change, length=change.index(":"))
        yield from _step("1a", "ies:ie", length=4)
    yield from _step("1a", "sses:ss ies:i ss:ss s:")
    if nltk:
        yield from _step("1b", "ied:ie", length=4)
        yield from _step("1b", "ied:i")
    yield from _step("1b", "eed:ee", m=1)
    yield from _step("1b", "ed: ing:", Test.HAS_VOWEL, then="1b, tidying")
    yield from _step("1b, tidying", "at:ate bl:ble iz:ize")
    yield from _step("1b, tidying", "CC:C", Test.DOUBLED, spare=1)
    yield from _step("1b, tidying", ":e", Test.SHORT | two)
    yield from _step("1c", "y:i", Test.AFTER_CONSONANT if nltk else Test.HAS_VOWEL)
    yield from _step("2", "alli:al", m=1, then="2" if nltk else "3")
    yield from _step("2", _STEP_2 + ("bli:ble" if nltk or martin else "abli:able"), m=1)
    if nltk:
        yield from _step("2", "fulli:ful", m=1)
    if nltk or martin:
        yield from _step("2", "logi:log", m=1, spare=nltk)
    yield from _step("3", _STEP_3, m=1)
    yield from _step("4", _STEP_4, m=2)
    yield from _step("4", "sion:s tion:t", m=2, spare=1)
    yield from _step("5a", "e:", m=2, last_try=False)
    yield from _step("5a", "e:", Test.NOT_SHORT | two, m=1)
    yield from _step("5b", "ll:l", m=2, spare=1)


@cache
def _table(mode: str) -> Table:
    return Table(list(_rules(mode)), 0 if mode == PorterStemmer.ORIGINAL_ALGORITHM else 3)


class PorterStemmer(Rewriter, CompiledStemmer):
    """Porter's stemmer for English. The default `mode` is NLTK's variant, not the paper's.

    >>> PorterStemmer().stem_all(["Generously", "dying", "news"])
    ['gener', 'die', 'news']
    >>> PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem_all(["dying", "news"])
    ['dy', 'new']
    """

    NLTK_EXTENSIONS = "NLTK_EXTENSIONS"
    MARTIN_EXTENSIONS = "MARTIN_EXTENSIONS"
    ORIGINAL_ALGORITHM = "ORIGINAL_ALGORITHM"

    def __init__(self, mode: str = NLTK_EXTENSIONS) -> None:
        modes = [self.NLTK_EXTENSIONS, self.MARTIN_EXTENSIONS, self.ORIGINAL_ALGORITHM]
        if mode not in modes:
            fix = choices(str(mode).upper(), modes)
            raise ArgumentError(f"Porter's stemmer has no mode {mode!r}", fix=fix)
        self.mode = mode
        self._prepare()

    def _prepare(self) -> None:
        self._use(_table(self.mode))

    def steps(self, word: str, to_lowercase: bool = True) -> Rows[tuple[str, str, str]]:
        """Return each rule that fires, in the paper's notation, and the word after it."""
        fired = self._trace(word, to_lowercase)
        return Rows(["step", "rule", "word"], [(_STEPS[r.step], r.name, w) for r, w in fired])
