"""Realising a parsed sentence in its own order, and with its own ways of writing."""

from collections.abc import Sequence
from typing import Any

from syntagma.morphology.analysis import analyze
from syntagma.nlg.articles import article
from syntagma.nlg.nodes import Node, node_for
from syntagma.nlg.orthography import A
from syntagma.nlg.trees import word_form

_SHORT = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will shall",
    "'d": "had would did",
    "'s": "is has does us",
    "ca": "can",
    "wo": "will",
    "sha": "shall",
    "ai": "am is are",
    "'": "'s",
    "an": "a",
    "are": "am",
    "wan": "want",
    "gon": "going",
    "na": "to",
    "ta": "to",
    "lesser": "less",
}
_PLAIN = str.maketrans("‘’“”\u2013—", "''\"\"--", ",.")


def in_own_order(tokens: Sequence[Any]) -> list[tuple[Node, Node]]:
    """Return a node for each word, with its head."""
    nodes = {token.index: node_for(token) for token in tokens}
    row = []
    for token in tokens:
        node, head = nodes[token.index], token.head and nodes.get(token.head.index)
        if head and head is not node:
            head.children.append(node)
        row.append((node, head or node))
    return row


def _is_spelling_of(token: Any, form: str) -> bool:
    """Say whether the word as written is the form, but for capitals, shortening or a variant."""
    written, form = token.text.lower().translate(_PLAIN), form.lower().translate(_PLAIN)
    if written == form or {"Abbr", "Style"} & {*token.feats} or token.upos in ("PUNCT", "SYM"):
        return True
    if "Typo" in token.feats:
        return False
    lemma = (token.lemma or "").lower()
    if token.upos in ("NOUN", "PROPN") and token.feats.get("Number") == "Plur":
        is_unmarked = written == lemma and (token.upos == "PROPN" or not analyze(form))
        if is_unmarked or written in (lemma + "s", lemma + "'s"):  # The Taliban, 5 cm, the 60's.
            return True
    if token.upos == "VERB" and written == lemma and f"{lemma}+V" not in analyze(lemma):
        return True  # The lemma is no base form, and must not be inflected again.
    is_short = form in _SHORT.get(written, "").split()
    return is_short or not {*analyze(written)}.isdisjoint(analyze(form))


def as_written(tokens: Sequence[Any]) -> str:
    """Inflect each lemma, and keep the spaces and spellings of the text where they fit the form."""
    pieces: list[str] = []
    was_kept, end = True, 0
    for number, (token, pair) in enumerate(zip(tokens, in_own_order(tokens), strict=True)):
        form = word_form(*pair)
        if form is A:
            form = article(" ".join(each.text for each in tokens[number + 1 : number + 3]))
        is_kept = _is_spelling_of(token, form)
        word = token.text if is_kept else form
        if not is_kept and token.text[:1].isupper():
            word = word[:1].upper() + word[1:]
        if word == "not" and not is_kept and token.start == end:
            word, is_kept = "n't", True
        runs_on = pieces and not (is_kept and was_kept) and (pieces[-1][-1] + word[0]).isalpha()
        pieces += " " * bool(pieces and (token.start > end or runs_on)), word
        was_kept, end = is_kept, token.end
    return "".join(pieces)
