"""Words that start no group: particles, brackets, quotes and negation."""

from collections.abc import Sequence

from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.lexicon import Reading
from syntagma.parse.karaka.words import Word

_QUOTES = frozenset("\"'“”‘’`")
_LONGEST_ASIDE = 12
_NO_PREDICATE = ("verb", "punctuation", "conjunction")


def live_words(words: Sequence[Word], grammar: KarakaGrammar) -> tuple[list[Word], list[int]]:
    """Set aside negation, and let a word swallow the particles and brackets after it."""
    live: list[Word] = []
    negations, closing = [], -1
    marks = [word.readings[0].lemma if word.of("punctuation") else "" for word in words]
    for i, word in enumerate(words):
        if marks[i] == "(" and ")" in marks[i : i + _LONGEST_ASIDE]:
            closing = marks.index(")", i)
        if _is_copula(words, i, grammar):
            if live and _pairs(live[-1], word, grammar):
                live[-1] = _as_partner(live[-1])
            live.append(word._replace(readings=word.of("verb")))
        elif word.of("negation"):
            negations.append(word.start)
        elif word.of("partner") and i and _is_copula(words, i - 1, grammar):
            live.insert(-1, _as_partner(word))
        elif not (i <= closing or word.of("particle") or marks[i] in _QUOTES):
            live.append(word)
        elif live and live[-1].end == word.start:
            added = {f for particle in word.of("particle") for f in particle.features} - {"tagged"}
            readings = [r._replace(features=r.features | added) for r in live[-1].readings]
            live[-1] = live[-1]._replace(end=word.end, readings=readings)
    return live, negations


def _is_copula(words: Sequence[Word], i: int, grammar: KarakaGrammar) -> bool:
    """Say whether a negation stands for the verb, as in `patā nahīṁ` and `nahīṁ patā`."""
    if not (words[i].of("negation") and words[i].of("verb")):
        return False
    before = next((word for word in words[:i][::-1] if not word.of("particle")), None)
    after = words[i + 1 : i + 3]
    if after and _pairs(after[0], words[i], grammar):
        if before and before.of("verb") and after[0].of("verb"):
            return False
        after = after[1:]
    elif before is None or (before.of(*_NO_PREDICATE) and not _pairs(before, words[i], grammar)):
        return False
    return not after or bool(after[0].of("punctuation", "conjunction"))


def _pairs(word: Word, verb: Word, grammar: KarakaGrammar) -> bool:
    names = (f"{p.lemma}_{v.lemma}" for p in word.of("partner") for v in verb.of("verb"))
    return any(map(grammar.has, names))


def _as_partner(word: Word) -> Word:
    """Keep the word from being read as a verb, as `pata` may be."""
    partners = word.of("partner")
    return word._replace(readings=[Reading("noun", partners[0].lemma), *partners])
