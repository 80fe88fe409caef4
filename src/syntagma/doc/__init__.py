"""Documents: arrays of annotation, with tokens and spans as views of them."""

from syntagma.doc.chains import Chain
from syntagma.doc.document import Doc, read_conllu
from syntagma.doc.features import Features
from syntagma.doc.predicates import Argument, Predicate
from syntagma.doc.views import Sentence, Span, Token

__all__ = [
    "Argument",
    "Chain",
    "Doc",
    "Features",
    "Predicate",
    "Sentence",
    "Span",
    "Token",
    "read_conllu",
]
