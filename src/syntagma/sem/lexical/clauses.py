"""A verb with its arguments, from a string, a `Doc` or a phrase-structure tree."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.doc import Doc, Span, Token
from syntagma.doc.columns import CORE_LAYERS
from syntagma.featstruct import TYPE
from syntagma.tree import Tree

Parsed = str | Span | Tree

_FUNCTIONS = {"nsubj": "subject", "nsubj:pass": "subject", "obj": "object", "iobj": "object"}
_NOT = ("not", "n't", "n’t", "never")
_STATES = ("asleep", "ill", "sick", "silent", "apart")
_AFTER_THE_NOUN = ("PP", "SBAR", "S", "VP", "CP", "RC", "REL", "RELCL", "ADJP", "ADVP")


class Phrase(NamedTuple):
    """A noun phrase. `function` is subject, object or a preposition."""

    function: str
    text: str
    head: str  # A lemma.
    tag: str = "NOUN"
    entity: str | None = None
    modifiers: tuple["Phrase", ...] = ()  # Its own prepositional phrases, which `text` leaves out.


class Clause(NamedTuple):
    verb: str  # A lemma, with any particle: wake_up.
    phrases: tuple[Phrase, ...]
    passive: bool = False
    negated: bool = False
    has_complement: bool = False  # A clause, as in "said that it rained".


def annotated(text: str | Span) -> Span:
    from syntagma.neural.annotator import shipped_annotator

    if isinstance(text, Span):
        return text
    annotator, text = shipped_annotator("en"), check_text(text)
    return Doc(annotator.annotate([(text, annotator.segmenter.split(text))], CORE_LAYERS)[0])


def clauses_of(parsed: Parsed) -> list[Clause]:
    """Return the clause of each main verb, those of the roots first."""
    if isinstance(parsed, Tree):
        return _TreeReader(parsed).clauses()
    span = annotated(parsed)
    if span:
        _ = span.root  # It says so if the dependencies are missing.
    verbs = [word for word in span if word.upos == "VERB" and word.deprel not in ("amod", "case")]
    return [_clause(verb) for verb in sorted(verbs, key=lambda verb: verb.head is not None)]


def below(word: Token, *relations: str) -> list[Token]:
    return [child for child in word.children if child.deprel in relations]


def verb_of(word: Token) -> str:
    particles = [each.text for each in below(word, "compound:prt")]
    if word.lemma == "fall":  # Whoever falls asleep or ill stays in one place.
        particles += [x.text for x in below(word, "xcomp", "advmod") if x.text in _STATES]
    return "_".join([word.lemma or word.text, *particles]).lower()


def phrase_of(word: Token, function: str, depth: int = 0) -> Phrase:
    apart = [each for each in below(word, "nmod") if _preposition(each) not in ("", "of")]
    left_out = [*apart, *below(word, "case", "acl:relcl", "appos", "punct")]
    dropped = {each for top in left_out for each in top.subtree}
    kept = [each.index for each in word.subtree if each not in dropped]
    first = word.sentence[0].index
    text = word.sentence[kept[0] - first : kept[-1] + 1 - first].text
    modifiers = tuple(phrase_of(x, _preposition(x), depth + 1) for x in apart[:3] if not depth)
    noun = word.head.head if word.head and word.head.deprel == "acl:relcl" else None
    if noun and word.text.lower() in ("who", "whom", "which", "that"):
        word, text = noun, noun.text
    return Phrase(function, text, word.lemma or word.text, word.upos or "", word.entity, modifiers)


def _preposition(word: Token) -> str:
    return "_".join(each.text.lower() for each in below(word, "case"))


def _function(word: Token) -> str | None:
    """A bare oblique, such as `yesterday` or `last week`, is a time, as with `during`."""
    relation = word.deprel or ""
    return _preposition(word) or "during" if relation[:3] == "obl" else _FUNCTIONS.get(relation)


def _clause(verb: Token) -> Clause:
    phrases = [phrase_of(x, function) for x in verb.children if (function := _function(x))]
    holder = verb
    while holder.head and holder.deprel == "conj" and not below(holder, "nsubj", "nsubj:pass"):
        holder = holder.head
    if holder != verb:
        phrases[:0] = [phrase_of(each, "subject") for each in below(holder, "nsubj", "nsubj:pass")]
    passive = bool(below(verb, "aux:pass")) or (
        verb.xpos == "VBN" and not below(verb, "aux") and not below(holder, "nsubj")
    )
    negated = any(each.text.lower() in _NOT for each in verb.children) or any(
        each.text.lower().startswith(("no ", "nobody", "nothing")) for each in phrases
    )
    return Clause(
        verb_of(verb), tuple(phrases), passive, negated, bool(below(verb, "ccomp", "xcomp"))
    )


@lru_cache(64)
def _tagged(words: tuple[str, ...]) -> list[Token]:
    from syntagma.neural.annotator import shipped_annotator

    return list(Doc(shipped_annotator("en").annotate_tokens([words], CORE_LAYERS)))


class _Node(NamedTuple):
    label: str  # Empty for a word.
    children: list["_Node"]
    first: int
    stop: int


class _TreeReader:
    """Reads S, NP, VP and PP as in the Penn Treebank and in textbook grammars."""

    def __init__(self, tree: Tree) -> None:
        leaves = [leaf[0] if isinstance(leaf, tuple) else leaf for leaf in tree.leaves()]
        if not leaves or tree.height() > 200:
            raise ArgumentError("a tree must have words, and at most 200 levels")
        self._words = _tagged(tuple(map(str, leaves)))
        self._nodes: list[_Node] = []
        self._convert(tree, 0)

    def _convert(self, tree: Any, first: int) -> _Node:
        if not isinstance(tree, Tree):
            return _Node("", [], first, first + 1)
        children, stop = [], first
        for child in tree:
            children.append(self._convert(child, stop))
            stop = children[-1].stop
        label = tree.label()
        name = re.split(r"[-=^\[/]", str(label.get(TYPE) if isinstance(label, dict) else label))[0]
        node = _Node(
            name.upper(), [each for each in children if each.stop > each.first], first, stop
        )
        self._nodes.append(node)
        return node

    def clauses(self) -> list[Clause]:
        found = []
        for node in reversed(self._nodes):
            labels = [child.label for child in node.children]
            if node.label != "VP" and "VP" in labels:
                place = labels.index("VP")
                subjects = [each for each in node.children[:place] if each.label == "NP"]
                subject = [self._phrase(each, "subject") for each in subjects[-1:]]
                beside = [each for each in node.children if each.label == "PP"]
                found += self._clauses(node.children[place], subject, beside, [])
        return found

    def _clauses(
        self, phrase: _Node, subject: list[Phrase], outer: list[_Node], helpers: list[Token]
    ) -> list[Clause]:
        rest = [each for each in phrase.children if each.label in ("NP", "PP")] + outer
        words = [
            self._words[each.first]
            for each in phrase.children
            if each.stop - each.first == 1 and each.label not in ("NP", "PP", "VP", "ADVP", "ADV")
        ]
        if inner := [each for each in phrase.children if each.label == "VP"]:
            return [c for vp in inner for c in self._clauses(vp, subject, rest, helpers + words)]
        verbs = [each for each in words if each.upos == "VERB"][:1] or words[:1]
        if not verbs:
            return []
        helpers = helpers + words[: words.index(verbs[0])]
        labels = {each.label: each for each in phrase.children}
        particles = [self._words[labels[k].first].text for k in ("PRT", "RP") if k in labels]
        verb = "_".join([verbs[0].lemma or verbs[0].text, *particles]).lower()
        passive = any(each.lemma == "be" for each in helpers) and verbs[0].xpos != "VBG"
        phrases = (*subject, *(self._phrase(each, "object") for each in rest))
        negated = any(each.text.lower() in _NOT for each in helpers)
        return [Clause(verb, phrases, passive, negated, "S" in labels or "SBAR" in labels)]

    def _phrase(self, node: _Node, function: str) -> Phrase:
        if node.label == "PP" and node.children:
            function, node = self._words[node.first].text.lower(), node.children[-1]
        first, stop, modifiers = node.first, node.stop, []
        while node.children:
            kept = [*node.children]
            while len(kept) > 1 and kept[-1].label in _AFTER_THE_NOUN:
                last = kept.pop()
                if last.label == "PP" and self._words[last.first].text.lower() != "of":
                    modifiers.append(self._phrase(last, ""))
                    stop = min(stop, last.first)
            node = kept[-1]
        head = self._words[node.first]
        text = " ".join(word.text for word in self._words[first:stop])
        lemma = head.lemma or head.text
        return Phrase(function, text, lemma, head.upos or "", head.entity, tuple(modifiers[::-1]))
