"""Words and sentences, as slices of the text, by one compiled scanner."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names
from syntagma.tokenize import util
from syntagma.tokenize.api import Tokenizer
from syntagma.tokenize.casual import TweetTokenizer, casual_tokenize
from syntagma.tokenize.mwe import MWETokenizer
from syntagma.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
from syntagma.tokenize.regexp import RegexpTokenizer, regexp_tokenize
from syntagma.tokenize.scanning import (
    SentenceTokenizer,
    TreebankWordTokenizer,
    WhitespaceTokenizer,
    WordPunctTokenizer,
    sent_tokenize,
    word_tokenize,
    wordpunct_tokenize,
)
from syntagma.tokenize.simple import (
    BlanklineTokenizer,
    LineTokenizer,
    SpaceTokenizer,
    TabTokenizer,
    blankline_tokenize,
    line_tokenize,
)
from syntagma.tokenize.treebank import TreebankWordDetokenizer

if TYPE_CHECKING:
    from syntagma.tokenize.dictionary import MaxMatchTokenizer, UnigramTokenizer
else:  # These load NumPy.
    __getattr__, __dir__, _ = lazy_names(
        __name__, {"dictionary": "MaxMatchTokenizer UnigramTokenizer"}
    )

__all__ = [
    "BlanklineTokenizer",
    "LineTokenizer",
    "MWETokenizer",
    "MaxMatchTokenizer",
    "PunktParameters",
    "PunktSentenceTokenizer",
    "RegexpTokenizer",
    "SentenceTokenizer",
    "SpaceTokenizer",
    "TabTokenizer",
    "Tokenizer",
    "TreebankWordDetokenizer",
    "TreebankWordTokenizer",
    "TweetTokenizer",
    "UnigramTokenizer",
    "WhitespaceTokenizer",
    "WordPunctTokenizer",
    "blankline_tokenize",
    "casual_tokenize",
    "line_tokenize",
    "regexp_tokenize",
    "sent_tokenize",
    "util",
    "word_tokenize",
    "wordpunct_tokenize",
]
