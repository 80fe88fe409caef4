"""Slips of the fingers on a QWERTY keyboard."""

import random
from collections import Counter

_ROWS = [("qwertyuiop", 0), ("asdfghjkl", 0.25), ("zxcvbnm", 0.75)]
_PLACES = {key: (x + shift, y) for y, (row, shift) in enumerate(_ROWS) for x, key in enumerate(row)}
# A finger strays along its row three times as often as off it.
_NEIGHBOURS = {
    key: "".join(
        other * (3 if y == v else 1)
        for other, (u, v) in _PLACES.items()
        if other != key and abs(x - u) <= 1 and abs(y - v) <= 1
    )
    for key, (x, y) in _PLACES.items()
}


def mistyped(words: dict[str, int], seed: int = 0) -> Counter[tuple[str, str]]:
    """Mistype each word as many times as it asks for."""
    rng = random.Random(seed)
    pairs: Counter[tuple[str, str]] = Counter()
    for word, tries in words.items():
        for _ in range(tries):
            at = rng.randrange(len(word))
            key, following = word[at], word[at + 1 : at + 2]
            near = rng.choice(_NEIGHBOURS.get(key, key))
            slips = [near + following, near + key + following, key + near + following]
            [slip] = rng.choices([*slips, following + key], [6, 1, 1, 2])
            if (wrong := word[:at] + slip + word[at + 2 :]) != word:
                pairs[wrong, word] += 1
    return pairs
