"""Sentiment in English, for a whole text, its sentences, and the things that it speaks of."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.sentiment import analyzer as analyzer, results as results, vader as vader
    from syntagma.sentiment.analyzer import (
        Analyzer as Analyzer,
        analyze as analyze,
        aspects as aspects,
        scores as scores,
        steps as steps,
    )
    from syntagma.sentiment.results import Aspect as Aspect, Sentiment as Sentiment
    from syntagma.sentiment.vader import SentimentIntensityAnalyzer as SentimentIntensityAnalyzer
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "analyzer": "Analyzer analyze aspects scores steps",
            "results": "Aspect Sentiment",
            "vader": "SentimentIntensityAnalyzer",
        },
    )
