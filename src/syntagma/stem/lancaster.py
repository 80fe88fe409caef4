"""The Lancaster stemmer of Paice and Husk (1990), which cuts harder than Porter's."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.stem._kernels.suffixes import Rewriter, Table
from syntagma.stem.api import CompiledStemmer
from syntagma.stem.rules import STOP, Rule, Test

_RULES = tuple(
    """
    ai*2. a*1. bb1. city3s. ci2> cn1t> dd1. dei3y> deec2ss. dee1. de2> dooh4> e1> feil1v. fi2> gni3>
    gai3y. ga2> gg1. ht*2. hsiug5ct. hsi3> i*1. i1y> ji1d. juf1s. ju1d. jo1d. jeh1r. jrev1t. jsim2t.
    jn1d. j1s. lbaifi6. lbai4y. lba3> lbi3. lib2l> lc1. lufi4y. luf3> lu2. lai3> lau3> la2> ll1.
    mui3. mu*2. msi3> mm1. nois4j> noix4ct. noi3> nai3> na2> nee0. ne2> nn1. pihs4> pp1. re2> rae0.
    ra2. ro2> ru2> rr1. rt1> rei3y> sei3y> sis2. si2> ssen4> ss0. suo3> su*2. s*1> s0. tacilp4y.
    ta2> tnem4> tne3> tna3> tpir2b. tpro2b. tcud1. tpmus2. tpec2iv. tulo2v. tsis0. tsi3> tt1. uqi3.
    ugo1. vis3j> vie0. vi2> ylb1> yli3y> ylp0. yl2> ygo1. yhp1. ymo1. ypo1. yti3> yte3> ytl2.
    yrtsi5. yra3> yro3> yfi3. ycn2t> yca3> zi2> zy1s.
""".split()
)
_PREFIXES = ("kilo", "micro", "milli", "intra", "ultra", "mega", "nano", "pico", "pseudo")


def _rule(number: int, text: str) -> Rule:
    parts = re.fullmatch(r"([a-z]+)(\*?)([0-9])([a-z]*)([>.]?)", text)
    if not parts:
        raise ArgumentError(
            f"{text!r} is not a rule",
            at=f"rule {number}",
            fix="Write the ending backwards, * for intact words only, a digit for the letters to "
            "cut, any letters to add, and > to go on or . to stop, as in 'sei3y>'",
        )
    backwards, intact, cut, added, end = parts.groups()
    tests = Test.ACCEPTABLE | (Test.INTACT if intact else Test.NONE)
    return Rule(text, backwards[::-1], int(cut), added, 0, STOP if end == "." else 0, 0, tests)


@lru_cache(16)
def _table(rules: tuple[str, ...]) -> Table:
    return Table([_rule(number, text) for number, text in enumerate(rules, 1)])


@cache
def _standard_table() -> Table:
    return _table(_RULES)


class LancasterStemmer(Rewriter, CompiledStemmer):
    """Applies its rules over and over. `strip_prefix_flag` first removes kilo-, micro- and so on.

    >>> LancasterStemmer().stem_all(["writing", "generously", "maximum"])
    ['writ', 'gen', 'maxim']
    >>> LancasterStemmer(["ssen4>", "i1y."]).stem("happiness")
    'happy'
    """

    default_rule_tuple = _RULES

    def __init__(
        self, rule_tuple: Iterable[str] | None = None, strip_prefix_flag: bool = False
    ) -> None:
        self.strip_prefix_flag = strip_prefix_flag
        self._rules = tuple(self.default_rule_tuple)
        if rule_tuple:
            self.parseRules(rule_tuple)
        else:
            self._prepare()

    def parseRules(self, rule_tuple: Iterable[str] | None = None) -> None:
        """Replace the rules. One string may hold them all, with spaces between."""
        if rule_tuple:
            listed = rule_tuple.split() if isinstance(rule_tuple, str) else rule_tuple
            rules = tuple(map(check_text, listed))
            _table(rules)  # A bad rule leaves the old ones in place.
            self._rules = rules
        self._prepare()

    def _prepare(self) -> None:
        # Hashing the rules would cost more than stemming a word.
        table = _standard_table() if self._rules is _RULES else _table(self._rules)
        self._use(table, _PREFIXES if self.strip_prefix_flag else ())

    def steps(self, word: str, to_lowercase: bool = True) -> Rows[tuple[str, str, str]]:
        """Return each rule that fires, what it means, and the word after it."""
        rows = [(*_described(rule), after) for rule, after in self._trace(word, to_lowercase)]
        return Rows(["rule", "change", "word"], rows)


def _described(rule: Rule | str) -> tuple[str, str]:
    if isinstance(rule, str):
        return "prefix", f"{rule}- → ∅"
    new = rule.ending[: max(0, len(rule.ending) - rule.cut)] + rule.added
    return rule.name, f"-{rule.ending} → {f'-{new}' if new else '∅'}"
