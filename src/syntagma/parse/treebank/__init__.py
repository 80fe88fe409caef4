"""Parsers that learn phrase structure from a treebank, or from raw text."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names

if TYPE_CHECKING:
    from syntagma.parse.treebank.api import ParsedTree as ParsedTree
    from syntagma.parse.treebank.api import StatisticalParser as StatisticalParser
    from syntagma.parse.treebank.cleaning import clean as clean
    from syntagma.parse.treebank.pcfg import TreebankParser as TreebankParser
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "ParsedTree StatisticalParser",
            "cleaning": "clean",
            "pcfg": "TreebankParser",
        },
    )
