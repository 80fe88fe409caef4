"""Finding the multiword entries whose words seldom mean them, as with `go_to`."""

from collections import Counter

import numpy as np

from syntagma.wordnet.database import Database
from syntagma.wsd import Tagged
from syntagma.wsd.passages import Passage
from syntagma.wsd.targets import Finder, is_transitive_phrasal


def literal_entries(sentences: list[Tagged], passage: Passage, database: Database) -> list[str]:
    """An entry loses a vote where SemCor tags one of its words alone, and gains one as a whole."""
    lemmas = [
        senses[i][0].partition("%")[0] if i in senses else None
        for tokens, senses in sentences
        for i in range(len(tokens))
    ]
    token_of = np.repeat(np.arange(len(lemmas)), np.diff(passage.firsts))
    is_whole = np.repeat(  # Elsewhere only the verbs are tagged.
        [any("%2" not in keys[0] for keys in senses.values()) for _, senses in sentences],
        [len(tokens) for tokens, _ in sentences],
    )
    votes = Counter()
    for _, words, senses in Finder(database, ()).multiwords(passage.columns):
        entry, tokens = database.lemmas[senses[0]].lower(), {token_of[word] for word in words}
        is_tagged = is_whole[min(tokens)] or "%2" in database.key(senses[0])
        if is_tagged and not is_transitive_phrasal(passage.columns, words):
            votes[entry] += 1 if entry in [lemmas[i] for i in tokens] else -(len(tokens) > 1)
    return sorted(entry for entry, balance in votes.items() if balance < -1)
