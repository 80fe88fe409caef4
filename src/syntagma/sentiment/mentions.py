"""Gathering the opinions of a parsed text by the things that they are about."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.doc import Doc, Span, Token
from syntagma.sentiment._kernels.opinions import Role, Rule, squash
from syntagma.sentiment.findings import Finding, label_of
from syntagma.sentiment.results import Aspect
from syntagma.sentiment.targets import dependents, targets
from syntagma.tokenize import wordpunct_tokenize

_HEADER = ["Aspect", "Start", "End", "Label", "Score", "Opinions"]
_NAMED_IN_PHRASE = frozenset("price cost life quality portion time".split())  # As in "high price".
_WEAKEST = 0.45
_CLAUSE_ENDS = frozenset(", ; but although though while whereas however yet".split())
_FARTHEST = 12  # Words between a named aspect and an opinion that the tree gives to nothing.


class _Opinion(NamedTuple):
    text: str
    value: float
    words: Span
    about: list[Token]


def judged(doc: Doc, findings: list[Finding], named: str | Iterable[str] | None) -> Rows[Aspect]:
    opinions = list(_opinions(doc, findings))
    about: defaultdict[int, list[_Opinion]] = defaultdict(list)
    for opinion in opinions:
        for target in opinion.about:
            about[target.index].append(opinion)
    if named is None:
        judging = {word.index for each in opinions if each.about for word in each.words}
        found = [(_phrase(doc, doc[index], judging), about[index]) for index in sorted(about)]
    else:
        loose = {word.index: each for each in opinions if not each.about for word in each.words}
        found = [(span, _said_of(doc, span, about, loose)) for span in _mentions(doc, named)]
    return Rows(_HEADER, sorted((_aspect(*each) for each in found), key=lambda each: each.start))


def _aspect(span: Span, opinions: list[_Opinion]) -> Aspect:
    score = squash(sum(each.value for each in opinions), 0)
    words = [each.text for each in opinions]
    return Aspect(span.text, span.start, span.end, label_of(score), score, words)


def _opinions(doc: Doc, findings: list[Finding]) -> Iterator[_Opinion]:
    starts, ends = doc.columns.words.starts.tolist(), doc.columns.words.ends.tolist()
    negator = 0
    for each in findings:
        if each.role in (Role.NEGATOR, Role.INABILITY):
            negator = each.start
        if abs(each.value) < _WEAKEST or each.rules & Rule.SUPPOSED:
            continue
        words = doc[bisect_right(ends, each.start) : bisect_left(starts, each.end)]
        if not words:
            continue
        root = words.root
        if each.role not in (Role.OPINION, Role.COMPARATIVE) and each.value > -1:
            if root.upos != "ADJ" or each.rules & Rule.UNSUPPORTED:
                continue  # A mere leaning counts only as a description.
        names_it = len(words) > 1 and root.lemma in _NAMED_IN_PHRASE and dependents(root, "amod")
        about = [root] if names_it and not dependents(root, "nsubj") else targets(root)
        start = negator if each.rules & (Rule.NEGATED | Rule.UNSURPASSED) else each.start
        about = [word for word in about if word != root or names_it]
        yield _Opinion(doc.text[min(start, each.start) : each.end], each.value, words, about)


def _phrase(doc: Doc, noun: Token, judging: set[int]) -> Span:
    """Return a noun with the nouns that it is compounded of, as in `battery life`."""
    first = last = noun.index
    while first and doc[first - 1].deprel == "compound":
        head = doc[first - 1].head
        if head is None or not first <= head.index <= last:
            break
        if first - 1 in judging and noun.index not in judging:
            break
        first -= 1
    while last + 1 < len(doc) and doc[last + 1].deprel == "flat" and doc[last + 1].head == noun:
        last += 1
    return doc[first : last + 1]


def _mentions(doc: Doc, named: str | Iterable[str]) -> Iterator[Span]:
    """Find names in any letter case, and with their last word in any inflection."""
    if not isinstance(named, Iterable):
        raise ArgumentTypeError("expected the names of aspects", fix="Pass a list of strings")
    names = set()
    for name in [named] if isinstance(named, str) else named:
        if not (pieces := wordpunct_tokenize(check_text(name).casefold())):
            raise ArgumentError("the name of an aspect is empty")
        names.add("".join(pieces))
    forms = [word.text.casefold() for word in doc]
    starts = {name[:length] for name in names for length in range(1, len(name))}
    for first in range(len(forms)):
        so_far = ""
        for last in range(first, len(forms)):
            endings = forms[last], (doc[last].lemma or "").casefold(), forms[last] + "s"
            if any(ending and so_far + ending in names for ending in endings):
                yield doc[first : last + 1]
            if (so_far := so_far + forms[last]) not in starts:
                break


def _said_of(
    doc: Doc, span: Span, about: dict[int, list[_Opinion]], loose: dict[int, _Opinion]
) -> list[_Opinion]:
    """Return the opinions of a mention, or of the noun that it modifies, or else of its clause."""
    word: Token | None = span.root
    for _ in range(3):
        if word is None:
            break
        if word.index in about:
            return about[word.index]
        word = word.head if word.deprel in ("compound", "nmod", "nmod:poss", "flat") else None
    sentence = span[0].sentence
    near = {}
    for step, edge in (-1, span[0].index), (1, span[-1].index):
        for index in range(edge + step, edge + step * _FARTHEST, step):
            if not sentence[0].index <= index <= sentence[-1].index:
                break
            if doc[index].text.lower() in _CLAUSE_ENDS:
                break
            if index in loose:
                near[loose[index].words.start] = loose[index]
    return [near[start] for start in sorted(near)]
