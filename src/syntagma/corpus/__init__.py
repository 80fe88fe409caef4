"""Readers for folders of text, and NLTK's corpora, each of which is looked for when first used."""

from syntagma.corpus import reader as reader
from syntagma.corpus.named import *  # noqa: F403
from syntagma.corpus.reader import *  # noqa: F403
