"""From sentences to their meanings, by a feature grammar."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.logic import Expression
from syntagma.parse import Parser, load_parser, parser_for
from syntagma.sem.evaluate import Model
from syntagma.sem.scope import distinct, meanings_of, scopings, semantics_of
from syntagma.tree import Tree

_Sentence = str | Sequence[str]


def parser_of(grammar: Any, trace: int = 0) -> Parser:
    if isinstance(grammar, str | os.PathLike):
        return load_parser(os.fspath(grammar), trace)
    return grammar if isinstance(grammar, Parser) else parser_for(grammar, trace=trace)


def _tokens(sentence: _Sentence, parser: Parser) -> list[str]:
    """Split at spaces. A capital and a full stop that the grammar lacks are let pass."""
    if not isinstance(sentence, str):
        return check_tokens(sentence)
    tokens, known = sentence.split(), parser.words
    if tokens and tokens[-1] not in known:
        last = tokens.pop()
        word = last.rstrip(".?!")
        tokens += filter(None, [word, last[len(word) :] if last[len(word) :] in known else ""])
    if tokens and tokens[0] not in known and tokens[0].lower() in known:
        tokens[0] = tokens[0].lower()
    return tokens


def parse_sents(inputs: Iterable[_Sentence], grammar: Any, trace: int = 0) -> list[list[Tree]]:
    """Return the trees of each sentence. `grammar` is a grammar, its file's name, or a parser."""
    parser = parser_of(grammar, trace)
    sentences = [inputs] if isinstance(inputs, str) else inputs
    return [list(parser.parse(_tokens(sentence, parser))) for sentence in sentences]


def root_semrep(syntree: Tree, semkey: str = "SEM") -> Any:
    """Return the meaning at the root of a tree."""
    if (meaning := semantics_of(syntree, semkey)) is None:
        cause = f"the root, {syntree.label()!r}, has no feature {semkey}"
        raise ArgumentError(cause, fix="Name the feature that holds the meaning with `semkey`")
    return meaning


def interpret_sents(
    inputs: Iterable[_Sentence], grammar: Any, semkey: str = "SEM", trace: int = 0
) -> list[list[tuple[Tree, Any]]]:
    """Return, for each sentence, each tree with its meaning."""
    parses = parse_sents(inputs, grammar, trace)
    return [[(tree, root_semrep(tree, semkey)) for tree in trees] for trees in parses]


def evaluate_sents(
    inputs: Iterable[_Sentence],
    grammar: Any,
    model: Model,
    assignment: Mapping[str, Any] | None = None,
    trace: int = 0,
) -> list[list[tuple[Tree, Any, Any]]]:
    """Return, for each sentence, each tree with each of its meanings and that meaning's value."""
    return [
        [
            (tree, meaning, model.evaluate(meaning, assignment, trace))
            for tree, whole in pairs
            for meaning in meanings_of(tree) or [whole]
        ]
        for pairs in interpret_sents(inputs, grammar)
    ]


def readings(sentence: _Sentence, grammar: Any, *, semkey: str = "SEM") -> list[Expression]:
    """Return what a sentence can mean, under each parse and each order of its quantifiers.

    A sentence with no parse is an error that says why.
    """
    parser = parser_of(grammar)
    tokens, found = _tokens(sentence, parser), []
    for tree in parser.parse(tokens):
        whole = root_semrep(tree, semkey)
        found += scopings(whole) if isinstance(whole, Expression) else meanings_of(tree, semkey)
        if not found:
            raise ArgumentError(f"{semkey} is {whole!r}, which is no formula and no store")
    if not found:
        raise ArgumentError(f"the sentence has no parse. {parser.explain(tokens)}")
    return distinct(found)
