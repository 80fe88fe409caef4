"""The words that only look derived: a corner does not corn."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from evidence import FILES, Evidence, wordnet_rows

from syntagma.morphology.lexicon import Lexicon
from syntagma.morphology.segmentation import Split, has_base, splits

_SENSES = 2  # A later sense may be the literal one: to re-cover a chair.
# The length from which a base before or after an affix is seldom there by chance.
_TRUSTED = {
    affix: length
    for length, affixes in {
        3: "ness less ful ship hood like non anti over counter inter micro multi pseudo semi super "
        "hyper ultra under out mis un",
        4: "ly able",
        5: "al ion ation ive ment ity ic ous ist ism ize ise ance ence ish arian",
    }.items()
    for affix in affixes.split()
}

Senses = dict[str, list[tuple[str, str]]]


def false_splits(
    lexicon: Lexicon, lemmas: Iterable[tuple[str, str]], evidence: Evidence
) -> Iterator[str]:
    """Yield the splits of known words for which WordNet has neither a link nor a gloss."""
    senses = _first_senses()
    linked, glosses = _links(evidence, senses), _glosses(evidence, senses)

    def holds(word: str, split: Split) -> bool:
        base, affix = split.base, split.prefix or split.suffix
        if base in linked[word]:
            return True
        if evidence.level(base) > evidence.level(word) + 25:
            return False
        if affix in ("ed", "ing") and split.word_class == "V":
            return True
        if len(base) >= _TRUSTED.get(affix, math.inf):
            return True
        if affix == "ly" and split.word_class == "ADJ":
            return True
        if word not in glosses:
            return len(base) > 3
        return any(
            token != word
            and (
                (len(base) > 4 and token.startswith(base[:-1]) and not token.startswith(word))
                or any(each.lemma == base for each in lexicon.exact_readings(token))
            )
            for token in glosses[word]
        )

    yield from (split for (split,) in evidence.lists["false splits"])
    for word, kind in lemmas:
        for split in splits(lexicon, word, kind):
            if has_base(lexicon, split) and not holds(word, split):
                yield str(split)


def _first_senses() -> Senses:
    senses = defaultdict(list)
    for pos, name in FILES.items():
        for row in wordnet_rows(f"index.{name}"):
            senses[row[0]] += [(pos, offset) for offset in row[-int(row[2]) :][:_SENSES]]
    return dict(senses)


def _links(evidence: Evidence, senses: Senses) -> defaultdict[str, set[str]]:
    """Return the words that each word is derived from, pertains to or is the opposite of."""
    linked = defaultdict(set)
    for key, synset in evidence.synsets.items():
        for symbol, target, source, number in synset.links:
            if source and symbol in ("+", "\\", "!", "<"):
                word, other = synset.words[source - 1], evidence.synsets[target].words[number - 1]
                for one, sense, another in [(word, key, other), (other, target, word)]:
                    # Butter has a rare sense that is of butt, which is no commoner a word.
                    plain = evidence.level(another) < max(evidence.level(one) - 5, 11)
                    if plain or sense in senses[one.lower()][:1] or len(another) > 4:
                        linked[one].add(another)
    return linked


def _glosses(evidence: Evidence, senses: Senses) -> dict[str, set[str]]:
    """Return the synonyms of each word's first senses, and the words that define them."""
    return {
        word: {
            token
            for synset in map(evidence.synsets.__getitem__, keys)
            for token in [*synset.words, *re.findall(r"\w+", synset.gloss.split('"')[0])]
        }
        for word, keys in senses.items()
    }
