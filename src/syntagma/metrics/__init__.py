"""Scores for predictions, distances, agreement, and the association of words."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.metrics.agreement import fleiss_kappa as fleiss_kappa, kappa as kappa
    from syntagma.metrics.annotation import AnnotationTask as AnnotationTask
    from syntagma.metrics.answers import answer_f1 as answer_f1, answer_scores as answer_scores
    from syntagma.metrics.association import (
        BigramAssocMeasures as BigramAssocMeasures,
        ContingencyMeasures as ContingencyMeasures,
        QuadgramAssocMeasures as QuadgramAssocMeasures,
        TrigramAssocMeasures as TrigramAssocMeasures,
    )
    from syntagma.metrics.confusionmatrix import ConfusionMatrix as ConfusionMatrix
    from syntagma.metrics.coreference import coreference_scores as coreference_scores
    from syntagma.metrics.distance import (
        binary_distance as binary_distance,
        edit_alignment as edit_alignment,
        edit_distance as edit_distance,
        edit_distance_align as edit_distance_align,
        interval_distance as interval_distance,
        jaccard_distance as jaccard_distance,
        jaro_similarity as jaro_similarity,
        jaro_winkler_similarity as jaro_winkler_similarity,
        masi_distance as masi_distance,
    )
    from syntagma.metrics.overlap import corpus_rouge as corpus_rouge, rouge as rouge
    from syntagma.metrics.parses import attachment_scores as attachment_scores, parseval as parseval
    from syntagma.metrics.ranking import (
        average_precision as average_precision,
        mean_average_precision as mean_average_precision,
        mean_reciprocal_rank as mean_reciprocal_rank,
        ndcg as ndcg,
        ranking_scores as ranking_scores,
        reciprocal_rank as reciprocal_rank,
    )
    from syntagma.metrics.resampling import (
        bootstrap as bootstrap,
        cross_validate as cross_validate,
        split_folds as split_folds,
    )
    from syntagma.metrics.scores import (
        Score as Score,
        Scores as Scores,
        accuracy as accuracy,
        f_measure as f_measure,
        precision as precision,
        recall as recall,
    )
    from syntagma.metrics.segmentation import pk as pk, windowdiff as windowdiff
    from syntagma.metrics.spans import span_scores as span_scores
    from syntagma.metrics.spearman import (
        ranks_from_scores as ranks_from_scores,
        ranks_from_sequence as ranks_from_sequence,
        spearman_correlation as spearman_correlation,
    )
    from syntagma.metrics.transcripts import (
        word_error_rate as word_error_rate,
        word_errors as word_errors,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "agreement": "fleiss_kappa kappa",
            "annotation": "AnnotationTask",
            "answers": "answer_f1 answer_scores",
            "association": "BigramAssocMeasures ContingencyMeasures QuadgramAssocMeasures "
            "TrigramAssocMeasures",
            "confusionmatrix": "ConfusionMatrix",
            "coreference": "coreference_scores",
            "distance": """
                binary_distance edit_alignment edit_distance edit_distance_align interval_distance
                jaccard_distance jaro_similarity jaro_winkler_similarity masi_distance
            """,
            "overlap": "corpus_rouge rouge",
            "parses": "attachment_scores parseval",
            "ranking": "average_precision mean_average_precision mean_reciprocal_rank ndcg "
            "ranking_scores reciprocal_rank",
            "resampling": "bootstrap cross_validate split_folds",
            "scores": "Score Scores accuracy f_measure precision recall",
            "segmentation": "pk windowdiff",
            "spans": "span_scores",
            "spearman": "ranks_from_scores ranks_from_sequence spearman_correlation",
            "transcripts": "word_error_rate word_errors",
        },
    )
