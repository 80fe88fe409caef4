"""Taggers that ask a classifier about each token's features."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from syntagma.core.errors import ArgumentError
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.backoff import SequentialBackoffTagger
from syntagma.tag.util import TaggedSentences, check_tagged

Features = dict[str, Any]


class ClassifierBasedTagger(SequentialBackoffTagger):
    """Classifies `feature_detector(tokens, index, history)`, by naive Bayes unless told otherwise.

    Where the best tag's probability is under `cutoff_prob`, it backs off.

    >>> last = lambda tokens, index, history: {"last": tokens[index][-1]}
    >>> ClassifierBasedTagger(last, [[("cats", "NNS"), ("purred", "VBD")]]).tag(["dogs"])
    [('dogs', 'NNS')]
    """

    def __init__(
        self,
        feature_detector: Callable[..., Features] | None = None,
        train: TaggedSentences | None = None,
        classifier_builder: Callable[..., Any] | None = None,
        classifier: Any = None,
        backoff: TaggerI | None = None,
        cutoff_prob: float | None = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(backoff)
        if (train is None) == (classifier is None):
            fix = "Pass tagged sentences as train=, or a trained classifier as classifier="
            raise ArgumentError("this tagger needs either training data or a classifier", fix=fix)
        self._detector, self._classifier, self._cutoff = feature_detector, classifier, cutoff_prob
        if train is not None:
            from syntagma.classify import NaiveBayesClassifier

            examples = []
            for sentence in check_tagged(train):
                tokens, tags = map(list, zip(*sentence, strict=True)) if sentence else ([], [])
                examples += [
                    (self.feature_detector(tokens, i, tags[:i]), tag) for i, tag in enumerate(tags)
                ]
            self._classifier = (classifier_builder or NaiveBayesClassifier.train)(examples)
            if verbose:
                print(f"[Trained {self!r}]")

    def feature_detector(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        if self._detector is None:
            fix = "Pass feature_detector=, or use ClassifierBasedPOSTagger"
            raise ArgumentError("this tagger has no features", fix=fix)
        return self._detector(tokens, index, history)

    def classifier(self) -> Any:
        return self._classifier

    def choose_tag(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        features = self.feature_detector(tokens, index, history)
        if self._cutoff is None:
            return self._classifier.classify(features)
        chances = self._classifier.prob_classify(features)
        return chances.max() if chances.prob(chances.max()) >= self._cutoff else None


class ClassifierBasedPOSTagger(ClassifierBasedTagger):
    """Its features are a word, its endings and shape, and the two words and tags before it."""

    def feature_detector(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        word = tokens[index]
        lower = word.lower()
        words = [tokens[index - k].lower() if index >= k else None for k in (1, 2)]
        tags = [history[index - k] if index >= k else None for k in (1, 2)]
        return {
            "word": word,
            "lower": lower,
            "shape": (word.istitle(), word.isupper(), word.isalpha(), word[:1].isdigit()),
            **{f"suffix{n}": lower[-n:] for n in (1, 2, 3)},
            "prevword": words[0],
            "prevprevword": words[1],
            "prevtag": tags[0],
            "prevprevtag": tags[1],
            "prevtag+word": (tags[0], lower),
        }

    def _stored(self, shelf: Shelf) -> Any:
        name = type(self._classifier).__name__
        if _saveable().get(name) is not type(self._classifier):
            return super()._stored(shelf)
        data, arrays = self._classifier._contents()
        return {
            "classifier": [name, data, {key: shelf.put(array) for key, array in arrays.items()}],
            "cutoff": self._cutoff,
            "backoff": self._backoff and stored(self._backoff, shelf),
        }

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        name, contents, places = data["classifier"]
        arrays = {key: shelf[place] for key, place in places.items()}
        return cls(
            classifier=_saveable()[name]._of_contents(contents, arrays),
            backoff=data["backoff"] and restored(data["backoff"], shelf),
            cutoff_prob=data["cutoff"],
        )


def _saveable() -> dict[str, Any]:
    from syntagma.classify import MaxentClassifier, NaiveBayesClassifier

    return {kind.__name__: kind for kind in (MaxentClassifier, NaiveBayesClassifier)}
