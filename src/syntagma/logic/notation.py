"""The signs of NLTK's notation and of Unicode, and what a name may hold."""

from syntagma.logic import terms

BINDERS: dict[str, type[terms.Binder]] = {
    **dict.fromkeys(["\\", "λ"], terms.LambdaExpression),
    **dict.fromkeys(["exists", "exist", "some", "∃"], terms.ExistsExpression),
    **dict.fromkeys(["all", "forall", "∀"], terms.AllExpression),
    "iota": terms.IotaExpression,
}
NEGATIONS = frozenset(["-", "!", "not", "¬", "~", "−"])
UNEQUAL = ("!=", "≠")
EQUALITY, TIGHTEST = 6, 7
OPERATORS: dict[str, tuple[int, type[terms.BinaryExpression]]] = {
    **dict.fromkeys(["<->", "<=>", "iff", "↔", "⇔", "⟷"], (1, terms.IffExpression)),
    **dict.fromkeys(["->", "=>", "implies", "→", "⇒", "⟶", "⊃"], (2, terms.ImpExpression)),
    **dict.fromkeys(["|", "or", "∨"], (3, terms.OrExpression)),
    **dict.fromkeys(["&", "^", "and", "∧"], (4, terms.AndExpression)),
    **dict.fromkeys(["=", "==", *UNEQUAL], (EQUALITY, terms.EqualityExpression)),
}
DRT_OPERATORS = {**OPERATORS, **dict.fromkeys("+⊕", (5, terms.DrtConcatenation))}
CONSTANTS = {"⊤": terms.TRUE, "⊥": terms.FALSE}
SIGNS = frozenset([*BINDERS, *NEGATIONS, *OPERATORS, *CONSTANTS, *'.,()[]<>"⊕', ""])

_RESERVED = r'\s\\.,()\[\]<>"!&^|=~∀∃¬−∧∨→⇒⟶⊃↔⇔⟷≠⊤⊥⊕\-'
# A λ starts a name only in a Greek word.
_NOT_LAMBDA = r"(?!λ(?![\u0370-\u03ff\u1f00-\u1fff]{2}))"
NAME, DRT_NAME = (rf"{_NOT_LAMBDA}[^{_RESERVED}{more}]+" for more in ("", "+:"))
TOKEN, DRT_TOKEN = (rf'{name}|<[-=]>|[-=]>|[=!]=|"(?:[^"\\]|\\.)*"|\S' for name in (NAME, DRT_NAME))
