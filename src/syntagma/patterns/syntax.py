"""Reading patterns: plain words, CQL, and dependency relations."""

from __future__ import annotations

import re
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import choices

ATTRIBUTES = ("word", "lemma", "upos", "xpos", "feats", "deprel", "entity", "sense")
ALIASES = {
    "form": "word",
    "text": "word",
    "pos": "upos",
    "tag": "xpos",
    "dep": "deprel",
    "ner": "entity",
}
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
LONGEST_REPEAT = 1000
MOST_TOKENS = 200


class Value(NamedTuple):
    """A test of one attribute. `literals` are all the strings that pass, if that is plain."""

    attribute: str
    expression: re.Pattern[str]
    literals: tuple[str, ...] | None


class Logic(NamedTuple):
    operator: str  # & or |, or ! for none of the parts. An & with no parts is any token.
    parts: tuple[Test, ...]


Test = Value | Logic


class Run(NamedTuple):
    parts: tuple[Node, ...]


class Choice(NamedTuple):
    parts: tuple[Node, ...]


class Repeat(NamedTuple):
    part: Node
    least: int
    most: int | None


Node = Test | Run | Choice | Repeat


class Relation(NamedTuple):
    arrow: str
    label: Value | None
    other: Word


class Word(NamedTuple):
    """A word of a dependency pattern."""

    test: Test
    relations: tuple[Relation, ...]


_IS_CQL = re.compile(
    r"""\s*(?:\(\s*)*(?:\[\s*(?:\]|[!(]|[^\W\d]+\s*[!=]|(?:word|lemma|[ux]?pos|tag)\b|\Z)|["'].)"""
)
_STRING = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')(\s*%c)?""")
_NAME, _EQUALS = re.compile(r"\s*(\w+)"), re.compile(r"\s*(!?)==?")
_REPEAT = re.compile(r"\s*(?:([?*+])|\{\s*(\d{0,9})\s*(,?)\s*(\d{0,9})\s*\})")
_RELATION = re.compile(r"\s*(>>|<<|>|<)([\w:|.*]*)")
_WITHIN = re.compile(r"\s*within\s+(?:s\b|<s\s*/>)")
_ATOM_AHEAD, _END = re.compile(r"""\s*(?=[\[("'])"""), re.compile(r"\s*;?\s*\Z")
_SIGNS = {sign: re.compile(rf"\s*{re.escape(sign)}") for sign in "[]()|&!"}
_REGULAR = re.compile(r"[\\^*+?{}\[\]()|]|\$\Z")
_CLITIC = r"n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|(?<=^can)not\b|(?<=^gon|^wan)na\b|(?<=^got)ta\b"
_SIGN = r"[,;:!\"“”$£€%](?!\d)|^[$£€]|['’]$"
_CUTS = [
    re.compile(rf"(?i)({_CLITIC}|{_SIGN}{hyphen}{stop})")
    for hyphen in ("", "|[-/]")
    for stop in ("", r"|\.$")
]
_PLAIN = re.compile(r"(?:[^\\.^$*+?{}\[\]()|]|\\[^\w|])+")


class Pattern:
    """A pattern that has been read and checked. docs/queries.md gives the notation.

    >>> Pattern('[lemma="break"] []{0,3} [upos="NOUN"]').attributes
    ['lemma', 'upos']
    """

    def __init__(self, text: str) -> None:
        self.text = check_text(text)
        straight = text.replace("“", '"').replace("”", '"') if re.search("=“|^“", text) else text
        reader = _Reader(Cursor(straight, "pattern"))
        self.root = reader.cql() if _IS_CQL.match(straight) else reader.words()
        self.attributes = sorted(reader.attributes)
        self.within_sentence = reader.within_sentence

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"


def lengths(node: Node) -> tuple[int, float]:
    """Return the least and the most tokens that a match can have."""
    if isinstance(node, Repeat):
        least, most = lengths(node.part)
        return least * node.least, float("inf") if node.most is None else most * node.most
    if isinstance(node, Run | Choice):
        lows, highs = zip(*map(lengths, node.parts), strict=True)
        return (sum(lows), sum(highs)) if isinstance(node, Run) else (min(lows), max(highs))
    return 1, 1


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._tokens = 0
        self.attributes: set[str] = set()
        self.within_sentence = False

    def _take(self, sign: str) -> bool:
        return bool(self._cursor.take(_SIGNS[sign]))

    def _close(self, sign: str) -> None:
        self._cursor.expect(_SIGNS[sign], sign, "Check the brackets, and join tests with & or |")

    def words(self) -> Node:
        """Each is a word or a regular expression, in any case. Punctuation stands for itself."""
        parts: list[Node] = []
        for match in re.finditer(r"\S+", self._cursor.text):
            if re.fullmatch("/.+/", word := match[0]):
                parts.append(self._value("word", word[1:-1], match.start() + 1, True))
            elif re.search(r"\w|\.[*+]", word) and _REGULAR.search(word):
                parts.append(self._value("word", word, match.start(), True))
            else:
                parts.append(self._literal(word))
        if not parts:
            raise self._cursor.error("the pattern is empty", fix="Give a word, or a token pattern")
        return Run(tuple(parts))

    def _literal(self, word: str) -> Node:
        """A tokenizer may have split the word at a clitic, at its hyphens or at its punctuation."""

        def token(piece: str) -> Value:
            spellings = dict.fromkeys([piece, piece.replace("'", "’"), piece.replace("’", "'")])
            return self._value("word", "|".join(map(re.escape, spellings)), 0, True)

        ways = dict.fromkeys([(word,), *(tuple(filter(None, cut.split(word))) for cut in _CUTS)])
        runs = [Run(tuple(map(token, way))) for way in ways]
        return Choice(tuple(runs)) if len(runs) > 1 else token(word)

    def cql(self) -> Node | Word:
        cursor = self._cursor
        outside = re.sub(_STRING, "", cursor.text).replace("<s/>", "").replace("<s />", "")
        root = self._word() if re.search("[<>]", outside) else self._choice()
        self.within_sentence = bool(cursor.take(_WITHIN))
        cursor.expect(_END, "a token or the end", 'Write a token as "word" or [lemma="word"]')
        if not isinstance(root, Word) and not lengths(root)[1]:
            raise cursor.error("the pattern can match no token", 0)
        # Otherwise `[]*` would pair every two words of a book.
        self.within_sentence |= not isinstance(root, Word) and lengths(root)[1] > LONGEST_REPEAT
        return root

    def _word(self) -> Word:
        word = self._related()
        while match := self._cursor.take(_RELATION):
            label = self._value("deprel", match[2], match.start(2), True) if match[2] else None
            self.attributes.add("deprel")
            word = Word(word.test, (*word.relations, Relation(match[1], label, self._related())))
        return word

    def _related(self) -> Word:
        if not self._take("("):
            return Word(self._token(), ())
        with self._cursor.nested():
            word = self._word()
        self._close(")")
        return word

    def _choice(self) -> Node:
        parts = [self._run()]
        while self._take("|"):
            parts.append(self._run())
        return Choice(tuple(parts)) if len(parts) > 1 else parts[0]

    def _run(self) -> Node:
        parts = [self._repeat()]
        while self._cursor.take(_ATOM_AHEAD):
            parts.append(self._repeat())
        return Run(tuple(parts))

    def _repeat(self) -> Node:
        cursor = self._cursor
        if self._take("("):
            with cursor.nested():
                part = self._choice()
            self._close(")")
        else:
            part = self._token()
        if not (match := cursor.take(_REPEAT)):
            return part
        sign, low, comma, high = match.groups()
        if sign:
            return Repeat(part, int(sign == "+"), 1 if sign == "?" else None)
        least = int(low or 0)
        most = int(high) if high else None if comma else least
        if not least <= (LONGEST_REPEAT if most is None else most) <= LONGEST_REPEAT:
            fix = f"Write {{least,most}}, with numbers up to {LONGEST_REPEAT:,}"
            raise cursor.error("these bounds cannot be met", match.start(), len(match[0]), fix)
        return Repeat(part, least, most)

    def _token(self) -> Test:
        self._tokens += 1
        if self._tokens > MOST_TOKENS:
            raise self._cursor.error(f"a pattern has at most {MOST_TOKENS} tokens")
        if not self._take("["):
            return self._string("word", "a token")
        if self._take("]"):
            return Logic("&", ())
        test = self._logic("|")
        self._close("]")
        return test

    def _logic(self, operator: str) -> Test:
        parts: list[Test] = []
        while not parts or self._take(operator):
            parts.append(self._logic("&") if operator == "|" else self._test())
        return Logic(operator, tuple(parts)) if len(parts) > 1 else parts[0]

    def _test(self) -> Test:
        cursor = self._cursor
        with cursor.nested():
            if self._take("!"):
                return Logic("!", (self._test(),))
            if self._take("("):
                test = self._logic("|")
                self._close(")")
                return test
        name = cursor.expect(_NAME, "an attribute", 'Write a test as in lemma="break"')
        attribute = ALIASES.get(name[1].lower(), name[1].lower())
        if attribute not in (*ATTRIBUTES, "lower"):
            fix = choices(name[1], ATTRIBUTES)
            raise cursor.error(f"there is no attribute {name[1]}", name.start(1), len(name[1]), fix)
        negated = cursor.expect(_EQUALS, "= or !=")[1]
        value = self._string(attribute, "a value in quotes")
        return Logic("!", (value,)) if negated else value

    def _string(self, attribute: str, what: str) -> Value:
        match = self._cursor.expect(_STRING, what, 'Write it as in "break", and close the quote')
        group = 1 if match[1] is not None else 2
        any_case = bool(match[3]) or attribute not in ("word", "lemma")
        return self._value(
            attribute.replace("lower", "word"), match[group], match.start(group), any_case
        )

    def _value(self, attribute: str, source: str, offset: int, any_case: bool) -> Value:
        self.attributes.add(attribute)
        if attribute == "xpos":
            source = re.sub(r"(?<=\w)\$", r"\\$", source)  # As in PRP$.
        try:
            expression = re.compile(source, re.IGNORECASE if any_case else 0)
        except (re.error, OverflowError, RecursionError) as error:
            cause = f"this is not a regular expression ({getattr(error, 'msg', error)})"
            place = offset + (getattr(error, "pos", 0) or 0)
            raise self._cursor.error(
                cause, place, fix=r"Put \ before a sign to mean itself"
            ) from error
        plain = all(map(_PLAIN.fullmatch, source.split("|")))
        literals = tuple(re.sub(r"\\(.)", r"\1", each) for each in source.split("|"))
        for tag in literals if plain and attribute == "upos" else ():
            if tag.upper() not in _UPOS:
                fix = f"Use xpos for tags such as NN. {choices(tag.upper(), _UPOS)}"
                raise self._cursor.error(f"{tag} is no universal tag", offset, len(source), fix)
        return Value(attribute, expression, literals if plain else None)
