"""Machine translation: word aligners, three kinds of translator, and BLEU and chrF."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names

if TYPE_CHECKING:
    from syntagma.corpus.aligned import AlignedSent, Alignment
    from syntagma.translate import bleu_score, meteor_score
    from syntagma.translate.aligners import HMMAligner, IBMModel1, IBMModel2
    from syntagma.translate.bleu_score import SmoothingFunction, corpus_bleu, sentence_bleu
    from syntagma.translate.decoder import Weights
    from syntagma.translate.links import (
        align,
        alignment_error_rate,
        grow_diag_final_and,
        symmetrize,
    )
    from syntagma.translate.meteor_score import meteor
    from syntagma.translate.neural import NeuralTranslator
    from syntagma.translate.parallel import read_parallel
    from syntagma.translate.phrases import phrase_extraction
    from syntagma.translate.sacre import bleu, chrf
    from syntagma.translate.transfer import TransferError, TransferTranslator
    from syntagma.translate.translator import Translator

    __all__ = [
        "AlignedSent",
        "Alignment",
        "HMMAligner",
        "IBMModel1",
        "IBMModel2",
        "NeuralTranslator",
        "SmoothingFunction",
        "TransferError",
        "TransferTranslator",
        "Translator",
        "Weights",
        "align",
        "alignment_error_rate",
        "bleu",
        "bleu_score",
        "chrf",
        "corpus_bleu",
        "grow_diag_final_and",
        "meteor",
        "meteor_score",
        "phrase_extraction",
        "read_parallel",
        "sentence_bleu",
        "symmetrize",
    ]
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "aligners": "HMMAligner IBMModel1 IBMModel2",
            "bleu_score": "SmoothingFunction corpus_bleu sentence_bleu",
            "decoder": "Weights",
            "links": "AlignedSent Alignment align alignment_error_rate "
            "grow_diag_final_and symmetrize",
            "meteor_score": "meteor",
            "neural": "NeuralTranslator",
            "parallel": "read_parallel",
            "phrases": "phrase_extraction",
            "sacre": "bleu chrf",
            "transfer": "TransferError TransferTranslator",
            "translator": "Translator",
        },
    )
