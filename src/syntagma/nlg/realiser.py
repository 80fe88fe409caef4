"""The realiser's one entrance."""

from itertools import pairwise
from operator import add
from typing import Any

from syntagma.nlg.checks import check_setting, too_deep
from syntagma.nlg.nodes import Node
from syntagma.nlg.ordering import ordered
from syntagma.nlg.orthography import British, as_sentence, capitalised, contracted, spaced
from syntagma.nlg.parsed import as_written, in_own_order
from syntagma.nlg.phrases import Clause, Coordination, Part, Series, part
from syntagma.nlg.syntax import Speaker
from syntagma.nlg.trees import tree_words

SPELLINGS = ("british", "american")


def realise(
    what: Any,
    *,
    contractions: bool | None = None,
    spelling: str | None = None,
    sentence: bool | None = None,
    keep_order: bool = True,
) -> str:
    """Return the English for a clause, a phrase, a `Node`, or a parsed sentence or document.

    A clause gets a capital and a stop, and a phrase does not, unless `sentence` says otherwise.
    A tree gets a capital, and has only the punctuation that is in it. `spelling` decides
    between cancelled and canceled.

    A parsed sentence keeps its order unless `keep_order` is false. With it, it keeps its capitals,
    spaces, contractions and spellings, unless `contractions` or `spelling` is given.

    >>> realise(Clause(["Sam", "I"], "be", "late", negated=True), contractions=True)
    "Sam and I aren't late."
    """
    if hasattr(what, "sentences"):
        settings: dict[str, Any] = {"contractions": contractions, "spelling": spelling}
        settings |= {"sentence": sentence, "keep_order": keep_order}
        return _joined(what, [realise(each, **settings) for each in what.sentences])
    if hasattr(what, "deprel") or hasattr(what, "root"):
        if isinstance(what, Node):
            row = ordered(what)
        elif not keep_order:
            row = ordered(Node.from_token(what))
        else:
            tokens = [x for x in getattr(what, "subtree", what) if x.deprel != "goeswith"]
            if contractions is None and spelling is None:
                return as_sentence(as_written(tokens)) if sentence else as_written(tokens)
            row = in_own_order(tokens)
        text = _text(tree_words(row), contractions, spelling)
        return text if sentence is False else as_sentence(text) if sentence else capitalised(text)
    phrase = part(what)
    try:
        words = Speaker(bool(contractions)).say(phrase, "subject", main=True)
    except RecursionError:
        raise too_deep() from None
    text = _text(words, contractions, spelling)
    clause = main_clause(phrase)
    if sentence is None:
        sentence = isinstance(phrase, Series) or (
            clause is not None and clause.form in ("finite", "imperative")
        )
    return as_sentence(text, "?" if clause and clause.question else ".") if sentence else text


realize = realise


def _joined(doc: Any, texts: list[str]) -> str:
    """Join a document's sentences, and keep its paragraphs."""
    source = doc.text
    gaps = (source[one.end : other.start] for one, other in pairwise(doc.sentences))
    breaks = ["", *("\n\n" if gap.count("\n") > 1 else " " for gap in gaps)]
    return "".join(map(add, breaks, texts))


def _text(words: list[str], contractions: bool | None, spelling: str | None) -> str:
    if spelling not in (None, "british"):
        check_setting("spelling", spelling, SPELLINGS)
        words = [word.american if isinstance(word, British) else word for word in words]
    return spaced(contracted(words) if contractions else words)


def main_clause(phrase: Part | None) -> Clause | None:
    if isinstance(phrase, Coordination | Series):
        clauses = filter(None, map(main_clause, phrase.items))
        return min(clauses, key=lambda clause: not clause.question, default=None)
    return phrase if isinstance(phrase, Clause) else None
