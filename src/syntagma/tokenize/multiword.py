"""Tokens that hold several words: those that a treebank lists, and the clitics of any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from syntagma.doc.columns import Columns
from syntagma.doc.words import JOINED, Words
from syntagma.tokenize._kernels.columns import LONGEST_ENDING, by_ending

# Whether the parts are one surface token, and the parts in lower case.
Expansion = tuple[bool, list[str]]
# The clitics of the tokens that end in some letters. The longest ending decides.
Endings = dict[str, list[str]]

_Reading = tuple[bool, tuple[str, ...]]  # As an `Expansion`, with no parts for a whole word.
_WHOLE: _Reading = (False, ())


def listed_expansions(listed: str) -> dict[str, Expansion]:
    """Read `do+nt` (one token), `a|lot` (two), and `it+s/a/the` (only before those words)."""
    expansions: dict[str, Expansion] = {}
    for entry in listed.split():
        token, *followers = entry.split("/")
        parts = re.split(r"[+|]", token)
        whole, expansion = "".join(parts), ("+" in token, parts)
        expansions[whole] = (False, [whole]) if followers else expansion
        expansions |= {f"{whole} {word}": expansion for word in followers}
    return expansions


def learn_multiword_tokens(
    treebanks: Iterable[Columns], scan: Callable[[str], Words], listed: Mapping[str, Sequence[str]]
) -> tuple[dict[str, Expansion], Endings]:
    """Find the scanned words that a treebank more often splits than leaves whole, and the rule.

    `listed` has the parts of tokens for which the treebank has no say.
    """
    votes = _votes(treebanks, scan)
    given = {token: (True, tuple(x)) if len(x) > 1 else _WHOLE for token, x in listed.items()}
    usual = given | {token: counts.most_common(1)[0][0] for token, counts in votes.items()}
    # A word's period is split from it only at the end of a sentence.
    usual = {x: each for x, each in sorted(usual.items()) if x[-1] != "." or not x.strip(".")}
    clitics = _productive(usual)
    endings = _endings(usual, clitics)
    expansions: dict[str, Expansion] = {}
    for token, (joined, parts) in usual.items():
        counts = votes.get(token, Counter())
        # A few splits of a plain word (`mares` for `mare's`) are slips of the writers, not a rule.
        doubtful = token in votes and "".join(parts) == token and parts[-1] not in clitics
        least = max(3, 0.8 * counts.total()) if doubtful else counts.total() / 2
        splits = parts and counts[joined, parts] >= least and not re.search(r"\d", token)
        wanted = list(parts) if splits else [token]
        if wanted != (by_ending(token, endings) or [token]) or (splits and not joined):
            expansions[token] = (joined, wanted)
    return expansions, endings


def _votes(
    treebanks: Iterable[Columns], scan: Callable[[str], Words]
) -> dict[str, Counter[_Reading]]:
    votes: defaultdict[str, Counter[_Reading]] = defaultdict(Counter)
    for treebank in treebanks:
        gold, scanned = treebank.words, scan(treebank.text)
        forms = [form.lower() for form in gold.forms.strings()]
        firsts = gold.starts.searchsorted(scanned.starts).tolist()
        stops = gold.ends.searchsorted(scanned.ends, "right").tolist()
        for surface, first, stop in zip(scanned.forms.strings(), firsts, stops, strict=True):
            whole = stop - first < 2 or treebank.text_between(first, stop) != surface
            parts = () if whole else tuple(forms[first:stop])
            joined = not whole and bool(gold.marks[stop - 1] & JOINED)
            if whole or joined or "".join(parts) == surface.lower():
                votes[surface.lower()][joined, parts] += 1
    return dict(votes)


def _productive(usual: Mapping[str, _Reading]) -> set[str]:
    """Return the words that lean on several others, and on a fair share of those that they end."""
    uses = Counter(parts[-1] for joined, parts in usual.values() if joined)
    return {
        clitic
        for clitic, count in uses.items()
        if count > 1 and 8 * count >= sum(token.endswith(clitic) for token in usual)
    }


def _endings(usual: Mapping[str, _Reading], clitics: set[str]) -> Endings:
    """Return the endings whose usual clitics differ from those of any shorter ending."""
    votes: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for token, (joined, parts) in usual.items():
        if token.endswith(tuple(clitics)) and "".join(parts or [token]) == token:
            for length in range(1, min(len(token) - 2, LONGEST_ENDING) + 1):
                inside = [parts[i:] for i in range(1, len(parts)) if joined]
                inside = [each for each in inside if len("".join(each)) <= length]
                if inside or not parts:
                    votes[token[-length:]][inside[0] if inside else ()] += 1
    endings: Endings = {}
    for ending in sorted(votes, key=len):
        tail, count = votes[ending].most_common(1)[0]
        shorter = by_ending("--" + ending, endings)[1:]
        if count >= 2 + 2 * (votes[ending].total() - count) and list(tail) != shorter:
            endings[ending] = list(tail)
    return endings
