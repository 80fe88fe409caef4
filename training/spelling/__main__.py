"""Rebuild the English speller: python training/spelling DATA_FOLDER [SCOWL_FOLDER]"""

import sys
from collections import Counter
from itertools import chain
from pathlib import Path

import sources
from keyboard import mistyped
from sounds import by_ear

from syntagma.spell import Speller, channel, storage, training
from syntagma.spell.confusions import Confusions
from syntagma.spell.context import Context
from syntagma.spell.lexicon import LONGEST, Lexicon

# What is added to a word's count for its level in SCOWL, and how often it is misspelt by ear.
BONUS = {10: 20, 20: 5, 35: 1, 40: 0.5, 50: 0.15, 55: 0.08, 60: 0.05}
RAREST = 0.02
TRIES = {10: 16, 20: 8, 35: 2}
GRAMS = 460_000


def learn_edits(levels: dict[str, int], held_out: set[tuple[str, str]]) -> channel.Edits:
    tries = {w: TRIES[level] for w, level in levels.items() if level in TRIES and w.islower()}
    pairs: Counter[tuple[str, str]] = Counter()
    mixture = [(sources.typos(levels), 0.45), (by_ear(tries), 0.35), (mistyped(tries), 0.2)]
    for source, share in mixture:
        scale = share * 100_000 / sum(source.values())
        pairs.update({pair: n * scale for pair, n in source.items() if pair not in held_out})
    return channel.learn(pairs)


def count(levels: dict[str, int], seen: Counter[str]) -> dict[str, float]:
    """Only a listed word is counted, so that the texts' own misspellings stay out."""
    usual = {word.lower(): word for word in seen}
    forms: dict[str, str] = {}
    for word in sorted(levels, key=lambda w: (w == usual.get(w.lower()), -levels[w], w)):
        forms[word.lower()] = word
    counts = {}
    for key, word in forms.items():
        level = levels[word] if word.islower() else max(levels[word], 50)
        if len(key) <= LONGEST:
            counts[word] = seen[usual.get(key, key)] + BONUS.get(level, RAREST)
    return counts


def main() -> None:
    data, folder = Path(sys.argv[1]), Path([*sys.argv[2:], "/usr/share/dict/scowl"][0])
    dev = sources.dev_pairs(data)
    levels = dict.fromkeys(sorted(sources.wordnet_words()), 80) | sources.scowl(folder)
    levels |= dict.fromkeys(chain(*sources.listed("words.txt")), 50)
    tokens = training.read(sources.texts(data))
    seen = training.count_words(tokens)
    lexicon = Lexicon.of(count(levels, seen), learn_edits(levels, set(dev)))
    context = Context.train(tokens, lexicon, min_count=5, size=GRAMS)
    sets = sources.listed("confusions.txt")
    confusions = Confusions.find(lexicon, sets, sources.intended(folder))
    storage.save(storage.ENGLISH, lexicon, context, confusions, bits=8, sets=sets)

    speller = Speller.load()
    first = sum(speller.suggest(wrong, 1) == [right] for wrong, right in dev) / len(dev)
    corrected = sum(speller.correct(wrong) == right for wrong, right in dev) / len(dev)
    print(f"{speller} from {seen.total():,} of text, {storage.ENGLISH.stat().st_size:,} bytes")
    print(f"First suggestion {first:.1%}, corrected {corrected:.1%}")


if __name__ == "__main__":
    main()
