"""Stemmers, which cut a word down by rule, and the lemmatizer, which finds its headword."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.stem import (
        api as api,
        indonesian as indonesian,
        lancaster as lancaster,
        porter as porter,
        regexp as regexp,
        snowball as snowball,
        wordnet as wordnet,
    )
    from syntagma.stem.api import StemmerI as StemmerI
    from syntagma.stem.indonesian import IndonesianStemmer as IndonesianStemmer
    from syntagma.stem.lancaster import LancasterStemmer as LancasterStemmer
    from syntagma.stem.porter import PorterStemmer as PorterStemmer
    from syntagma.stem.regexp import RegexpStemmer as RegexpStemmer
    from syntagma.stem.snowball import SnowballStemmer as SnowballStemmer
    from syntagma.stem.wordnet import WordNetLemmatizer as WordNetLemmatizer
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "StemmerI",
            "indonesian": "IndonesianStemmer",
            "lancaster": "LancasterStemmer",
            "porter": "PorterStemmer",
            "regexp": "RegexpStemmer",
            "snowball": "SnowballStemmer",
            "wordnet": "WordNetLemmatizer",
        },
    )
