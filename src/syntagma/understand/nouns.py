"""What the tree of a noun phrase shows by itself."""

from syntagma.understand import vocabulary as en
from syntagma.understand.words import Word

DESCRIBING = ("amod", "compound", "nmod", "acl", "appos")


def adjective(word: Word) -> str:
    """`Taller` is not `tall`, `broken` is not `break`, and `two years old` is not `old`."""
    key = word.lemma if word.upos == "NOUN" else word.lower
    return f"{unit.lemma}_{key}" if (unit := unit_of(word)) else key


def unit_of(word: Word) -> Word | None:
    """Return the `years` of `two years old`, or the `year` of `a two-year-old`."""
    if word.xpos != "JJ" and word.lower != "old":
        return None
    units = [kid for kid in word.all("obl:unmarked", "compound") if kid.all("nummod")]
    return next((kid for kid in units if 0 < word.index - kid.index <= 2), None)


def is_added(word: Word) -> bool:
    joiners = {kid.lower for kid in word.all("cc", "advmod")}
    return not word.is_clause and joiners <= {"and"}


def spoils(word: Word) -> bool:
    return word.lower.rstrip("-") in en.NOT_INTERSECTIVE


def modifiers_of(word: Word) -> list[Word]:
    kids = [kid for kid in word.all(*DESCRIBING) if kid.rel != "nmod:poss"]
    kids += [kid for kid in word.all("obl") if kid is unit_of(word)]
    return [kid for kid in kids if kid.lower not in en.PROPORTIONS or kid.role != "amod"]


def summary(word: Word) -> str:
    if word.role in ("amod", "compound"):
        return adjective(word)
    return f"{word.marker()} {word.phrase('case', 'det', 'mark').lower()}"


def indefinite(word: Word) -> list[Word]:
    return [kid for kid in word.all("det") if kid.lower in ("a", "an", "some")]


def is_specific(word: Word) -> bool:
    """`Did not see some students` is about students who were not seen."""
    is_denied = word.head and any(kid.lower in en.NEGATIONS for kid in word.head.all("advmod"))
    is_some = word.lower in ("someone", "somebody", "something")
    is_some |= any(kid.lower == "some" for kid in word.all("det"))
    return bool(is_denied) and is_some and word.role in ("obj", "obl")


def is_generic(word: Word) -> bool:
    """`Dogs bark` and `A dog is an animal` are about the kind."""
    verb = word.head
    while verb and word.role == "conj":
        word, verb = verb, verb.head
    if not verb or word.role != "nsubj" or word.upos != "NOUN" or verb.all("expl"):
        return False
    if verb.role in ("advcl", "acl") or word.all("nmod:poss"):
        return False
    finite = verb.first("aux", "cop") or verb
    if finite.xpos not in ("VBP", "VBZ") and finite.lower not in ("can", "ca"):
        return False
    if verb.all("cop"):
        bare = word.xpos == "NNS" or (bool(word.all("det")) and verb.upos == "NOUN")
        bare &= word.xpos == "NNS" or not verb.all("nmod:poss")  # "A girl is my friend."
        return bare and not verb.marker()
    simple = verb.xpos in ("VB", "VBP") or (verb.xpos == "VBZ" and not word.all("det"))
    return word.xpos == "NNS" and simple and verb.lemma != "be"
