"""The words of a sentence, each with all that it may be."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentTypeError, LimitError
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.lexicon import Reading

MOST_WORDS = 200
NOMINALS = ("pronoun", "noun", "adjective", "adverb")

Input = str | Iterable[Any]

_LONGEST = 100  # Of a word that is looked up.
_SHORTEST_ROOT = 3  # What is left of a word when a telling suffix is cut off.
_MARKS = r"""।॥?!,;:"“”‘’'()\[\]|…—"""
_TOKEN = re.compile(rf"\d+(?:[,:.]\d+)+|[{_MARKS}]|[^\s{_MARKS}]+")


class Word(NamedTuple):
    """A word or a set phrase, such as a compound postposition, from `start` to `end`."""

    start: int
    end: int
    readings: list[Reading]
    tagged: bool = False

    def of(self, *categories: str) -> list[Reading]:
        return [r for category in categories for r in self.readings if r.category == category]


class Token(NamedTuple):
    text: str
    tag: str = ""
    lemma: str = ""


def tokens_of(sentence: Input) -> list[Token]:
    """Take text, words, (word, tag) or (word, tag, lemma), or a document's sentence."""
    if isinstance(sentence, bytes) or not isinstance(sentence, Iterable):
        fix = "Give a sentence as text, or as a list of words"
        raise ArgumentTypeError(f"cannot parse {type(sentence).__name__}", fix=fix)
    given: Iterable[Any] = sentence
    if isinstance(sentence, str):
        pieces = sentence.split(None, MOST_WORDS)
        given = (word for piece in pieces[:-1] for word in _split(piece, last=False))
        given = [*given, *(_split(pieces[-1].rstrip(), last=True) if pieces else ())]
    tokens: list[Token] = []
    for each in given:
        if len(tokens) == MOST_WORDS:
            cause = f"the sentence has more than {MOST_WORDS} words"
            raise LimitError(cause, fix="Split the text into sentences, and use parse_sents")
        tokens.append(_token(each))
    return tokens


def _split(piece: str, *, last: bool) -> list[str]:
    """A full stop is a token only at the end, since it also follows initials."""
    body = piece.rstrip(".") if last else piece
    return [*_TOKEN.findall(body), *filter(None, [piece[len(body) :]])]


def _token(given: Any) -> Token:
    if isinstance(given, str):
        return Token(given)
    if hasattr(given, "text"):
        return Token(given.text, _layer(given, "upos"), _layer(given, "lemma"))
    if isinstance(given, tuple) and 2 <= len(given) <= 3:
        parts = [given[0], *(part or "" for part in given[1:])]
        if all(isinstance(part, str) for part in parts):
            return Token(*parts)
    fix = "Give a word, or a tuple (word, tag) or (word, tag, lemma). Use parse_sents for many"
    raise ArgumentTypeError(f"a token cannot be {given!r:.60}", fix=fix)


def _layer(token: Any, name: str) -> str:
    try:
        return getattr(token, name, "") or ""
    except LookupError:  # The document lacks the layer.
        return ""


def look_up(tokens: list[Token], grammar: KarakaGrammar) -> list[Word]:
    """The longest phrase wins. A word that the grammar lacks is a noun, unless it is tagged."""
    lexicon, words, start = grammar.lexicon, [], 0
    typed = all(token.text.isascii() for token in tokens if _has_letters(token.text))
    keys = [lexicon.keys(token.text[:_LONGEST], typed=typed) for token in tokens]
    while start < len(tokens):
        found = [
            reading
            for key in keys[start]
            for reading in lexicon.entries.get(key, ())
            if start + len(reading.rest) < len(tokens)
            and all(each in keys[i] for i, each in enumerate(reading.rest, start + 1))
        ]
        more = max((len(reading.rest) for reading in found), default=0)
        found = [reading for reading in found if len(reading.rest) == more]
        tag = None if more else grammar.tags.get(tokens[start].tag.upper())
        readings = found if more else _readings(tokens[start], found, tag, grammar)
        words.append(Word(start, start + more + 1, readings, tag is not None))
        start += more + 1
    return words


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _readings(
    token: Token, found: list[Reading], tag: Reading | None, grammar: KarakaGrammar
) -> list[Reading]:
    text = token.text
    if not found and all(unicodedata.category(each)[0] in "PSZC" for each in text[:_LONGEST]):
        return [Reading("punctuation", text)]
    partners = [reading for reading in found if reading.category == "partner"]
    found = [reading for reading in found if reading.category != "partner"]
    if not found and text[0].isdigit():
        found = [Reading("adjective", text, frozenset(["number"]))]
    if not found and token.lemma:
        entries = grammar.lexicon.entries.get(grammar.lexicon.key(token.lemma[:_LONGEST]), ())
        found = [r for r in entries if r.category in ("noun", "adjective") and not r.rest]
    if tag:
        found = _tagged(token, found, tag, grammar)
    elif partners and all(reading.category == "verb" for reading in found):
        found = [*found, _unknown(token, grammar)]  # As `pūjā` is, in `pūjā kartā hai`.
    return [*(found or _guessed(token, grammar)), *partners]


def _guessed(token: Token, grammar: KarakaGrammar) -> list[Reading]:
    """Return what its longest known suffix makes of an unlisted word. The last is a noun."""
    noun, written = _unknown(token, grammar), grammar.lexicon.written(token.text[:_LONGEST])
    ends = (written[i:] for i in range(_SHORTEST_ROOT, len(written)))
    guess = next(filter(None, map(grammar.suffixes.get, ends)), None)
    if guess is None or noun.marker != guess.marker:
        return [noun]
    if guess.category == "noun":
        return [noun._replace(features=noun.features | guess.features)]
    return [guess._replace(lemma=noun.lemma, features=guess.features | {"guessed"}), noun]


def _unknown(token: Token, grammar: KarakaGrammar) -> Reading:
    """It may have its vibhakti as an ending."""
    reading = Reading("noun", token.lemma or token.text, grammar.unknown)
    for category, needs, ending in grammar.lexicon.endings:
        is_case = (
            category == "noun" and needs <= grammar.unknown and ending.marker != reading.marker
        )
        if is_case and grammar.lexicon.written(token.text[1:]).endswith(ending.new):
            return reading._replace(marker=ending.marker)
    return reading


def _tagged(
    token: Token, found: list[Reading], tag: Reading, grammar: KarakaGrammar
) -> list[Reading]:
    """Keep the readings that fit the tag. Tag sets differ on small words, so those stand."""
    fitting = [r for r in found if r.category == tag.category]
    if tag.category == "verb":
        lexicon = grammar.lexicon
        stem = lexicon.key(token.lemma[:_LONGEST])
        guesses = lexicon.guesses(token.text[:_LONGEST])
        named = [reading for reading in guesses if lexicon.key(reading.lemma) == stem]
        return fitting or named or guesses or found
    open_classes = ("noun", "verb", "adjective")
    if not fitting:
        is_name = "name" in tag.features
        small = (r for r in found if r.category not in open_classes or "intensifier" in r.features)
        fitting = [] if is_name else [*small]
        fitting += [r for r in found if r.category == "verb" and "negative" in r.features]
    if not fitting and tag.category == "noun":
        numbers = {"number"} if token.text[:1].isdigit() else set()
        fitting = [r._replace(features=r.features | numbers) for r in _guessed(token, grammar)[-1:]]
    elif not fitting:
        marker = token.text if tag.category in ("postposition", "conjunction") else tag.marker
        fitting = [Reading(tag.category, token.lemma or token.text, frozenset(["rare"]), marker)]
    return [r._replace(features=r.features | tag.features | {"tagged"}) for r in fitting]
