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
_PROPERTIES = frozenset("quality size amount level range speed".split())
_WEAKEST = 0.45
_CONTRASTS = frozenset("but although though while whereas however yet despite except".split())
_JOINERS = frozenset(", ; and or because".split())
_FARTHEST = 16  # Words between a named aspect and an opinion that the tree does not give it.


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
        held = {word.index: each for each in opinions for word in each.words}
        found = [(span, _said_of(doc, span, about, held)) for span in _mentions(doc, named)]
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
        if not each.is_opinion and (root.upos != "ADJ" or each.rules & Rule.UNSUPPORTED):
            continue  # A mere leaning counts only as a description.
        names_it = len(words) > 1 and root.lemma in _NAMED_IN_PHRASE and dependents(root, "amod")
        about = [root] if names_it and not dependents(root, "nsubj") else targets(root)
        start = negator if each.rules & (Rule.NEGATED | Rule.UNSURPASSED) else each.start
        about = [word for word in about if word != root or names_it]
        yield _Opinion(doc.text[min(start, each.start) : each.end], each.value, words, about)


def _is_compounded(word: Token, noun: Token) -> bool:
    head = word.head
    if head is None or not word.index < head.index <= noun.index:
        return False
    return word.deprel == "compound" or (word.upos == "NOUN" and word.index + 1 == head.index)


def _phrase(doc: Doc, noun: Token, judging: set[int]) -> Span:
    """Return a noun with the nouns that it is compounded of, as in `battery life`."""
    first = last = noun.index
    while first and _is_compounded(doc[first - 1], noun):
        if first - 1 in judging and noun.index not in judging:
            break
        first -= 1
    if noun.lemma in _PROPERTIES:  # The quality of the pictures.
        owners = (each for each in dependents(noun, "nmod") if each.upos in ("NOUN", "PROPN"))
        last = next((each.index for each in owners if 0 < each.index - last < 4), last)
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
    doc: Doc, span: Span, about: dict[int, list[_Opinion]], held: dict[int, _Opinion]
) -> list[_Opinion]:
    """Return the opinions of a mention, or of the noun that it modifies, or the nearest."""
    word: Token | None = span.root
    for _ in range(3):
        if word is None:
            break
        if word.index in about:
            return about[word.index]
        word = word.head if word.deprel in ("compound", "nmod", "nmod:poss", "flat") else None
    sentence = span[0].sentence
    inside = range(sentence[0].index, sentence[-1].index + 1)
    near = {}
    for step, edge in (-1, span[0].index), (1, span[-1].index):
        joined = False
        for index in range(edge, edge + step * _FARTHEST, step):
            if index not in inside or (text := doc[index].text.lower()) in _CONTRASTS:
                break
            joined |= text in _JOINERS
            # Past a comma, only an opinion that has no other subject may be about this one.
            if (opinion := held.get(index)) and not (joined and opinion.about):
                near[opinion.words.start] = abs(index - edge), opinion
    return [min(near.values(), key=lambda pair: pair[0])[1]] if near else []
