"""Rebuild the dictionary of Indonesian roots: python training/indonesian [HUNSPELL_FOLDER]"""

import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hunspell import Hunspell

from syntagma.stem import confixes, roots
from syntagma.stem._kernels.affixes import Analyser

HERE = Path(__file__).parent
LISTS = {
    name: set(words.split())
    for name, words in re.findall(
        r"\[(.*)\]\n([^\[]*)", re.sub("#.*", "", (HERE / "listed.txt").read_text("utf-8"))
    )
}
COMPOUNDS = {word.replace("_", ""): word.replace("_", " ") for word in sorted(LISTS["compounds"])}
NUMBERS = {confix: number for number, confix in enumerate(confixes.CONFIXES)}
CHAINS = defaultdict(set)
for chain in confixes.CHAINS:
    for spelling in confixes.spellings(chain):
        CHAINS[spelling.written, spelling.lost].add(chain)


def confixes_in(form: str, root: str) -> Iterator[int]:
    """Return the confixes that could make `form` of `root`, in every voice."""
    for lost in ("", root[0]):
        before, found, after = form.rpartition(root[len(lost) :])
        suffix = "" if after in confixes.CLITICS else after
        for chain in CHAINS[before, lost] if found and suffix in confixes.SUFFIXES else ():
            if chain or suffix:
                yield NUMBERS[chain, suffix]
            first, dash, rest = chain.partition("-")
            if first in ("meN", "di") and suffix != "an":
                yield from (NUMBERS[voice + dash + rest, suffix] for voice in confixes.VOICES)
                if (rest or suffix) and (rest, suffix) in NUMBERS:  # The imperative.
                    yield NUMBERS[rest, suffix]


def halves(word: str, weights: dict[str, float]) -> str | None:
    """Return a compound as the likeliest two words that it is made of."""
    pairs = [(word[:i], word[i:]) for i in range(3, len(word) - 2)]
    known = [pair for pair in pairs if all(half in weights for half in pair)]
    return " ".join(max(known, key=lambda pair: math.prod(map(weights.get, pair)), default=()))


def is_repeated(word: str, forms: dict[str, set[str]]) -> bool:
    """Return whether an entry only repeats a root that takes affixes itself."""
    first, _, second = word.partition("-")
    echo = (
        second == first or f"me{second}" in forms.get(first, ()) or second in forms.get(first, ())
    )
    return echo and bool(forms.get(first)) and word not in LISTS["whole"]


def write(forms: dict[str, set[str]], bound: set[str]) -> None:
    # A root's number of derived words stands in for its frequency.
    weights = {root: 0.1 + len(own) ** 1.5 / 4 for root, own in forms.items()}
    weights |= {root: max(weights[root], 2) for root in [*LISTS["roots"], *COMPOUNDS]}
    weights |= {root: 5 * weights[root] + 20 for root in LISTS["common"]}
    total = sum(weights.values())
    entries = {}
    for root, own in sorted(forms.items()):
        takes = {number for form in own for number in confixes_in(form, root)}
        cost = round(-math.log(weights[root] / total), 1)
        entries[root] = roots.Root(cost, frozenset(takes if root in bound else {0, *takes}))
    free = {root: weight for root, weight in weights.items() if root not in bound}
    stems = {
        root: spaced for root in sorted(bound & forms.keys()) if (spaced := halves(root, free))
    }
    roots.save(roots.SHIPPED, entries, stems | COMPOUNDS)


def main() -> None:
    source = Hunspell(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/hunspell") / "id_ID")
    words = [word for word in source.words if re.fullmatch(r"\w+(-\w+)*", word)]
    forms = {word: set(source.forms(word)) for word in words}
    bound = {word for word in words if not source.is_free(word)}
    # Hunspell cannot stack affixes, so it lists some derived words and parts of words as roots.
    parts = {word for word in bound if re.fullmatch("(ke|me|pe).{,6}|.{,6}", word)}
    derived = parts | LISTS["derived"] | {word for word in words if is_repeated(word, forms)}
    derived |= {form for word in parts for form in forms[word] if form in forms}
    handed_on = {form for word in derived for form in {word, *forms.pop(word)} - bound}
    forms = {word: set() for word in LISTS["whole"] | LISTS["roots"] | set(COMPOUNDS)} | forms
    write(forms, bound)
    draft = roots.Dictionary.load(roots.SHIPPED)
    analyser = Analyser(draft.roots, draft.costs)
    for form in handed_on:
        if (best := analyser.readings(form)[0]).root in forms and "-" not in form:
            forms[best.root].add(form)
    write(forms, bound)
    print(f"{len(forms):,} roots in {roots.SHIPPED}")


if __name__ == "__main__":
    main()
