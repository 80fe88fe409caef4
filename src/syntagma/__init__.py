"""Natural language processing, from tokens to trees: fast, offline, and with NLTK's names.

>>> import syntagma as sg
>>> doc = sg.analyze("She builds cars.")
>>> [(token.text, token.upos, token.deprel) for token in doc[:2]]
[('She', 'PRON', 'nsubj'), ('builds', 'VERB', 'root')]

Each topic is a package, such as `syntagma.parse`, and its common names are here too. Nothing is
loaded until it is used. `syntagma --help` lists the commands, and `syntagma serve` starts a
workbench for the browser.
"""

from syntagma.core.lazy import lazy_names

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:  # Editors and type checkers see each name. A test keeps both lists alike.
    from syntagma import (
        batch as batch,
        book as book,
        chat as chat,
        chunk as chunk,
        classify as classify,
        collocations as collocations,
        corpus as corpus,
        data as data,
        decode as decode,
        distance as distance,
        doc as doc,
        extract as extract,
        featstruct as featstruct,
        fst as fst,
        grammar as grammar,
        inference as inference,
        lm as lm,
        logic as logic,
        metrics as metrics,
        morphology as morphology,
        mwe as mwe,
        nlg as nlg,
        parse as parse,
        patterns as patterns,
        pipeline as pipeline,
        pretrained as pretrained,
        probability as probability,
        qa as qa,
        query as query,
        search as search,
        sem as sem,
        sentiment as sentiment,
        speech as speech,
        spell as spell,
        stem as stem,
        summarize as summarize,
        tag as tag,
        tagsets as tagsets,
        tbl as tbl,
        text as text,
        tokenize as tokenize,
        translate as translate,
        tree as tree,
        understand as understand,
        util as util,
        vectors as vectors,
        wordnet as wordnet,
        wsd as wsd,
    )
    from syntagma.chat import Chat as Chat
    from syntagma.chunk import (
        ChunkParserI as ChunkParserI,
        ChunkScore as ChunkScore,
        RegexpChunkParser as RegexpChunkParser,
        RegexpParser as RegexpParser,
        conllstr2tree as conllstr2tree,
        conlltags2tree as conlltags2tree,
        ne_chunk as ne_chunk,
        ne_chunk_sents as ne_chunk_sents,
        tagstr2tree as tagstr2tree,
        tree2conllstr as tree2conllstr,
        tree2conlltags as tree2conlltags,
    )
    from syntagma.classify import (
        ClassifierI as ClassifierI,
        ConditionalExponentialClassifier as ConditionalExponentialClassifier,
        DecisionTreeClassifier as DecisionTreeClassifier,
        MaxentClassifier as MaxentClassifier,
        NaiveBayesClassifier as NaiveBayesClassifier,
        SklearnClassifier as SklearnClassifier,
        TextClassifier as TextClassifier,
        apply_features as apply_features,
        identify_language as identify_language,
    )
    from syntagma.collocations import (
        BigramAssocMeasures as BigramAssocMeasures,
        BigramCollocationFinder as BigramCollocationFinder,
        QuadgramAssocMeasures as QuadgramAssocMeasures,
        QuadgramCollocationFinder as QuadgramCollocationFinder,
        TrigramAssocMeasures as TrigramAssocMeasures,
        TrigramCollocationFinder as TrigramCollocationFinder,
    )
    from syntagma.core.documents import read_documents as read_documents
    from syntagma.core.errors import (
        LanguageWarning as LanguageWarning,
        SyntagmaError as SyntagmaError,
    )
    from syntagma.data import download as download
    from syntagma.distance import ncd as ncd, nwd as nwd
    from syntagma.doc import (
        Doc as Doc,
        Sentence as Sentence,
        Span as Span,
        Token as Token,
        read_conllu as read_conllu,
    )
    from syntagma.featstruct import FeatStruct as FeatStruct, subsumes as subsumes, unify as unify
    from syntagma.fst import FST as FST, TwoLevelRules as TwoLevelRules
    from syntagma.grammar import (
        CFG as CFG,
        PCFG as PCFG,
        DependencyGrammar as DependencyGrammar,
        FeatureGrammar as FeatureGrammar,
        Nonterminal as Nonterminal,
        ProbabilisticProduction as ProbabilisticProduction,
        Production as Production,
        induce_pcfg as induce_pcfg,
        nonterminals as nonterminals,
    )
    from syntagma.inference import (
        DiscourseTester as DiscourseTester,
        ResolutionProver as ResolutionProver,
        TableauProver as TableauProver,
        prove as prove,
    )
    from syntagma.lm import LanguageModel as LanguageModel
    from syntagma.logic import Expression as Expression, Variable as Variable
    from syntagma.metrics import (
        AnnotationTask as AnnotationTask,
        ConfusionMatrix as ConfusionMatrix,
        accuracy as accuracy,
        binary_distance as binary_distance,
        edit_distance as edit_distance,
        edit_distance_align as edit_distance_align,
        f_measure as f_measure,
        interval_distance as interval_distance,
        jaccard_distance as jaccard_distance,
        masi_distance as masi_distance,
        pk as pk,
        precision as precision,
        ranks_from_scores as ranks_from_scores,
        ranks_from_sequence as ranks_from_sequence,
        recall as recall,
        rouge as rouge,
        spearman_correlation as spearman_correlation,
        windowdiff as windowdiff,
        word_error_rate as word_error_rate,
    )
    from syntagma.nlg import realise as realise
    from syntagma.parse import (
        BottomUpChartParser as BottomUpChartParser,
        BottomUpLeftCornerChartParser as BottomUpLeftCornerChartParser,
        ChartParser as ChartParser,
        CKYParser as CKYParser,
        DependencyGraph as DependencyGraph,
        DOPParser as DOPParser,
        EarleyChartParser as EarleyChartParser,
        FeatureChartParser as FeatureChartParser,
        FeatureEarleyChartParser as FeatureEarleyChartParser,
        GLRParser as GLRParser,
        InsideChartParser as InsideChartParser,
        KarakaParser as KarakaParser,
        LeftCornerChartParser as LeftCornerChartParser,
        LexicalisedParser as LexicalisedParser,
        LRParser as LRParser,
        MaltParser as MaltParser,
        NonprojectiveDependencyParser as NonprojectiveDependencyParser,
        ProjectiveDependencyParser as ProjectiveDependencyParser,
        RecursiveDescentParser as RecursiveDescentParser,
        ShiftReduceParser as ShiftReduceParser,
        TopDownChartParser as TopDownChartParser,
        TransitionParser as TransitionParser,
        TreebankParser as TreebankParser,
        ViterbiParser as ViterbiParser,
        load_parser as load_parser,
    )
    from syntagma.pipeline import Pipeline as Pipeline, analyze as analyze
    from syntagma.probability import (
        ConditionalFreqDist as ConditionalFreqDist,
        ConditionalProbDist as ConditionalProbDist,
        DictionaryConditionalProbDist as DictionaryConditionalProbDist,
        DictionaryProbDist as DictionaryProbDist,
        ELEProbDist as ELEProbDist,
        FreqDist as FreqDist,
        KneserNeyProbDist as KneserNeyProbDist,
        LaplaceProbDist as LaplaceProbDist,
        LidstoneProbDist as LidstoneProbDist,
        MLEProbDist as MLEProbDist,
        SimpleGoodTuringProbDist as SimpleGoodTuringProbDist,
        UniformProbDist as UniformProbDist,
        WittenBellProbDist as WittenBellProbDist,
        entropy as entropy,
    )
    from syntagma.query import CorpusIndex as CorpusIndex
    from syntagma.search import SearchIndex as SearchIndex
    from syntagma.sem import (
        DRS as DRS,
        ApplicationExpression as ApplicationExpression,
        Assignment as Assignment,
        Database as Database,
        DrtExpression as DrtExpression,
        LogicalExpressionException as LogicalExpressionException,
        Model as Model,
        Undefined as Undefined,
        Valuation as Valuation,
        arity as arity,
        binding_ops as binding_ops,
        boolean_ops as boolean_ops,
        clause as clause,
        equality_preds as equality_preds,
        evaluate_sents as evaluate_sents,
        extract_rels as extract_rels,
        interpret_sents as interpret_sents,
        is_rel as is_rel,
        parse_sents as parse_sents,
        read_logic as read_logic,
        read_valuation as read_valuation,
        root_semrep as root_semrep,
        rtuple as rtuple,
        set2rel as set2rel,
        skolemize as skolemize,
    )
    from syntagma.sentiment import SentimentIntensityAnalyzer as SentimentIntensityAnalyzer
    from syntagma.spell import Speller as Speller
    from syntagma.stem import (
        IndonesianStemmer as IndonesianStemmer,
        LancasterStemmer as LancasterStemmer,
        PorterStemmer as PorterStemmer,
        RegexpStemmer as RegexpStemmer,
        SnowballStemmer as SnowballStemmer,
        StemmerI as StemmerI,
        WordNetLemmatizer as WordNetLemmatizer,
    )
    from syntagma.tag import (
        AffixTagger as AffixTagger,
        BigramTagger as BigramTagger,
        BrillTagger as BrillTagger,
        BrillTaggerTrainer as BrillTaggerTrainer,
        ClassifierBasedPOSTagger as ClassifierBasedPOSTagger,
        ClassifierBasedTagger as ClassifierBasedTagger,
        ContextTagger as ContextTagger,
        CRFTagger as CRFTagger,
        DefaultTagger as DefaultTagger,
        HiddenMarkovModelTagger as HiddenMarkovModelTagger,
        HiddenMarkovModelTrainer as HiddenMarkovModelTrainer,
        MaxentTagger as MaxentTagger,
        NgramTagger as NgramTagger,
        PerceptronTagger as PerceptronTagger,
        RegexpTagger as RegexpTagger,
        SequentialBackoffTagger as SequentialBackoffTagger,
        TaggerI as TaggerI,
        TnT as TnT,
        TrigramTagger as TrigramTagger,
        UnigramTagger as UnigramTagger,
        pos_tag as pos_tag,
        pos_tag_sents as pos_tag_sents,
        tuple2str as tuple2str,
        untag as untag,
    )
    from syntagma.tagsets import map_tag as map_tag, str2tuple as str2tuple
    from syntagma.text import Text as Text, TextCollection as TextCollection
    from syntagma.tokenize import (
        BlanklineTokenizer as BlanklineTokenizer,
        LineTokenizer as LineTokenizer,
        MaxMatchTokenizer as MaxMatchTokenizer,
        MWETokenizer as MWETokenizer,
        PunktSentenceTokenizer as PunktSentenceTokenizer,
        RegexpTokenizer as RegexpTokenizer,
        SpaceTokenizer as SpaceTokenizer,
        TabTokenizer as TabTokenizer,
        TreebankWordDetokenizer as TreebankWordDetokenizer,
        TreebankWordTokenizer as TreebankWordTokenizer,
        TweetTokenizer as TweetTokenizer,
        UnigramTokenizer as UnigramTokenizer,
        WhitespaceTokenizer as WhitespaceTokenizer,
        WordPunctTokenizer as WordPunctTokenizer,
        blankline_tokenize as blankline_tokenize,
        casual_tokenize as casual_tokenize,
        line_tokenize as line_tokenize,
        regexp_tokenize as regexp_tokenize,
        sent_tokenize as sent_tokenize,
        word_tokenize as word_tokenize,
        wordpunct_tokenize as wordpunct_tokenize,
    )
    from syntagma.translate import (
        AlignedSent as AlignedSent,
        Alignment as Alignment,
        IBMModel1 as IBMModel1,
        IBMModel2 as IBMModel2,
        Translator as Translator,
    )
    from syntagma.tree import (
        ImmutableTree as ImmutableTree,
        MultiParentedTree as MultiParentedTree,
        ParentedTree as ParentedTree,
        ProbabilisticTree as ProbabilisticTree,
        Tree as Tree,
        TreePrettyPrinter as TreePrettyPrinter,
        chomsky_normal_form as chomsky_normal_form,
        collapse_unary as collapse_unary,
        un_chomsky_normal_form as un_chomsky_normal_form,
    )
    from syntagma.understand import Story as Story, entails as entails
    from syntagma.util import (
        Index as Index,
        bigrams as bigrams,
        everygrams as everygrams,
        flatten as flatten,
        ngrams as ngrams,
        pad_sequence as pad_sequence,
        skipgrams as skipgrams,
        trigrams as trigrams,
        unique_list as unique_list,
    )
    from syntagma.vectors import (
        LDA as LDA,
        LSA as LSA,
        CountVectorizer as CountVectorizer,
        TfidfVectorizer as TfidfVectorizer,
        WordVectors as WordVectors,
    )
    from syntagma.wsd import disambiguate as disambiguate, lesk as lesk
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "batch": "",
            "book": "",
            "chat": "Chat",
            "chunk": """
                ChunkParserI ChunkScore RegexpChunkParser RegexpParser conllstr2tree conlltags2tree
                ne_chunk ne_chunk_sents tagstr2tree tree2conllstr tree2conlltags
            """,
            "classify": """
                ClassifierI ConditionalExponentialClassifier DecisionTreeClassifier
                MaxentClassifier NaiveBayesClassifier SklearnClassifier TextClassifier
                apply_features identify_language
            """,
            "collocations": """
                BigramAssocMeasures BigramCollocationFinder TrigramAssocMeasures
                TrigramCollocationFinder QuadgramAssocMeasures QuadgramCollocationFinder
            """,
            "core.documents": "read_documents",
            "core.errors": "LanguageWarning SyntagmaError",
            "corpus": "",
            "data": "download",
            "decode": "",
            "distance": "ncd nwd",
            "doc": "Doc Sentence Span Token read_conllu",
            "extract": "",
            "featstruct": "FeatStruct subsumes unify",
            "fst": "FST TwoLevelRules",
            "grammar": """
                CFG PCFG DependencyGrammar FeatureGrammar Nonterminal ProbabilisticProduction
                Production induce_pcfg nonterminals
            """,
            "inference": "DiscourseTester ResolutionProver TableauProver prove",
            "lm": "LanguageModel",
            "logic": "Expression Variable",
            "metrics": """
                AnnotationTask ConfusionMatrix accuracy binary_distance edit_distance
                edit_distance_align f_measure interval_distance jaccard_distance masi_distance pk
                precision ranks_from_scores ranks_from_sequence recall rouge spearman_correlation
                windowdiff word_error_rate
            """,
            "morphology": "",
            "mwe": "",
            "nlg": "realise",
            "parse": """
                BottomUpChartParser BottomUpLeftCornerChartParser CKYParser ChartParser DOPParser
                DependencyGraph EarleyChartParser FeatureChartParser FeatureEarleyChartParser
                GLRParser InsideChartParser KarakaParser LRParser LeftCornerChartParser
                LexicalisedParser MaltParser ProjectiveDependencyParser RecursiveDescentParser
                ShiftReduceParser TopDownChartParser TransitionParser TreebankParser ViterbiParser
                NonprojectiveDependencyParser load_parser
            """,
            "patterns": "",
            "pipeline": "Pipeline analyze",
            "pretrained": "",
            "probability": """
                ConditionalFreqDist ConditionalProbDist DictionaryConditionalProbDist
                DictionaryProbDist ELEProbDist FreqDist LaplaceProbDist LidstoneProbDist MLEProbDist
                SimpleGoodTuringProbDist UniformProbDist WittenBellProbDist entropy
                KneserNeyProbDist
            """,
            "qa": "",
            "query": "CorpusIndex",
            "search": "SearchIndex",
            "sem": """
                ApplicationExpression Assignment DRS Database DrtExpression
                LogicalExpressionException Model Undefined Valuation arity binding_ops boolean_ops
                clause equality_preds evaluate_sents extract_rels interpret_sents is_rel parse_sents
                read_logic read_valuation root_semrep rtuple set2rel skolemize
            """,
            "sentiment": "SentimentIntensityAnalyzer",
            "speech": "",
            "spell": "Speller",
            "stem": """
                IndonesianStemmer LancasterStemmer PorterStemmer RegexpStemmer SnowballStemmer
                StemmerI WordNetLemmatizer
            """,
            "summarize": "",
            "tag": """
                AffixTagger BigramTagger BrillTagger BrillTaggerTrainer CRFTagger
                ClassifierBasedPOSTagger ClassifierBasedTagger ContextTagger DefaultTagger
                HiddenMarkovModelTagger HiddenMarkovModelTrainer MaxentTagger NgramTagger
                PerceptronTagger RegexpTagger SequentialBackoffTagger TaggerI TnT TrigramTagger
                UnigramTagger pos_tag pos_tag_sents tuple2str untag
            """,
            "tagsets": "map_tag str2tuple",
            "tbl": "",
            "text": "Text TextCollection",
            "tokenize": """
                BlanklineTokenizer LineTokenizer MWETokenizer MaxMatchTokenizer
                PunktSentenceTokenizer RegexpTokenizer SpaceTokenizer TabTokenizer
                TreebankWordDetokenizer TreebankWordTokenizer TweetTokenizer UnigramTokenizer
                WhitespaceTokenizer WordPunctTokenizer blankline_tokenize casual_tokenize
                line_tokenize regexp_tokenize sent_tokenize word_tokenize wordpunct_tokenize
            """,
            "translate": "AlignedSent Alignment IBMModel1 IBMModel2 Translator",
            "tree": """
                ImmutableTree ParentedTree ProbabilisticTree Tree chomsky_normal_form collapse_unary
                MultiParentedTree TreePrettyPrinter un_chomsky_normal_form
            """,
            "understand": "Story entails",
            "util": """
                Index bigrams everygrams flatten ngrams pad_sequence skipgrams trigrams unique_list
            """,
            "vectors": "CountVectorizer LDA LSA TfidfVectorizer WordVectors",
            "wordnet": "",
            "wsd": "disambiguate lesk",
        },
    )
