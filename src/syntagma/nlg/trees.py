"""The words of a dependency tree, inflected and in order."""

import re
from functools import lru_cache

from syntagma.morphology.analysis import generate
from syntagma.morphology.inflection import inflect
from syntagma.nlg.nodes import Node
from syntagma.nlg.orthography import COMMA, HYPHEN, NOT, A, Own
from syntagma.nlg.words import MODALS, PRONOUNS, finite, verb_form

_DEGREES = {"Cmp": "COMP", "Sup": "SUP"}
_DEMONSTRATIVES = {"this": "these", "that": "those"}
_AMOUNT = re.compile(r"([1-9][0-9]{3,14})((?:\.[0-9]+)?)")
_MARKED = {"not": NOT, ",": COMMA}


def tree_words(row: list[tuple[Node, Node]]) -> list[str]:
    words: list[str] = []
    plural = False
    for node, head in row:
        word = word_form(node, head)
        if word == "." and words and words[-1].endswith(".") and words[-1][0].isalpha():
            word = ""  # An abbreviation's stop does for both.
        elif word == "'s" and plural and words[-1].endswith("s"):
            words[-1], word = words[-1] + "'", ""
        plural = node.feats.get("Number") in ("Plur", "Ptan")
        if word:
            words.append(word)
    return words


def word_form(node: Node, head: Node) -> str:
    lemma, tag, feats = node.lemma, node.upos, node.feats
    if tag in ("NOUN", "PROPN"):
        if (
            feats.get("Number") != "Plur"
            or (tag == "PROPN" and lemma[-1:] == "s")
            or lemma in ("etc.", "staff")
        ):
            return lemma
        if lemma[-1:] == "." and lemma[:-1].isalpha():  # Drs., vols.
            return f"{lemma[:-1]}s."
        return inflect(lemma, "N+PL" if tag == "NOUN" else "PROPN+PL")
    if tag == "NUM" and node.deprel == "nummod" and (amount := _AMOUNT.fullmatch(lemma)):
        is_year = 1500 < int(amount[1]) < 2100 and head.feats.get("Number") == "Sing"
        return lemma if is_year and head.upos != "SYM" else f"{int(amount[1]):,}{amount[2]}"
    if tag == "VERB":
        if lemma == "bear" and feats.get("Voice") == "Pass":
            is_carried = any(x.deprel in ("obl:agent", "compound:prt") for x in node.children)
            return "borne" if is_carried else "born"
        return _verb(node, node)
    if tag == "AUX":
        return Own(lemma if lemma in MODALS else _verb(node, head))
    if tag in ("ADJ", "ADV"):
        degree = _DEGREES.get(feats.get("Degree", ""))
        return _graded(lemma, f"{tag}+{degree}") if degree else lemma
    if tag in ("PRON", "DET"):
        if lemma in _DEMONSTRATIVES:
            return _DEMONSTRATIVES[lemma] if feats.get("Number") == "Plur" else lemma
        if (
            (pronoun := PRONOUNS.get(lemma))
            and feats.get("Case") == "Acc"
            and "Reflex" not in feats
        ):
            return pronoun.object
        if pronoun and "Poss" in feats:
            owner = head if node.deprel == "conj" else node  # His or her dog.
            is_before = owner.deprel == "nmod:poss" or feats.get("Case") == "Gen"
            return pronoun.possessive if is_before else pronoun.independent
        return A if lemma == "a" else lemma
    if lemma == "-" and _is_one_word(head):
        return HYPHEN
    return _MARKED.get(lemma, lemma)


def _is_one_word(head: Node) -> bool:
    """Say whether a `-` below the head is a hyphen, and not a dash."""
    if head.deprel in ("compound", "amod", "flat", "nummod"):
        return True
    if any(x.deprel.startswith(("nsubj", "case", "mark")) for x in head.children):
        return head.deprel not in ("parataxis", "root") and any(
            x.deprel in ("compound", "amod") for x in head.children
        )
    return head.deprel not in ("parataxis", "appos", "root", "conj", "list")


def _verb(node: Node, clause: Node) -> str:
    feats = node.feats
    form, tense = feats.get("VerbForm"), feats.get("Tense")
    if form in ("Part", "Ger"):
        return verb_form(
            node.lemma, "V+PASTPART" if tense == "Past" or "Voice" in feats else "V+PRESPART"
        )
    if form == "Inf" or not tense:
        return node.lemma
    if feats.get("Mood") == "Sub":
        return finite(node.lemma, True, 3, True) if tense == "Past" else node.lemma
    plural = feats.get("Number") == "Plur"
    if "Number" not in feats:  # It agrees with its subject.
        for subject in (child for child in clause.children if child.deprel.startswith("nsubj")):
            feats, own = subject.feats, PRONOUNS.get(subject.lemma)
            if own:
                return finite(node.lemma, tense == "Past", own.person, own.plural)
            joined = (
                x.lemma == "and"
                for each in subject.children
                if each.deprel == "conj"
                for x in each.children
            )
            plural = feats.get("Number") in ("Plur", "Ptan") or any(joined)
    return finite(
        node.lemma, tense == "Past", {"1": 1, "2": 2}.get(feats.get("Person", ""), 3), plural
    )


@lru_cache(1 << 12)
def _graded(lemma: str, tag: str) -> str:
    """A treebank gives `more` a node of its own, so one word is wanted where there is one."""
    form = inflect(lemma, tag)
    return next(iter(generate(f"{lemma}+{tag}")), form) if " " in form and lemma.isalpha() else form
