"""The number and gender of a noun phrase that is given as text, guessed from its head word."""

import re
from functools import lru_cache

from syntagma.morphology.analysis import analyze
from syntagma.morphology.numerals import SMALL_WORDS
from syntagma.nlg.words import GENDERS, PREPOSITIONS, PRONOUNS

_GENDER = {
    word: gender
    for gender, words in {
        "masculine": "man boy father dad son brother uncle nephew husband king prince gentleman "
        "grandfather grandson waiter monk lord wizard mr",
        "feminine": "woman girl mother mum mom daughter sister aunt niece wife queen princess lady "
        "grandmother granddaughter actress waitress nun witch widow mrs ms",
        "common": "person people child baby kid friend parent student teacher doctor nurse farmer "
        "driver worker manager customer user author writer reader player singer officer lawyer "
        "engineer guest neighbour neighbor cousin boss chef cook judge pilot president actor "
        "patient owner leader member employee colleague professor soldier sailor thief knight "
        "baker hunter stranger visitor passenger client agent captain coach clerk artist "
        "plumber builder painter dancer speaker lecturer director editor mayor senator "
        "governor minister secretary assistant servant surgeon priest poet architect mechanic "
        "detective guard spy hero villain fan tourist teenager adult victim witness partner "
        "researcher developer designer programmer seller buyer shopkeeper shepherd pirate "
        "scientist musician politician someone somebody everyone everybody anyone nobody",
    }.items()
    for word in words.split()
}
_SUFFIXES = {
    "feminine": re.compile("wom[ae]n$"),
    "masculine": re.compile("...m[ae]n$(?<!imen)(?<!omen)"),
    "common": re.compile("(?:[a-z]{3}[^l]ist|alist|[cr]ian)s?$"),
}
_SINGULAR = frozenset("a an one each every this that either neither another".split())
_PLURAL = frozenset(
    ["these", "those", "both", "several", "many", "few", "twenty", *SMALL_WORDS[2:]]
)
_AFTER_HEAD = PREPOSITIONS | frozenset(
    "who which that whose whom where here there beside within beyond along around since per via "
    "toward towards".split()
)
_ALSO_ADJECTIVES = frozenset("inside outside above below next last like today yesterday".split())
_OPENING = frozenset("the a an my your his her its our their".split())
_SUBJECTS = frozenset("I you he she we they".split())
_PARTITIVE = re.compile(
    r"(?:a (?:lot|number|couple)|lots|plenty|some|most|all|half|none|the rest|\S+%) of ", re.I
)
_COUNTED = re.compile(r"(?!(?:1[5-9]|20)\d\d$)(?:[2-9]|\d[\d,]+)")
# Names with `the` and a plural ending that stand for one thing.
_ONE_THING = frozenset(
    "States Nations Emirates Netherlands Philippines Bahamas Maldives Seychelles Thames Ganges "
    "Times News Series Mercedes Atlas Texas".split()
)


@lru_cache(1 << 14)
def is_plural_noun(word: str) -> bool:
    tags = [each.partition("+")[2] for each in analyze(word, guess=word[0].islower())]
    nouns = [tag for tag in tags if tag.startswith(("N+", "PROPN+"))]
    return word.lower() in ("people", "police", "cattle") or nouns[:1] == ["N+PL"]


@lru_cache(1 << 14)
def is_only_plural(noun: str) -> bool:
    """Dogs is, and species is not."""
    return is_plural(noun) and not any(x.endswith("+SG") for x in analyze(noun.split()[-1]))


def _before_modifiers(text: str) -> list[str]:
    words = text.partition(", wh")[0].split()
    ends = (n for n in range(1, len(words)) if _follows_head(*[*words[n - 1 : n + 2], ""][:3]))
    return words[: next(ends, None)]


def _follows_head(last: str, word: str, following: str) -> bool:
    if word in _AFTER_HEAD:
        return True
    if last in ("and", "or", "nor") or last.endswith(",") or last.lower() in _OPENING:
        return False
    if word in _SUBJECTS:
        return bool(following)
    is_participle = bool(following) and any("PART" in each for each in analyze(word)[:2])
    return (is_participle or word in _ALSO_ADJECTIVES) and (
        is_plural_noun(last) or following in _OPENING or following in PREPOSITIONS
    )


def _is_plural_name(first: str, head: str) -> bool:
    """The Smiths, the Alps and Americans are several. James and the Netherlands are one."""
    if not re.search("[^isu']s$", head) or head in _ONE_THING:
        return False
    return first == "the" or (first == head.lower() and f"{head[:-1]}+ADJ" in analyze(head[:-1]))


@lru_cache(1 << 14)
def is_plural(text: str) -> bool:
    """Guess the number of a noun phrase that was given as text."""
    if partitive := _PARTITIVE.match(text):
        text = text[partitive.end() :]
    words = _before_modifiers(text)
    if not words:
        return False
    first, head = words[0].lower(), words[-1]
    if head in PRONOUNS:
        return PRONOUNS[head].plural or len(words) > 1
    if "and" in words[1:-1] and first not in ("each", "every"):
        return True
    if first in _PLURAL or words[:2] == ["a", "few"] or text.lower() in ("some", "most"):
        return True
    if head.istitle() and _is_plural_name(first, head):
        return True
    if len(words) == 2 and _COUNTED.fullmatch(first) and f"{head}+N+PL" in analyze(head):
        return True
    is_name = len(words) > 1 and not head[0].islower() and head[-2:-1].islower()
    return first not in _SINGULAR and not is_name and is_plural_noun(head)


@lru_cache(1 << 14)
def gender_of(text: str) -> str | None:
    """Return the gender of a noun phrase, or `None` for a name, which does not show it."""
    words = _before_modifiers(text) or [""]
    head = words[-1]
    if head in PRONOUNS:
        own = PRONOUNS[head].subject
        return next((gender for gender, word in GENDERS.items() if word == own), "common")
    lemmas = [head.lower(), *(x.partition("+")[0] for x in analyze(head) if "+N+" in x)]
    titles = [words[0].lower().rstrip(".")] if head[:1].isupper() else []
    known = next((_GENDER[word] for word in [*lemmas, *titles] if word in _GENDER), None)
    if known or head[:1].isupper():
        return known
    suffixes = (gender for gender, suffix in _SUFFIXES.items() if suffix.search(head))
    return next(suffixes, "neuter")
