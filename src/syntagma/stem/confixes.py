"""The affixes of Indonesian, and how they are spelled next to a root.

A word is [prefixes] root [suffix] [possessive] [particle]. The prefixes and the suffix together are
its confix. Costs are negative log probabilities.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

VOICES = ("meN", "di", "ter", "ku", "kau")  # A verb that takes one can mostly take the others.
SUFFIXES = ("", "an", "kan", "i")
_NOMINAL = """
    ber ber-ke ber-peN ber-per ber-se ber-si ber-peN-ke ber-ke-peN ber-ke-se ke ke-ber ke-meN ke-pe
    ke-peN ke-per ke-se ke-ter ke-ber-peN pe peN peN-ber peN-ke peN-per peN-se peN-ter per per-ke
    per-peN per-se se se-ber se-ke se-peN se-peN-ke se-per se-per-se se-se se-ter
"""
_VERBAL = ("", "-per", "-ber", "-ke", "-se", "-ter", "-meN", "-per-se")
CHAINS = ("", *map("".join, product(VOICES, _VERBAL)), *_NOMINAL.split())
CONFIXES = tuple(product(CHAINS, SUFFIXES))

IMPOSSIBLE = 1e6  # The cost of a confix that is not grammatical.

_POSSESSIVES = {"": 0, "nya": 2, "ku": 5, "mu": 5}
_PARTICLES = {"": 0, "lah": 4, "kah": 5, "pun": 5, "tah": 9}
CLITICS = frozenset(map("".join, product(_POSSESSIVES, _PARTICLES))) - {""}

_VOWELS = "aeiou"
_ANY = "abcdefghijklmnopqrstuvwxyz"
_ONE_SYLLABLE = "[^aeiou]+[aeiou][^aeiou]*"
_ER = "[^aeiour]er[^aeiou].*"  # The r of the prefix goes before kerja and ternak.


class Spelling(NamedTuple):
    """One way to write a prefix, or a chain of them, and the roots that it goes before."""

    written: str
    lost: str = ""  # The root's first letter, if the prefix replaces it.
    following: str = _ANY  # The letters that may come next in the word.
    shape: str = ""  # A pattern for the whole root.
    cost: float = 0
    parts: tuple[str, ...] = ()  # What each prefix of a chain takes off the word, in order.
    restored: tuple[str, ...] = ()  # What each gives back.


def _nasal(start: str) -> list[Spelling]:
    return [
        Spelling(start, "", "lrwy"),
        Spelling(start, "", "mn", cost=0.5),
        Spelling(start + "m", "", "bfv"),
        Spelling(start + "m", "p", _VOWELS),
        Spelling(start + "m", "p", "lr", cost=1),
        Spelling(start + "m", "", "p", cost=1),
        Spelling(start + "n", "", "cdjz"),
        Spelling(start + "n", "t", _VOWELS),
        Spelling(start + "n", "", "st", cost=1),
        Spelling(start + "ng", "", _VOWELS + "ghqx"),
        Spelling(start + "ng", "k", _VOWELS),
        Spelling(start + "ng", "k", "lr", cost=1),
        Spelling(start + "ng", "", "k", cost=1),
        Spelling(start + "ny", "s", _VOWELS),
        Spelling(start + "nge", shape=_ONE_SYLLABLE),
    ]


def _with_r(start: str) -> list[Spelling]:
    return [
        Spelling(start + "r", "", _ANY.replace("r", "")),
        Spelling(start + "r", "", "r", cost=3),
        Spelling(start, "", "r"),
        Spelling(start, shape=_ER, cost=0.5),
        *[Spelling(start + "l", "", "au", "ajar|unjur")] * (start != "te"),
    ]


_SPELLINGS = {
    "meN": _nasal("me"),
    "peN": _nasal("pe"),
    "ber": _with_r("be"),
    "per": _with_r("pe"),
    "ter": _with_r("te"),
}


def spellings(chain: str) -> Iterator[Spelling]:
    """Return each way to write a chain of prefixes.

    >>> sorted({each.written for each in spellings("peN-ber")})
    ['pembe', 'pembel', 'pember']
    """
    if not chain:
        yield Spelling("", following="")
        return
    first, _, rest = chain.partition("-")
    for outer in _SPELLINGS.get(first, [Spelling(first)]):
        if not rest:
            yield outer._replace(parts=(outer.written,), restored=(outer.lost,))
            continue
        for inner in spellings(rest):
            kept = inner.written.removeprefix(outer.lost)
            fits = inner.written.startswith(outer.lost) and kept[0] in outer.following
            if fits and not outer.shape:
                yield inner._replace(
                    written=outer.written + kept,
                    parts=(outer.written, *inner.parts),
                    restored=(outer.lost, *inner.restored),
                )


def endings() -> Iterator[tuple[tuple[str, str, str], float]]:
    """Return each suffix, possessive and particle, any of them empty, with the clitics' cost."""
    for suffix, possessive, particle in product(SUFFIXES, _POSSESSIVES, _PARTICLES):
        yield (suffix, possessive, particle), _POSSESSIVES[possessive] + _PARTICLES[particle]


def is_grammatical(chain: str, suffix: str) -> bool:
    """Return whether new words can be made with a confix. Nothing is di-an, ber-i or ke-kan."""
    first = chain.partition("-")[0]
    if first in VOICES:
        return suffix != "an"
    return suffix in ("", "an") or chain in ("", "per") or (chain, suffix) == ("ber", "kan")


def name(chain: str, suffix: str) -> str:
    """Return a confix as grammars write it, such as `meN-per- -kan`."""
    return f"{chain}- " * bool(chain) + f"-{suffix}" if suffix else f"{chain}-" * bool(chain)
