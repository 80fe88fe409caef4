"""Reading rules, in NLTK's notation and in BNF."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import GrammarError, Place
from syntagma.featstruct import TYPE
from syntagma.featstruct.reader import CATEGORY, StructureReader, TermParser
from syntagma.featstruct.values import variables_in
from syntagma.grammar.symbols import FeatStructNonterminal, Nonterminal
from syntagma.logic.terms import Variable

ARROW = r"-{1,2}>|→|⟶|::?=|=>|⇒"
_LETTER = r"\w/\u0300-\u1dff\u200c\u200d\u3099\u309a"  # With the combining marks of most scripts.
_INSIDE_A_WORD = r"-(?!-?>)|\.\w+(?:(?<=\.[a-z])\.)?|(?<=[a-z])['’](?=[a-z]+\b(?!'))"


def _token_pattern(in_names: str) -> re.Pattern[str]:
    name = rf"(?:[{_LETTER}]|-(?=[A-Z]+-))(?:[{_LETTER}{in_names}]++|{_INSIDE_A_WORD})*+"
    return re.compile(
        rf"""(?:[^\S\n]++|\u200b|\\[^\S\n]*\n)*+(?:
          (?P<arrow>{ARROW}) | (?P<comment>(?:\#|//)[^\n]*|/\*(?s:.*?)\*/)
        | (?P<name>{name}(?:['′]+(?![^\s|;]))?)
        | (?P<bar>(?:\n\s*+(?:\#[^\n]*\s++)*+)?[|∣｜]) | (?P<end>[\n;]|\Z)
        | "(?P<double>[^"\n]*)" | '(?P<single>[^'\n]*)' | [“‘](?P<curly>[^\n]*?)[”’](?!\w)
        | \[\s*(?P<weight>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:/\d+)?)\s*\]
        | <(?P<angled>[^\W\d][^<>\n]*)> | (?P<sign>[<>=!&*+.:-](?:[>=!&*+.:-]|<(?!\w))*|.))""",
        re.VERBOSE,
    )


_TOKEN, _BNF_TOKEN = _token_pattern("^<>$"), _token_pattern("")
_IS_BNF = re.compile(r"(?m)^[ \t]*<[^\W\d]")
_OPERATOR = re.compile(r"(?<=\s)[-+*=<>!&×÷−^]+\s")
_SUFFIX = re.compile(r"(?<=[\w>)])[*+?,.](?![^\s|])")
_FEATURES_AHEAD = re.compile(rf"[^\S\n]*(?={CATEGORY}|\[\s*[^\d\s.])(?![εϵ](?!\S))")
_EMPTY = ("ε", "ϵ", "λ")


class Rule(NamedTuple):
    left: tuple[Any, ...]
    right: tuple[Any, ...]
    weight: float | None
    offset: int


class Rules(NamedTuple):
    rules: list[Rule]
    start: Any
    cursor: Cursor

    def place(self, rule: Rule) -> Place:
        return self.cursor.place(rule.offset)


def read_rules(
    text: str | list[str],
    source: str = "<string>",
    *,
    features: bool = False,
    logic_parser: TermParser | None = None,
) -> Rules:
    text = "\n".join(text) if isinstance(text, list) else check_text(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    reader = _Reader(Cursor(text, source, GrammarError), features, logic_parser)
    rules = list(reader.rules())
    if not rules:
        raise reader.cursor.error("there are no rules", 0, fix="Write one as in S -> NP VP")
    reader.check_signs()
    if not features:
        rules = reader.with_bare_terminals(rules)
    start = _without_formulas(rules[0].left[0]) if reader.start is None else reader.start
    return Rules(rules, start, reader.cursor)


def _without_formulas(category: Any) -> Any:
    """Drop values such as `<?np(?vp)>`, which mean something only inside their own rule."""
    if not isinstance(category, FeatStructNonterminal):
        return category
    category = category.copy()
    for part in list(category.walk()):
        for name, value in list(part.items()) if isinstance(part, dict) else ():
            if not isinstance(value, Variable) and variables_in(value):
                del part[name]
    return category


class _Reader:
    def __init__(self, cursor: Cursor, features: bool, logic_parser: TermParser | None) -> None:
        self.cursor = cursor
        self.start: Any = None
        self._structures = (
            StructureReader(cursor, FeatStructNonterminal.empty, logic_parser) if features else None
        )
        self._names: dict[str, Nonterminal] = {}
        self._angled: set[int] = set()  # By identity: <a> and a bare a are not alike.
        self._has_quotes = False
        self._token = _BNF_TOKEN if _IS_BNF.search(cursor.text) else _TOKEN
        self._signs: list[int] = []  # The offsets of those that stand outside quotes.

    def rules(self) -> Iterator[Rule]:
        cursor = self.cursor
        while cursor.position < cursor.end:
            if self._structures:
                self._structures.tagged.clear()
            offset = cursor.position
            left, weight, ending = self._symbols()
            if left[:1] == ["%"] and ending.lastgroup == "end":
                self._directive(left, offset)
            elif ending.lastgroup == "arrow" and left:
                if weight is not None:
                    place = cursor.text.rindex("[", offset, ending.start())
                    fix = "Write it as in S -> NP VP [0.5]"
                    raise cursor.error("a weight belongs after the arrow", place, fix=fix)
                offset = ending.start() - len(cursor.text[offset : ending.start()].lstrip())
                yield from self._alternatives(tuple(left), offset)
            elif left or ending.lastgroup != "end":
                fix = "Write a rule as in S -> NP VP, and start a comment with #"
                cause = "expected an arrow" if left else "a rule must start with a category"
                signs = [sign for sign in self._signs if sign >= offset]  # A mistyped arrow.
                raise cursor.error(
                    cause, min([*signs, ending.start(ending.lastgroup or 0)]), fix=fix
                )

    def _directive(self, words: list[Any], offset: int) -> None:
        named = [word.get(TYPE) if isinstance(word, dict) else str(word) for word in words[1:2]]
        if named != ["start"] or len(words) != 3 or not isinstance(words[2], Nonterminal):
            offset = self.cursor.text.index("%", offset)
            raise self.cursor.error(
                "this is no directive", offset, fix="The only one is as in %start S"
            )
        self.start = words[2]
        self._signs.pop()

    def _alternatives(self, left: tuple[Any, ...], offset: int) -> Iterator[Rule]:
        while True:
            right, weight, ending = self._symbols()
            if ending.lastgroup == "arrow":
                fix = "Put each rule on its own line, or end it with ;"
                width = len(ending["arrow"])
                raise self.cursor.error("a rule has one arrow", ending.start("arrow"), width, fix)
            yield Rule(left, tuple(right), weight, offset)
            if ending.lastgroup != "bar":
                return

    def _symbols(self) -> tuple[list[Any], float | None, re.Match[str]]:
        """Read up to an arrow, a bar or the end of the rule."""
        cursor, names = self.cursor, self._names
        symbols: list[Any] = []
        weight = None
        while True:
            if self._structures and cursor.take(_FEATURES_AHEAD):
                symbols.append(self._category(self._structures))
                continue
            token = self._token.match(cursor.text, cursor.position, cursor.end)
            if not token:
                raise cursor.error("expected a symbol")
            cursor.position, kind = token.end(), token.lastgroup or ""
            if kind in {"arrow", "bar", "end"}:
                return symbols, weight, token
            word = token[kind]
            if kind == "name":
                if word not in _EMPTY:
                    symbols.append(names.get(word) or names.setdefault(word, Nonterminal(word)))
            elif kind in ("double", "single", "curly"):
                self._has_quotes = True
                if word:
                    symbols.append(word)
            elif kind == "weight" and weight is None:
                numerator, _, denominator = word.partition("/")
                weight = float(numerator) / (float(denominator or 1) or float("nan"))
            elif kind == "angled":
                symbols += [] if word in ("empty", "epsilon") else [self._in_angles(word)]
            elif kind != "comment":
                symbols.append(self._sign(token))

    def _in_angles(self, name: str) -> Nonterminal:
        if self._structures:
            return FeatStructNonterminal({TYPE: name})
        symbol = self._names.setdefault(f"<{name}>", Nonterminal("_".join(name.split())))
        self._angled.add(id(symbol))
        return symbol

    def _category(self, structures: StructureReader) -> Any:
        offset = self.cursor.position
        category = structures.structure()
        if not isinstance(category, dict) or not isinstance(category.get(TYPE), str):
            fix = "Write it as in NP[NUM=?n], with no space before the bracket"
            raise self.cursor.error("a category needs a name", offset, fix=fix)
        return category

    def _sign(self, token: re.Match[str]) -> str:
        kind = token.lastgroup or 0
        sign, offset = token[kind], token.start(kind)
        if kind == "weight":
            raise self.cursor.error(
                "a rule has one weight", offset, fix="Put | before the next rule"
            )
        if sign in "'\"“‘":
            raise self.cursor.error(
                "this quote is never closed", offset, fix="Close it on this line"
            )
        if sign == "[":
            fix = "Write a weight as [0.5], a bracket as '[', and read features with FeatureGrammar"
            raise self.cursor.error("this is not a weight", offset, fix=fix)
        self._signs.append(offset)
        return sign

    def check_signs(self) -> None:
        """Refuse a sign that may be notation, as in `Adj*` or `(Det)`, and not a word."""
        text = self.cursor.text
        for offset in self._signs:
            if _SUFFIX.match(text, offset) or (
                self._has_quotes and not _OPERATOR.match(text, offset)
            ):
                cause, fix = f"{text[offset]} is not in quotes", "Quote it if it is a word"
                if text[offset] == ",":
                    cause, fix = "this comma is not in quotes", f"{fix}, or part choices with |"
                elif text[offset] in "(){}*+?":
                    fix += ". Write options and repeats as rules, or use an RTN"
                raise self.cursor.error(cause, offset, fix=fix)

    def with_bare_terminals(self, rules: list[Rule]) -> list[Rule]:
        """Find the words in a grammar that has `<NP>` for its categories, or no quotes at all."""
        if self._has_quotes and not self._angled:
            return rules
        defined = {rule.left[0] for rule in rules if len(rule.left) == 1}

        def read(symbol: Any, is_alone: bool = False) -> Any:
            if not isinstance(symbol, Nonterminal) or id(symbol) in self._angled:
                return symbol
            name = symbol.symbol()
            if self._angled and id(rules[0].left[0]) in self._angled:
                return name
            is_name = is_alone and (name == "I" or name[1:].islower())
            is_word = not self._has_quotes and (is_name or not name[0].isupper())
            return name if is_word and symbol not in defined else symbol

        def read_all(rule: Rule) -> Rule:
            right = tuple(read(symbol, len(rule.right) == 1) for symbol in rule.right)
            right = () if right == ("epsilon",) and not self._has_quotes else right
            return rule._replace(left=tuple(map(read, rule.left)), right=right)

        return list(map(read_all, rules))
