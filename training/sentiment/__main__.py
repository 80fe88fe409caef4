"""Builds the sentiment lexicon: `python training/sentiment`."""

import re
from collections import Counter

import listed
import numpy as np
import vectors

import syntagma as sg
from syntagma.sentiment import lexicon
from syntagma.sentiment._kernels.opinions import Role, entry_keys

LEAST_LEANING = 0.25


def opinion_lexicon() -> dict[str, int]:
    signs = {}
    for name, sign in ("positive", 1), ("negative", -1):
        text = sg.data.find(f"corpora/opinion_lexicon/{name}-words.txt").read_text("utf-8")
        signs |= {line: sign for line in text.splitlines() if line.replace("-", "").isalpha()}
    return signs


def guesses(known: dict[str, float], trust: dict[str, float], *spaces: vectors.Vectors):
    """Ridge regression from a word's vectors to its value, for the words that all spaces have."""
    words = sorted(set.intersection(*map(set, spaces)))
    features = np.hstack([np.stack([space[word] for word in words]) for space in spaces])
    features = features.astype(np.float64) - features.mean(0)
    weights = np.array([trust.get(word, 0.05) for word in words])  # Most words are neutral.
    wanted = np.array([known.get(word, 0) for word in words])
    weighted = features.T * weights
    ridge = weighted @ features + 1.5 * np.eye(features.shape[1])
    found = features @ np.linalg.solve(ridge, weighted @ wanted)
    return dict(zip(words, found.tolist(), strict=True))


def common_words() -> set[str]:
    """A word that is this frequent and on no list takes no side."""
    counts = Counter(word.lower() for word in sg.corpus.state_union.words())
    masc = sg.data.find("corpora/masc_tagged")
    for entry in (masc / "categories.txt").read_text().splitlines():
        if "wsj" not in (name := entry.split()[0]) and (masc / name).exists():
            counts.update(re.findall(r"(\w+)_", (masc / name).read_text("utf-8", "ignore").lower()))
    return {word for word, _ in counts.most_common(3000)}


def main() -> None:
    ours, signs, common = listed.entries(), opinion_lexicon(), common_words()
    describing = {name for pos in "ar" for name in sg.corpus.wordnet.all_lemma_names(pos)}
    adjectives = (
        name for each in sg.corpus.wordnet.all_synsets("a") for name in each.lemma_names()
    )
    proper = {name.lower() for name in adjectives if name.istitle()}  # Peoples, places and faiths.
    valued = (Role.PLAIN, Role.LEANING, Role.OPINION, Role.COMPARATIVE)
    values = {w: value * (role in valued) for w, (role, value) in ours.items() if w.isalpha()}
    known = {word: 1.3 * sign for word, sign in signs.items()} | values
    trust = dict.fromkeys(common, 0.4) | dict.fromkeys(signs, 0.25) | dict.fromkeys(values, 1.0)
    static = vectors.embedded()
    encoded = vectors.encoded({*static, *known, *filter(str.isalpha, describing)})
    rough = {word: 0.6 * guess for word, guess in guesses(known, trust, encoded).items()}
    guessed = rough | guesses(known, trust, encoded, static)

    entries = {}
    for word, guess in guessed.items():
        if word in proper and word not in signs:
            continue
        if word in signs:
            value = 0.65 * signs[word] + 0.7 * guess
            sure = abs(value) >= (1.1 if word in describing and word not in common else 1.6)
        else:
            value = guess * (0.9 if word in describing else 0.6) * (0.5 if word in common else 1)
            sure = abs(value) >= 1.3 and word in describing
        if abs(value) >= LEAST_LEANING and len(word) > 2:
            role = Role.OPINION if sure else Role.LEANING
            entries[word] = int(role), round(float(np.clip(value, -2.5, 2.5)), 2)
    entries = {word: each for word, each in entries.items() if word not in ours} | ours
    if unread := [entry for entry in entries if not entry_keys(entry)]:
        raise SystemExit(f"These entries could never match: {unread}")
    lexicon.write(lexicon.SHIPPED, entries)
    print(f"{len(entries):,} entries, of which {len(ours):,} are listed")


main()
