"""Words and sentences, as slices of the text, by one compiled scanner."""

from syntagma.tokenize.api import Tokenizer
from syntagma.tokenize.casual import TweetTokenizer, casual_tokenize
from syntagma.tokenize.mwe import MWETokenizer
from syntagma.tokenize.punkt import PunktSentenceTokenizer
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
from syntagma.tokenize.treebank import TreebankWordDetokenizer

__all__ = [
    "MWETokenizer",
    "PunktSentenceTokenizer",
    "RegexpTokenizer",
    "SentenceTokenizer",
    "Tokenizer",
    "TreebankWordDetokenizer",
    "TreebankWordTokenizer",
    "TweetTokenizer",
    "WhitespaceTokenizer",
    "WordPunctTokenizer",
    "casual_tokenize",
    "regexp_tokenize",
    "sent_tokenize",
    "word_tokenize",
    "wordpunct_tokenize",
]
