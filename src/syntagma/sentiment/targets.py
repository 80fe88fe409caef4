"""From an opinion, along the dependency tree, to the words that it is about."""

from syntagma.doc import Token

_NOUNS = ("NOUN", "PROPN")
_RELATIVES = frozenset("which that who".split())
_SPEAKERS = frozenset("i we you he she everyone everybody nobody anyone".split())
# Their subject has the feeling, and their object or complement earns it.
_FEELINGS = frozenset("""
    love like adore enjoy hate dislike loathe despise detest recommend appreciate admire praise
    regret prefer stand bear complain avoid happy unhappy pleased please satisfied satisfy thrilled
    dissatisfied angry proud glad fan upset
""".split())  # fmt: skip
_FELT = frozenset("""
    impressed disappointed delighted annoyed frustrated bored amazed disgusted excited blown
""".split())  # fmt: skip
_EMPTY = frozenset("thing time way lot bit job one reason experience kind sort piece".split())
_MOST_STEPS = 8


def dependents(word: Token, *relations: str) -> list[Token]:
    return [child for child in word.children if _relation(child) in relations]


def _relation(word: Token) -> str:
    return (word.deprel or "").partition(":")[0]


def _lemma(word: Token) -> str:
    return (word.lemma or word.text).lower()


def _nouns(words: list[Token]) -> list[Token]:
    return [word for word in words if word.upos in _NOUNS]


def targets(opinion: Token) -> list[Token]:
    """Return the nouns that an opinion is about, with those joined to them by `and`."""
    found = _climb(opinion)
    joined = (other for noun in found for other in _nouns(dependents(noun, "conj")))
    own = ("amod", "nsubj", "cop", "acl")  # A noun with one of these has a verdict of its own.
    return found + [other for other in joined if other != opinion and not dependents(other, *own)]


def _climb(word: Token) -> list[Token]:
    if word.upos == "NOUN" and not dependents(word, "nsubj"):
        parts = _nouns(dependents(word, "compound")[-1:] or dependents(word, "nmod"))
        if parts and _lemma(parts[0]) not in _EMPTY and _lemma(word) != "waste":
            return parts[:1]  # Battery problems; a problem with the screen.
    for _ in range(_MOST_STEPS):
        head, relation = word.head, _relation(word)
        if head and head.upos in _NOUNS and relation in ("amod", "compound"):
            if dependents(head, "cop") and (subject := _nouns(dependents(head, "nsubj"))):
                return subject  # The lens is a great feature.
            if _lemma(head) not in _EMPTY:
                return [head]
        elif found := _argument(word):
            return found
        elif head and relation in ("acl", "appos") and head.upos in _NOUNS:
            return [head]
        elif head and relation == "xcomp" and (objects := _nouns(dependents(head, "obj"))):
            return objects  # I found the menu confusing.
        elif dependents(word, "nsubj") and relation != "advcl":
            return []
        if head is None:
            return _nouns([word]) if dependents(word, "amod", "advmod") else []
        if relation == "conj" and word.upos != head.upos == "NOUN" and not dependents(head, "cop"):
            return []
        word = head
    return []


def _argument(predicate: Token) -> list[Token]:
    """Return the subject or the object, whichever the predicate judges."""
    subjects = dependents(predicate, "nsubj")
    if not subjects and _relation(predicate) in ("conj", "xcomp") and predicate.head:
        shared = dependents(predicate.head, "nsubj")
    else:
        shared = subjects
    objects = dependents(predicate, "obj")
    feels = _lemma(predicate) in _FEELINGS or predicate.text.lower() in _FELT
    if any(each.deprel == "nsubj:pass" for each in shared) and predicate.text.lower() not in _FELT:
        feels = feels and predicate.upos != "VERB"  # The soup is recommended.
    if feels or (predicate.upos in ("VERB", "ADJ") and all(_lemma(s) in _SPEAKERS for s in shared)):
        others = objects or [
            o for o in dependents(predicate, "obl", "nmod") if dependents(o, "case")
        ]
        if found := [noun for each in others[:1] for noun in _referents(each)]:
            return found
        if feels and objects:
            return []
    return [noun for subject in subjects for noun in _referents(subject)]


def _referents(word: Token) -> list[Token]:
    """Return a noun, or the noun that `which` or `it` stands for."""
    if word.upos in _NOUNS:
        return [word]
    clause = word.head
    if _lemma(word) in _RELATIVES and clause and clause.head and _relation(clause) == "acl":
        return _nouns([clause.head])
    if _lemma(word) not in ("it", "they"):
        return []
    sentence = word.sentence
    before = sentence[max(0, word.index - sentence[0].index - 40) : word.index - sentence[0].index]
    plural = _lemma(word) == "they"
    for other in reversed(_nouns(list(before))):
        if _relation(other) in ("nsubj", "obj", "root") and (other.xpos == "NNS") == plural:
            return [other]
    return []
