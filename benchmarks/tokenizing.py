"""The tokenizers beside fastNLTK, BlingFire and sentencex."""

import warnings
from collections.abc import Iterator
from functools import partial

import blingfire
import fastnltk.tokenize as fast
import nltk
import sentencex
import texts
from timing import HEADER, Comparison, compare

import syntagma as sg

WORD_PEERS = {
    "fastNLTK": fast.word_tokenize,
    "BlingFire": lambda text: blingfire.text_to_words(text).split(" "),
}
SENTENCE_PEERS = {
    "fastNLTK": fast.sent_tokenize,
    "sentencex": lambda text: list(sentencex.segment("en", text)),
}


def _each(function, items):
    return lambda: [function(item) for item in items]


def _on(task, items, ours, peers, **details) -> Comparison:
    others = {name: _each(peer, items) for name, peer in peers.items()}
    return compare(task, _each(ours, items), others, **details)


def comparisons() -> Iterator[Comparison]:
    nltk.data.path.clear()  # fastNLTK is three times as fast when it finds no Punkt model.
    warnings.simplefilter("ignore", RuntimeWarning)
    book, sentences = [texts.novel()], sg.sent_tokenize(texts.novel())
    inputs = {"a book": book, "a book with curly quotes": [texts.typeset_novel()]}
    for name, items in {**inputs, "by sentence": sentences}.items():
        count = sum(len(sg.word_tokenize(item)) for item in items)
        task = f"`word_tokenize`, {name}"
        yield _on(task, items, sg.word_tokenize, WORD_PEERS, amount=count, unit="tokens")
    for name, items in {**inputs, "by news story": texts.news()}.items():
        task, size = f"`sent_tokenize`, {name}", sum(map(len, items))
        yield _on(task, items, sg.sent_tokenize, SENTENCE_PEERS, amount=size, unit="characters")
    on = partial(_on, amount=len(book[0]), unit="characters")
    for name, items, make in [
        ("`wordpunct_tokenize`", book, lambda m: m.wordpunct_tokenize),
        ("`WhitespaceTokenizer`", book, lambda m: m.WhitespaceTokenizer().tokenize),
        ("`TweetTokenizer`, by sentence", sentences, lambda m: m.TweetTokenizer().tokenize),
        (r"`RegexpTokenizer(r'\w+')`", book, lambda m: m.RegexpTokenizer(r"\w+").tokenize),
    ]:
        yield on(name, items, make(sg), {"fastNLTK": make(fast), "NLTK": make(nltk)})


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
