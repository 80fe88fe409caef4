"""Taggers, which give each token a label: by rule, by counts or by learned weights."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.tag import (
        api as api,
        brill as brill,
        brill_trainer as brill_trainer,
        constraints as constraints,
        crf as crf,
        ensemble as ensemble,
        hmm as hmm,
        mapping as mapping,
        maxent as maxent,
        perceptron as perceptron,
        pos as pos,
        sequential as sequential,
        tnt as tnt,
        util as util,
    )
    from syntagma.tag.api import TaggerI as TaggerI, load_tagger as load_tagger
    from syntagma.tag.brill import BrillTagger as BrillTagger
    from syntagma.tag.brill_trainer import BrillTaggerTrainer as BrillTaggerTrainer
    from syntagma.tag.constraints import ConstraintTagger as ConstraintTagger
    from syntagma.tag.crf import CRFTagger as CRFTagger
    from syntagma.tag.ensemble import StackedTagger as StackedTagger, VotingTagger as VotingTagger
    from syntagma.tag.hmm import (
        HiddenMarkovModelTagger as HiddenMarkovModelTagger,
        HiddenMarkovModelTrainer as HiddenMarkovModelTrainer,
    )
    from syntagma.tag.mapping import map_tag as map_tag
    from syntagma.tag.maxent import MaxentTagger as MaxentTagger
    from syntagma.tag.perceptron import PerceptronTagger as PerceptronTagger
    from syntagma.tag.pos import pos_tag as pos_tag, pos_tag_sents as pos_tag_sents
    from syntagma.tag.sequential import (
        AffixTagger as AffixTagger,
        BigramTagger as BigramTagger,
        ClassifierBasedPOSTagger as ClassifierBasedPOSTagger,
        ClassifierBasedTagger as ClassifierBasedTagger,
        ContextTagger as ContextTagger,
        DefaultTagger as DefaultTagger,
        LookupTagger as LookupTagger,
        NgramTagger as NgramTagger,
        RegexpTagger as RegexpTagger,
        SequentialBackoffTagger as SequentialBackoffTagger,
        TrigramTagger as TrigramTagger,
        UnigramTagger as UnigramTagger,
    )
    from syntagma.tag.tnt import TnT as TnT
    from syntagma.tag.util import str2tuple as str2tuple, tuple2str as tuple2str, untag as untag
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "TaggerI load_tagger",
            "brill": "BrillTagger",
            "brill_trainer": "BrillTaggerTrainer",
            "constraints": "ConstraintTagger",
            "crf": "CRFTagger",
            "ensemble": "StackedTagger VotingTagger",
            "hmm": "HiddenMarkovModelTagger HiddenMarkovModelTrainer",
            "mapping": "map_tag",
            "maxent": "MaxentTagger",
            "perceptron": "PerceptronTagger",
            "pos": "pos_tag pos_tag_sents",
            "sequential": "AffixTagger BigramTagger ContextTagger DefaultTagger LookupTagger "
            "ClassifierBasedPOSTagger ClassifierBasedTagger "
            "NgramTagger RegexpTagger SequentialBackoffTagger TrigramTagger UnigramTagger",
            "tnt": "TnT",
            "util": "str2tuple tuple2str untag",
        },
    )
