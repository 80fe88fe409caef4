"""Parsers that learn phrase structure from a treebank, or from raw text."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names

if TYPE_CHECKING:
    from syntagma.parse.treebank.api import (
        ParsedTree as ParsedTree,
        StatisticalParser as StatisticalParser,
    )
    from syntagma.parse.treebank.attachment import PPAttacher as PPAttacher
    from syntagma.parse.treebank.cleaning import clean as clean
    from syntagma.parse.treebank.dop import DOPParser as DOPParser
    from syntagma.parse.treebank.dop1 import DOP1 as DOP1
    from syntagma.parse.treebank.frames import Frames as Frames
    from syntagma.parse.treebank.heads import to_dependencies as to_dependencies
    from syntagma.parse.treebank.lexicalised import LexicalisedParser as LexicalisedParser
    from syntagma.parse.treebank.pcfg import TreebankParser as TreebankParser
    from syntagma.parse.treebank.reestimation import (
        expected_counts as expected_counts,
        inside_outside as inside_outside,
        random_grammar as random_grammar,
    )
    from syntagma.parse.treebank.reranker import Reranker as Reranker
    from syntagma.parse.treebank.selftraining import self_train as self_train
    from syntagma.parse.treebank.surprisals import surprisal as surprisal
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "ParsedTree StatisticalParser",
            "attachment": "PPAttacher",
            "cleaning": "clean",
            "dop": "DOPParser",
            "dop1": "DOP1",
            "frames": "Frames",
            "heads": "to_dependencies",
            "lexicalised": "LexicalisedParser",
            "pcfg": "TreebankParser",
            "reestimation": "expected_counts inside_outside random_grammar",
            "reranker": "Reranker",
            "selftraining": "self_train",
            "surprisals": "surprisal",
        },
    )
