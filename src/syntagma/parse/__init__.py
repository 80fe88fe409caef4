"""Parsers for written grammars, which share one forest, and parsers that learn from treebanks."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names
from syntagma.parse import earleychart, generate, pchart
from syntagma.parse.api import Parser
from syntagma.parse.ccg import CCGLexicon, CCGParser
from syntagma.parse.chart import (
    BottomUpChartParser,
    BottomUpLeftCornerChartParser,
    ChartParser,
    CKYParser,
    EarleyChartParser,
    LeftCornerChartParser,
    TopDownChartParser,
)
from syntagma.parse.featurechart import FeatureChartParser, FeatureEarleyChartParser
from syntagma.parse.forest import Forest
from syntagma.parse.glr import GLRParser
from syntagma.parse.interface import ParserI
from syntagma.parse.lr import LRParser
from syntagma.parse.lr_table import LRTable
from syntagma.parse.mcfg import MCFG, MCFGParser
from syntagma.parse.projectivedependencyparser import ProjectiveDependencyParser
from syntagma.parse.recursivedescent import RecursiveDescentParser
from syntagma.parse.rtn import RTN, Network, RTNParser
from syntagma.parse.shiftreduce import ShiftReduceParser
from syntagma.parse.tree_adjoining import TAG, TAGParser
from syntagma.parse.util import extract_test_sentences, load_parser, parser_for
from syntagma.parse.viterbi import InsideChartParser, ViterbiParser

if TYPE_CHECKING:
    from syntagma.parse import malt
    from syntagma.parse.dependencygraph import DependencyGraph
    from syntagma.parse.karaka import KarakaGrammar, KarakaParser
    from syntagma.parse.malt import MaltParser
    from syntagma.parse.nonprojectivedependencyparser import NonprojectiveDependencyParser
    from syntagma.parse.oracles import oracle
    from syntagma.parse.transitionparser import TransitionParser
    from syntagma.parse.treebank import (
        DOP1,
        DOPParser,
        Frames,
        LexicalisedParser,
        PPAttacher,
        Reranker,
        TreebankParser,
        expected_counts,
        inside_outside,
        random_grammar,
        self_train,
        surprisal,
        to_dependencies,
    )
else:  # These load documents and models, which no grammar's parser needs.
    __getattr__, __dir__, _ = lazy_names(
        __name__,
        {
            "dependencygraph": "DependencyGraph",
            "karaka": "KarakaGrammar KarakaParser",
            "malt": "MaltParser",
            "nonprojectivedependencyparser": "NonprojectiveDependencyParser",
            "oracles": "oracle",
            "transitionparser": "TransitionParser",
            "treebank": "DOPParser DOP1 expected_counts inside_outside random_grammar self_train "
            "TreebankParser "
            "PPAttacher Frames to_dependencies LexicalisedParser Reranker surprisal",
        },
    )

__all__ = [
    "DOP1",
    "MCFG",
    "RTN",
    "TAG",
    "BottomUpChartParser",
    "BottomUpLeftCornerChartParser",
    "CCGLexicon",
    "CCGParser",
    "CKYParser",
    "ChartParser",
    "DOPParser",
    "DependencyGraph",
    "EarleyChartParser",
    "FeatureChartParser",
    "FeatureEarleyChartParser",
    "Forest",
    "Frames",
    "GLRParser",
    "InsideChartParser",
    "KarakaGrammar",
    "KarakaParser",
    "LRParser",
    "LRTable",
    "LeftCornerChartParser",
    "LexicalisedParser",
    "MCFGParser",
    "MaltParser",
    "Network",
    "NonprojectiveDependencyParser",
    "PPAttacher",
    "Parser",
    "ParserI",
    "ProjectiveDependencyParser",
    "RTNParser",
    "RecursiveDescentParser",
    "Reranker",
    "ShiftReduceParser",
    "TAGParser",
    "TopDownChartParser",
    "TransitionParser",
    "TreebankParser",
    "ViterbiParser",
    "earleychart",
    "expected_counts",
    "extract_test_sentences",
    "generate",
    "inside_outside",
    "load_parser",
    "malt",
    "oracle",
    "parser_for",
    "pchart",
    "random_grammar",
    "self_train",
    "surprisal",
    "to_dependencies",
]
