"""An index of a corpus, and queries on it by word, lemma, tag or syntax."""

from syntagma.query.hits import Hits
from syntagma.query.index import CorpusIndex

__all__ = ["CorpusIndex", "Hits"]
