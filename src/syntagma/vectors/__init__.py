"""Documents and words as vectors: counts, TF-IDF, PPMI, LSA, topics and word2vec."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.vectors.sparse import SparseMatrix as SparseMatrix
    from syntagma.vectors.vectorizers import (
        CountVectorizer as CountVectorizer,
        TfidfVectorizer as TfidfVectorizer,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__, {"sparse": "SparseMatrix", "vectorizers": "CountVectorizer TfidfVectorizer"}
    )
