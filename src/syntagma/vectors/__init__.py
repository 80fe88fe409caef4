"""Documents and words as vectors: counts, TF-IDF, PPMI, LSA, topics and word2vec."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.vectors.contexts import (
        Cooccurrences as Cooccurrences,
        cbow_examples as cbow_examples,
        one_hot as one_hot,
        ppmi as ppmi,
        skipgram_pairs as skipgram_pairs,
    )
    from syntagma.vectors.lsa import LSA as LSA
    from syntagma.vectors.sparse import SparseMatrix as SparseMatrix
    from syntagma.vectors.svd import truncated_svd as truncated_svd
    from syntagma.vectors.topics import LDA as LDA
    from syntagma.vectors.vectorizers import (
        CountVectorizer as CountVectorizer,
        TfidfVectorizer as TfidfVectorizer,
    )
    from syntagma.vectors.words import WordVectors as WordVectors, cosine as cosine
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "contexts": "Cooccurrences cbow_examples one_hot ppmi skipgram_pairs",
            "lsa": "LSA",
            "sparse": "SparseMatrix",
            "svd": "truncated_svd",
            "topics": "LDA",
            "vectorizers": "CountVectorizer TfidfVectorizer",
            "words": "WordVectors cosine",
        },
    )
