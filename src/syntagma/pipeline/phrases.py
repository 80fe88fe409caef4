"""Teaching a model constituents from a treebank of bracketed trees."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError
from syntagma.core.strings import Labels
from syntagma.doc import Doc
from syntagma.doc.brackets import bits_of
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences
from syntagma.metrics.parses import Parseval, parseval
from syntagma.neural.annotator import Annotator
from syntagma.parse.treebank.cleaning import ROOTS, cleaned, spelling
from syntagma.pipeline.layers import BENEATH, choose_layers
from syntagma.tree import Tree


def with_constituents(annotator: Annotator, trees: Iterable[Tree], **settings: Any) -> Annotator:
    if missing := {*BENEATH["constituents"]} - {*annotator.model.description.layers}:
        raise ArgumentError(f"constituents need {min(missing)}, which this model lacks")
    treebank = _columns(cleaned(trees))
    require("train", "torch", "onnx")
    from syntagma.neural.training import spans

    return Annotator(spans.train(annotator.model, [spans.encode(annotator, treebank)], **settings))


def scored(annotator: Annotator, trees: Iterable[Tree], longest: int | None) -> Parseval:
    about = annotator.model.description
    layers, gold = choose_layers("constituents", about.layers, about.language), cleaned(trees)
    found = annotator.annotate_tokens(map(_words, gold), layers)
    words = found.words._replace(forms=Labels.of(word for tree in gold for word in tree.leaves()))
    respelt = Doc(replace(found, words=words))
    return parseval(gold, [sentence.tree for sentence in respelt.sentences], longest=longest)


def _words(tree: Tree) -> list[str]:
    return [*map(spelling, tree.leaves())]


def _columns(trees: list[Tree]) -> Columns:
    bits = []
    for number, tree in enumerate(trees, 1):
        for node in tree.subtrees():
            if len(node) > 1 and not all(isinstance(child, Tree) for child in node):
                cause, fix = f"a word in {node.label()} has no tag", "Write it as in (NN dog)"
                raise ArgumentError(cause, at=f"tree {number}", fix=fix)
        is_wrapper = tree.label() in ROOTS and len(tree) == 1 and isinstance(tree[0], Tree)
        bits += bits_of(tree if is_wrapper else Tree("", [tree]))
    text, words = given_sentences(map(_words, trees))
    starts = words.marks.nonzero()[0].astype("int32")
    return Columns(text, words, starts, {"brackets": Labels.of(bits)})
