"""Misspellings by ear: a word's sounds, spelt as other words spell them."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from syntagma.corpus import cmudict

# The ways to spell each sound. A consonant may also be doubled, or have a silent e after it.
_CONSONANTS = """
B b bu | CH ch tch t c cz | D d ed ld | DH th | F f ph gh lf | G g gu gh | HH h wh
JH j g dg d dj gi | K c k ck ch q qu cq lk cu | L l sl | M m mb mn lm gm | N n kn gn pn mn
NG ng n ngu | P p | R r wr rh rrh | S s c sc ps st sw z | SH sh ti ci si ssi s c t ch sci sch
T t ed bt th pt ght ct | TH th h | V v f ph lv | W w wh u | Y y i j | Z z s x es | ZH s si g z
KS x xc | GZ x xh | KSH x xi
"""
_VOWELS = """a e i o u y ai ay au aw ea ee ei ey eu ew eo ia ie io oa oe oi oo ou ow oy ua ue ui uy
igh eigh augh ough eau iou eou ye ah oh ho he hi ha hou"""
_SPELLINGS = {
    sound: [form for way in ways for form in (way, way + "e", way[0] + way, way[0] + way + "e")]
    for sound, *ways in map(str.split, re.split(r"[|\n]", _CONSONANTS.strip()))
}
_SPELLINGS["AHL"], _SPELLINGS["AHM"] = ["le", "l"], ["m"]
_SPELLINGS["YUW"] = _SPELLINGS["YAH"] = _SPELLINGS["YUH"] = ["u", "ue", "ew", "eu", "eau", "iew"]
_SPELLINGS["ER"] = [v + r for v in [*_VOWELS.split(), ""] for r in ("r", "rr", "re")]
_SPELLINGS["YER"] = ["ur", "ure"]

Aligned = list[tuple[str, str]]  # Each sound, and its letters.


def _align(word: str, sounds: list[str]) -> Aligned | None:
    if not sounds or not word:
        return None if word or sounds else []
    for size in (1, 2):
        name = "".join(sounds[:size]).translate({48: None, 49: None, 50: None})
        is_vowel = size == 1 and sounds[0][-1].isdigit()
        for way in _SPELLINGS.get(name, _VOWELS.split() if is_vowel else []):
            if (
                word.startswith(way)
                and (rest := _align(word[len(way) :], sounds[size:])) is not None
            ):
                weak = sounds[0] in ("AH0", "IH0", "EH0") and size == 1
                return [("@" if weak else name, way), *rest]
    return None


def _stretches(aligned: Aligned) -> Iterator[tuple[int, int, tuple]]:
    for start in range(len(aligned)):
        for stop in range(start + 1, min(start + 3, len(aligned)) + 1):
            sounds = tuple(sound for sound, _ in aligned[start:stop])
            yield start, stop, (not start, sounds, stop == len(aligned))


def _letters(aligned: Aligned) -> str:
    return "".join(letters for _, letters in aligned)


def _slur(aligned: Aligned, rng: random.Random) -> None:
    """Make a slip that changes the sound a little."""
    at = rng.randrange(1, len(aligned))
    sound, letters = aligned[at]
    is_vowel = sound[0] in "@AEIOU"
    if sound == "@" and rng.random() < 0.6:
        letters = ""
    elif is_vowel and sound != "ER":
        letters = rng.choice([letters[::-1], letters[:1], letters[-1:], rng.choice("aeeiou")])
    elif at == len(aligned) - 1 and rng.random() < 0.6:
        letters = letters[:-1] if letters.endswith("e") else letters + "e"
    elif letters[:1] == letters[1:2]:
        letters = letters[1:]
    elif rng.random() < 0.25:
        letters = rng.choice(["", letters + "e", letters[:1] + letters])
    aligned[at] = sound, letters


def by_ear(words: dict[str, int], seed: int = 0) -> Counter[tuple[str, str]]:
    """Misspell each word as many times as it asks for."""
    rng = random.Random(seed)
    spoken = {
        word: aligned
        for word, sounds in reversed(list(cmudict.entries()))
        if word in words and (aligned := _align(word, sounds)) and len(aligned) > 1
    }
    ways: dict[tuple, Counter[str]] = defaultdict(Counter)
    for word, aligned in spoken.items():
        for start, stop, key in _stretches(aligned):
            ways[key][_letters(aligned[start:stop])] += words[word]
    draws = {key: (list(seen), [n**0.75 for n in seen.values()]) for key, seen in ways.items()}
    pairs: Counter[tuple[str, str]] = Counter()
    for word, aligned in spoken.items():
        stretches = list(_stretches(aligned))
        for _ in range(words[word]):
            written = list(aligned)
            for start, stop, key in rng.choices(stretches, k=1 + len(aligned) // 4):
                if written[start:stop] == aligned[start:stop]:
                    blank = [(sound, "") for sound in key[1][1:]]
                    written[start:stop] = [(key[1][0], *rng.choices(*draws[key])), *blank]
            if rng.random() < 0.5:
                _slur(written, rng)
            if (wrong := _letters(written)) != word:
                pairs[wrong, word] += 1
    return pairs
