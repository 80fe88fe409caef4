"""Whether what is said of `Tom and Ann` is said of each, of both together, or between them."""

from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import amount_of
from syntagma.understand.words import Word


def reciprocal_of(verb: Word) -> Word | None:
    """Return the head of a verb's `each other` or `one another`."""
    for kid in verb.all("obj", "iobj", "obl"):
        if kid.phrase("case").lower() in ("each other", "one another"):
            return kid
    return None


def is_mutual(verb: Word) -> bool:
    """`Tom and Ann met` is `met each other`."""
    has_partner = verb.all("obj", "compound:prt") or any(
        kid.marker() in ("with", "against", "to", "by") for kid in verb.all("obl")
    )
    return verb.upos == "VERB" and verb.lemma in en.MUTUAL and not has_partner


def spreaders(verb: Word) -> list[Word]:
    """Return the `each` or `both` that makes a verb hold of its subjects one by one."""
    subjects = verb.all("nsubj")
    names = [*subjects, *(kid for subject in subjects for kid in subject.all("conj"))]
    near = [kid for word in (verb, *names, *verb.all("obj")) for kid in word.kids]
    return [
        word
        for word in near
        if word.lower in ("each", "both", "apiece")
        and not word.kids
        and (word.index < verb.index or word.role != "det")
        and (word.role != "det" or word.head is verb)
        and (word.rel != "cc:preconj" or word.index < verb.index)
    ]


def is_joint(verb: Word) -> bool:
    """Say whether a clause may be true of its subjects together, and of neither alone."""
    if verb.all("cop"):
        return is_collective(verb)
    together = any(kid.lower in ("together", "jointly") for kid in verb.all("advmod"))
    return together or (verb.lemma not in en.PRIVATE and any(map(amount_of, verb.all("obj"))))


def is_collective(noun: Word) -> bool:
    """`Are a couple`, but not `are doctors`."""
    return noun.xpos == "NN" and bool(noun.all("det")) and not noun.marker()
