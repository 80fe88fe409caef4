"""Chunks, entities and words: spans of a sentence, found by rules or by a tagger."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.chunk import api as api, regexp as regexp, util as util
    from syntagma.chunk.api import ChunkParserI as ChunkParserI
    from syntagma.chunk.entities import Entity as Entity, EntityRecognizer as EntityRecognizer
    from syntagma.chunk.named_entity import ne_chunk as ne_chunk, ne_chunk_sents as ne_chunk_sents
    from syntagma.chunk.regexp import (
        RegexpChunkParser as RegexpChunkParser,
        RegexpParser as RegexpParser,
    )
    from syntagma.chunk.scoring import ChunkScore as ChunkScore
    from syntagma.chunk.segmenter import TaggerSegmenter as TaggerSegmenter
    from syntagma.chunk.tagging import TaggerChunker as TaggerChunker
    from syntagma.chunk.util import (
        accuracy as accuracy,
        conllstr2tree as conllstr2tree,
        conlltags2tree as conlltags2tree,
        tagstr2tree as tagstr2tree,
        tree2conllstr as tree2conllstr,
        tree2conlltags as tree2conlltags,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "ChunkParserI",
            "entities": "Entity EntityRecognizer",
            "named_entity": "ne_chunk ne_chunk_sents",
            "regexp": "RegexpChunkParser RegexpParser",
            "scoring": "ChunkScore",
            "segmenter": "TaggerSegmenter",
            "tagging": "TaggerChunker",
            "util": "accuracy conllstr2tree conlltags2tree tagstr2tree "
            "tree2conllstr tree2conlltags",
        },
    )
