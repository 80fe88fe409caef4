"""The error model: how likely a writer is to type one run of letters for another.

It is Brill and Moore's (2000). A line break stands for the end of the word.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rapidfuzz.distance import Levenshtein

Edits = dict[str, dict[str, int]]  # For what is typed, what may be meant and the cost.

NAT = 8  # Costs are negative log probabilities, in eighths of a nat.
PLAIN = 9 * NAT  # Any edit of one letter, or swap of two, that is not listed.
INITIAL = 12  # More for an edit of the first letter.
_SLIP = 3 * NAT  # An accent, or a doubled letter.
_UNINFORMED = 5 * NAT
_WIDEST = 4
# An edit's cheapest form counts, so a form with little context serves where no other was seen,
# and is less likely there than on the whole. These are its shares with 0 and 1 typed letters.
_BACKOFF = (0.08, 0.37)
_WORTH = 3  # What an edit's context must save.
_USUAL_PAIRS = 200  # A user's pairs count as much as the usual edits when they are this many.


def _columns(wrong: str, right: str) -> list[tuple[str, str]]:
    """Align two words, as what is typed and what is meant at each step."""
    columns: list[tuple[str, str]] = []
    for step in Levenshtein.opcodes(wrong, right):
        typed, meant = wrong[step.src_start : step.src_end], right[step.dest_start : step.dest_end]
        if step.tag == "insert":
            columns += [("", letter) for letter in meant]
        else:
            columns += zip(typed, meant or [""] * len(typed), strict=True)
    return [*columns, ("\n", "\n")]


def _edits_in(wrong: str, right: str) -> Iterator[tuple[str, str]]:
    """Yield each short stretch of the alignment that has a change, and up to two letters more."""
    columns = _columns(wrong, right)
    for start in range(len(columns)):
        typed = meant = ""
        kept = 0
        for one, other in columns[start : start + _WIDEST + 1]:
            typed, meant, kept = typed + one, meant + other, kept + (one == other)
            if kept > 2 or max(len(typed), len(meant)) > _WIDEST:
                break
            if typed != meant and (typed or len(meant) == 1):
                yield typed, meant


def _chances(pairs: Mapping[tuple[str, str], float]) -> dict[tuple[str, str], float]:
    made: dict[tuple[str, str], float] = defaultdict(float)
    words: dict[str, float] = defaultdict(float)
    for (wrong, right), weight in pairs.items():
        words[right + "\n"] += weight
        for edit in dict.fromkeys(_edits_in(wrong, right)):
            made[edit] += weight
    met: dict[str, float] = defaultdict(float)
    for word, weight in words.items():
        for size in range(_WIDEST + 1):
            for start in range(len(word) - max(size, 1) + 1):
                met[word[start : start + size]] += weight
    # An edit that is seen once in much data is chance. In a short list it is all there is.
    doubt = min(2, len(pairs) / 20_000) * sum(pairs.values()) / len(pairs)
    return {
        (typed, meant): (count - doubt)
        / (met[meant] + 5 + 10 * doubt)
        * (*_BACKOFF, 1, 1, 1)[len(typed)]
        for (typed, meant), count in made.items()
        if count > doubt * (15 if len(typed) == 1 < len(meant) else 3.5)
    }


def _grouped(chances: Mapping[tuple[str, str], float]) -> Edits:
    """Keep the edits that are cheaper than they would be with less context."""
    costs = {edit: round(-NAT * math.log(min(chance, 0.5))) for edit, chance in chances.items()}

    def without_context(typed: str, meant: str) -> int:
        shorter = []
        if typed and typed[:1] == meant[:1]:
            shorter.append((typed[1:], meant[1:]))
        if typed and typed[-1:] == meant[-1:]:
            shorter.append((typed[:-1], meant[:-1]))
        plain = max(len(typed), len(meant)) == 1 or (len(typed) == 2 and typed == meant[::-1])
        own = PLAIN if plain else PLAIN + NAT
        return min([own, *(min(costs.get(edit, own), without_context(*edit)) for edit in shorter)])

    edits: Edits = {}
    for (typed, meant), cost in sorted(costs.items()):
        if cost + _WORTH <= without_context(typed, meant):
            edits.setdefault(typed, {})[meant] = cost
    return edits


def learn(pairs: Mapping[tuple[str, str], float], usual: Edits | None = None) -> Edits:
    """Return the edits that explain weighted pairs of a misspelling and its word.

    A few pairs only adjust the `usual` edits, and thousands replace them.

    >>> "ph" in learn({("fone", "phone"): 1, ("graf", "graph"): 1})["f"]
    True
    """
    chances = _chances(pairs)
    if usual:
        share = max(0.25, len(pairs) / (len(pairs) + _USUAL_PAIRS))
        chances = defaultdict(float, {edit: share * chance for edit, chance in chances.items()})
        for typed, sources in usual.items():
            for meant, cost in sources.items():
                chances[typed, meant] += (1 - share) * math.exp(-cost / NAT)
    return _grouped(chances)


def for_alphabet(edits: Edits, letters: Iterable[str]) -> Edits:
    """Add the slips of any language, for letters that `edits` lacks: accents and doubling."""
    letters = sorted(letters)
    bases = defaultdict(list)
    for letter in letters:
        bases[unicodedata.normalize("NFD", letter)[0]].append(letter)
    slips = [(one, other) for alike in bases.values() for one in alike for other in alike]
    slips += [pair for each in letters for pair in [(each, each * 2), (each * 2, each)]]
    listed = set("".join(edits))
    extended = {typed: dict(sources) for typed, sources in edits.items()}
    for typed, meant in slips:
        if typed != meant and not {typed[0], meant[0]} <= listed:
            extended.setdefault(typed, {})[meant] = _SLIP
    return extended


def plain_cost(edits: Edits, alphabet: str) -> int:
    """In a script that `edits` does not cover, no edit is known to be likelier than the rest."""
    return PLAIN if any(letter in edits for letter in alphabet[1:4]) else _UNINFORMED
