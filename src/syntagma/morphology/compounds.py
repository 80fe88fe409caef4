"""Which word of a compound takes the inflection."""

import re

PARTICLES = frozenset(
    "about across along apart around aside away back by down forth in off on out over through "
    "together under up".split()
)
_LINKS = frozenset("in of at on to de for by with".split())
_AGENTS = frozenset(  # Passers-by, but power-ups and higher-ups.
    "caller chucker diner finder hanger listener looker passer picker runner washer whipper".split()
)
_POSTPOSED = re.compile(
    r"(?:attorney|secretary|surgeon|governor|solicitor|inspector|postmaster|director|consul"
    r"|auditor)[-_ ]general|court[-_ ]martial|notary[-_ ]public|poet[-_ ]laureate"
    r"|day off|heir[-_ ](?:apparent|presumptive)|\w+[-_ ](?:elect|errant|designate)"
)


def split_head(compound: str, word_class: str) -> tuple[str, str, str]:
    """Return what comes before the word that inflects, that word, and what comes after.

    >>> split_head("mother-in-law", "N"), split_head("look up", "V")
    (('', 'mother', '-in-law'), ('', 'look', ' up'))
    """
    if compound.isalpha():
        return "", compound, ""
    pieces = re.split(r"([-‐_\s]+)", compound)
    places = [place for place in range(0, len(pieces), 2) if pieces[place]] or [0]
    words = [pieces[place].lower() for place in places]
    if word_class == "V":  # The last of the hyphenated words at the start: double-check it.
        spaced = (i for i, place in enumerate(places[:-1]) if pieces[place + 1] not in "-‐")
        head = next(spaced, len(words) - 1)
        if head and words[head] in PARTICLES:
            head -= 1
    elif word_class in ("N", "PROPN"):
        head = _noun_head(words)
    else:
        head = len(words) - 1
    return (
        "".join(pieces[: places[head]]),
        pieces[places[head]],
        "".join(pieces[places[head] + 1 :]),
    )


def _noun_head(words: list[str]) -> int:
    link = next((i for i in range(1, len(words) - 1) if words[i] in _LINKS), 0)
    if link and words[link - 1] != words[-1]:  # Not a head-to-head.
        return link - 1
    agent = len(words) == 2 and words[1] in PARTICLES and words[0].removesuffix("s") in _AGENTS
    postposed = len(words) > 1 and _POSTPOSED.fullmatch(
        f"{words[-2].removesuffix('s')} {words[-1]}"
    )
    return len(words) - 1 - bool(agent or postposed)
