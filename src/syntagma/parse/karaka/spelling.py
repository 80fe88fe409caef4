"""One key for a word, whether it is written in Devanagari, ISO 15919, IAST or plain ASCII."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

_CONSONANTS = "k kh g gh ṅ c ch j jh ñ ṭ ṭh ḍ ḍh ṇ t th d dh n n p ph b bh m y r r l ḷ ḷ v ś ṣ s h"
_VOWELS = "ā i ī u ū ri ai e ai o o au".split()
_DEVANAGARI = {
    **{0x915 + i: f"{sound}a" for i, sound in enumerate(_CONSONANTS.split())},
    **dict(zip(map(ord, "आइईउऊऋऍएऐऑओऔ"), _VOWELS, strict=True)),
    **{ord(sign): f"\0{v}" for sign, v in zip("ािीुूृॅेैॉोौ", _VOWELS, strict=True)},
    **str.maketrans({"अ": "a", "्": "\0", "ं": "ṁ", "ँ": "ṁ", "ः": "ḥ", "़": ""}),
    **dict.fromkeys([0x200C, 0x200D, 0xFEFF], ""),
}
_INHERENT = re.compile("(?<=[क-ह]{2}|[^क-ह][क-ह])$")
_NASAL = re.compile("m?\u0310|m[\u0307\u0323]|\u0303(\u0304)?")
# Aspirates and diphthongs become one letter, and the sounds written with a nukta lose it.
_SOUNDS = {
    **{f"{sound}h": sound.upper() for sound in "kgcjṭḍtdpb"},
    **dict(pair.split(":") for pair in "ṛh:Ḍ ṛ:ḍ r̥:ri ai:E au:O ē:e ō:o ṣ:ś jñ:gy".split()),
    **dict(pair.split(":") for pair in "q:k k͟h:K ḵẖ:K x:K ġ:g z:j f:P w:v ṅ:n ñ:n ṇ:n".split()),
}
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_V = "aāiīuūeoEO"
_VOCALIC_R = re.compile(f"(?<![{_V}ṁ])ṛ(?![{_V}h]|$)")
_GLIDE = re.compile(f"(?<=[{_V}])y(?=[eīi])")
_INNER_NASAL = re.compile("ṁ(?=.)|m(?=[pbPB])")
_SCHWA = re.compile(f"(?<=[^{_V}])a(?![{_V}ṁ])")
_TYPED = {"aa": "ā", "ee": "i", "ii": "i", "oo": "u", "uu": "u", "sh": "s", "ein": "en"}
_TYPING = re.compile("|".join(_TYPED))
_PLAIN = str.maketrans(
    {"E": "ai", "O": "au", "ḥ": "", **dict(zip("īūṭṬśCḷ", "iutTscl", strict=True))}
)


def folded(word: str) -> str:
    return unicodedata.normalize("NFC", word.casefold())


def romanised(word: str) -> str:
    """Return a word in Latin letters, with ṁ for every way to write a nasal vowel.

    >>> romanised("पहुँच"), romanised("Pahũc")
    ('pahuṁc', 'pahuṁc')
    """
    if word.isascii():
        return word.lower()
    word = unicodedata.normalize("NFD", word.casefold()).replace("\u093c", "")
    word = _INHERENT.sub("्", word).translate(_DEVANAGARI).replace("a\0", "").replace("\0", "")
    word = _NASAL.sub(lambda found: f"{found[1] or ''}ṁ", word.replace("n\u0303", "ñ"))
    return unicodedata.normalize("NFC", word)


def _sounds(word: str) -> str:
    word = _SOUND.sub(lambda found: _SOUNDS[found[0]], _VOCALIC_R.sub("ri", word))
    return _GLIDE.sub("", word)


@lru_cache(1 << 16)
def key(word: str) -> str:
    """Drop what writers vary: the short a, the nukta, the kind of nasal, the y of gayī.

    >>> key("लड़का") == key("laṛkā") == key("Laḍakā")
    True
    """
    word = _INNER_NASAL.sub("n", _sounds(romanised(word)))
    return word if len(word) < 3 else _SCHWA.sub("", word)


class _Shape(NamedTuple):
    """A word without its a's, and the places where they stood."""

    letters: str
    vowels: frozenset[int]
    long: frozenset[int]

    @classmethod
    def of(cls, sounds: str) -> "_Shape":
        letters, vowels, long = "", set(), set()
        for letter in sounds.translate(_PLAIN).replace("cc", "c").replace("eh", "h"):
            if letter in "aā":
                vowels.add(len(letters))
                long.update([len(letters)] * (letter == "ā"))
            else:
                letters += letter
        return cls(letters, frozenset(vowels), frozenset(long))

    def fits(self, known: "_Shape") -> bool:
        """Say whether this, as typed, may be the `known` word, whose key has lost its short a's."""
        may_end_in_a = len(self.letters) > 3 and self.letters[-1] in "ry"  # As mitra does.
        padded = f"a{self.letters}{'' if may_end_in_a else 'a'}"
        return (
            known.vowels <= self.vowels
            and self.long <= known.long
            and not any({*padded[i : i + 2]} & {*_V} for i in self.vowels - known.vowels)
        )


class TypedIndex:
    """Finds the keys that a word in plain ASCII may stand for.

    >>> TypedIndex([key("laṛkā"), key("laṛkī")]).find("ladkaa") == [key("लड़का")]
    True
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._shapes: dict[str, list[tuple[_Shape, str]]] = {}
        for each in keys:
            for shape in map(_Shape.of, _typings(each)):
                self._shapes.setdefault(shape.letters, []).append((shape, each))

    def find(self, word: str) -> list[str]:
        sounds = _sounds(_TYPING.sub(lambda found: _TYPED[found[0]], word.lower()))
        typed = _Shape.of(_INNER_NASAL.sub("n", sounds.replace("Ch", "c")))
        known = self._shapes.get(typed.letters, ())
        return [*dict.fromkeys(each for shape, each in known if typed.fits(shape))]


def _typings(word: str) -> Iterator[str]:
    flaps = word.replace("ḍ", "d").replace("Ḍ", "D"), word.replace("ḍ", "r").replace("Ḍ", "rh")
    for each in dict.fromkeys(flaps):
        yield from dict.fromkeys([each.replace("ṁ", "n"), each.replace("ṁ", "")])
