"""Readers for folders of text, and NLTK's corpora, each of which is looked for when first used."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.corpus import reader as reader
    from syntagma.corpus.annotated import read_chunked as read_chunked, read_tagged as read_tagged
    from syntagma.corpus.bracketed import read_bracketed as read_bracketed, read_trees as read_trees
    from syntagma.corpus.labelled import read_labelled as read_labelled
    from syntagma.corpus.lexical import (
        wordnet as wordnet,
        wordnet31 as wordnet31,
        wordnet2021 as wordnet2021,
        wordnet_ic as wordnet_ic,
    )
    from syntagma.corpus.named import (
        abc as abc,
        brown as brown,
        cmudict as cmudict,
        comtrans as comtrans,
        conll2000 as conll2000,
        conll2002 as conll2002,
        conll2007 as conll2007,
        dependency_treebank as dependency_treebank,
        genesis as genesis,
        gutenberg as gutenberg,
        ieer as ieer,
        inaugural as inaugural,
        indian as indian,
        mac_morpho as mac_morpho,
        movie_reviews as movie_reviews,
        names as names,
        nps_chat as nps_chat,
        opinion_lexicon as opinion_lexicon,
        ppattach as ppattach,
        propbank as propbank,
        reuters as reuters,
        rte as rte,
        semcor as semcor,
        senseval as senseval,
        sentence_polarity as sentence_polarity,
        sentiwordnet as sentiwordnet,
        shakespeare as shakespeare,
        sinica_treebank as sinica_treebank,
        state_union as state_union,
        stopwords as stopwords,
        subjectivity as subjectivity,
        swadesh as swadesh,
        switchboard as switchboard,
        toolbox as toolbox,
        treebank as treebank,
        treebank_chunk as treebank_chunk,
        treebank_raw as treebank_raw,
        twitter_samples as twitter_samples,
        udhr as udhr,
        verbnet as verbnet,
        webtext as webtext,
        words as words,
    )
    from syntagma.corpus.propbank_spans import read_roles as read_roles
    from syntagma.corpus.reader import (
        AlignedCorpusReader as AlignedCorpusReader,
        BracketParseCorpusReader as BracketParseCorpusReader,
        CategorizedPlaintextCorpusReader as CategorizedPlaintextCorpusReader,
        CategorizedTaggedCorpusReader as CategorizedTaggedCorpusReader,
        ChunkedCorpusReader as ChunkedCorpusReader,
        ConllCorpusReader as ConllCorpusReader,
        CorpusReader as CorpusReader,
        DependencyCorpusReader as DependencyCorpusReader,
        PlaintextCorpusReader as PlaintextCorpusReader,
        TaggedCorpusReader as TaggedCorpusReader,
        ToolboxCorpusReader as ToolboxCorpusReader,
        WordListCorpusReader as WordListCorpusReader,
        WordNetCorpusReader as WordNetCorpusReader,
        XMLCorpusReader as XMLCorpusReader,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "annotated": "read_chunked read_tagged",
            "bracketed": "read_bracketed read_trees",
            "propbank_spans": "read_roles",
            "labelled": "read_labelled",
            "lexical": "wordnet wordnet31 wordnet2021 wordnet_ic",
            "named": """
                abc brown cmudict comtrans conll2000 conll2002 genesis gutenberg ieer inaugural
                indian movie_reviews names nps_chat opinion_lexicon ppattach propbank reuters rte
                semcor senseval sentence_polarity sentiwordnet shakespeare state_union stopwords
                subjectivity swadesh toolbox treebank treebank_chunk treebank_raw twitter_samples
                udhr verbnet webtext words dependency_treebank conll2007 mac_morpho
                sinica_treebank switchboard
            """,
            "reader": """
                AlignedCorpusReader BracketParseCorpusReader CategorizedPlaintextCorpusReader
                CategorizedTaggedCorpusReader ChunkedCorpusReader ConllCorpusReader CorpusReader
                PlaintextCorpusReader TaggedCorpusReader ToolboxCorpusReader WordListCorpusReader
                DependencyCorpusReader XMLCorpusReader WordNetCorpusReader
            """,
        },
    )
