"""Classifiers of feature dictionaries and of raw text, language identification and clustering."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.classify import (
        api as api,
        clustering as clustering,
        decisiontree as decisiontree,
        language as language,
        maxent as maxent,
        naivebayes as naivebayes,
        scikitlearn as scikitlearn,
        text as text,
        util as util,
    )
    from syntagma.classify.api import ClassifierI as ClassifierI
    from syntagma.classify.clustering import (
        Clustering as Clustering,
        cluster_documents as cluster_documents,
    )
    from syntagma.classify.decisiontree import DecisionTreeClassifier as DecisionTreeClassifier
    from syntagma.classify.language import (
        LanguageIdentifier as LanguageIdentifier,
        identify_language as identify_language,
    )
    from syntagma.classify.maxent import (
        ConditionalExponentialClassifier as ConditionalExponentialClassifier,
        MaxentClassifier as MaxentClassifier,
    )
    from syntagma.classify.naivebayes import NaiveBayesClassifier as NaiveBayesClassifier
    from syntagma.classify.scikitlearn import SklearnClassifier as SklearnClassifier
    from syntagma.classify.text import TextClassifier as TextClassifier
    from syntagma.classify.util import (
        accuracy as accuracy,
        apply_features as apply_features,
        log_likelihood as log_likelihood,
    )
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "api": "ClassifierI",
            "clustering": "Clustering cluster_documents",
            "decisiontree": "DecisionTreeClassifier",
            "language": "LanguageIdentifier identify_language",
            "maxent": "ConditionalExponentialClassifier MaxentClassifier",
            "naivebayes": "NaiveBayesClassifier",
            "scikitlearn": "SklearnClassifier",
            "text": "TextClassifier",
            "util": "accuracy apply_features log_likelihood",
        },
    )
