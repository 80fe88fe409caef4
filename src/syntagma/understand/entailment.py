"""Whether one text follows from another."""

from typing import TYPE_CHECKING

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.understand.alignment import align
from syntagma.understand.answers import Answer, answer
from syntagma.understand.deciding import Inquiry
from syntagma.understand.lexicon import lexicon_for
from syntagma.understand.proofs import Knowledge
from syntagma.understand.reading import Reading, parsed

if TYPE_CHECKING:
    from syntagma.pretrained import Classifier


def entails(
    premise: str | Doc,
    hypothesis: str | Doc,
    *,
    strict: bool = False,
    wordnet: bool | None = None,
    model: "StrPath | Classifier | None" = None,
) -> Answer:
    """Return `entailment`, `contradiction` or `neutral`, with the evidence.

    Where there is no proof either way, a hypothesis may still follow as a paraphrase of what the
    premise asserts. `strict` accepts only proofs. A pretrained `model` decides instead.

    >>> print(entails("No animal barked.", "No dog barked."))
    entailment
    """
    if not any(map(str.isalnum, _text(hypothesis))):
        raise ArgumentError("the hypothesis has no words")
    if model is not None:
        if strict:
            raise ArgumentError("a pretrained model gives no proofs", fix="Leave out strict")
        from syntagma.understand.neural import judged

        return judged(_text(premise), _text(hypothesis), model)
    lexicon, doc, claim = lexicon_for(wordnet), parsed(premise), parsed(hypothesis, coref=False)
    text, statement = Reading.of(doc, lexicon), Reading.of(claim, lexicon, asserts=False)
    knowledge = Knowledge(text.top, lexicon)
    holds, basis, reason = Inquiry(knowledge, statement).decide(past=False, narrative=False)
    if (
        holds is None
        and not strict
        and not basis
        and (aligned := align(statement, text, [*map(len, doc.sentences)]))
    ):
        holds, basis, reason = True, aligned, "it paraphrases what the premise asserts"
    label = {True: "entailment", False: "contradiction", None: "neutral"}[holds]
    found = answer(label, doc, basis, reason)
    found.omissions = text.omissions + statement.omissions
    return found


def _text(text: str | Doc) -> str:
    return text.text if isinstance(text, Doc) else check_text(text)
