"""The lemmatizer. It keeps NLTK's name, but runs on the shipped lexicon and needs no download."""

from syntagma.core.checks import check_text
from syntagma.morphology._kernels.recall import Recalling
from syntagma.morphology.lemmatization import lemma_of, read_pos
from syntagma.morphology.lexicon import english, listed_lemmas


class WordNetLemmatizer(Recalling):
    """Finds the dictionary forms of English words, and guesses those of new words.

    Names, numbers and words in other scripts stay as they are.

    >>> lemmatize = WordNetLemmatizer().lemmatize
    >>> [lemmatize(word) for word in ["Dogs", "corpora", "was", "boss", "Texas"]]
    ['dog', 'corpus', 'be', 'boss', 'Texas']
    >>> lemmatize("better", "a"), lemmatize("leaves", "VBZ"), lemmatize("geotagging", "VERB")
    ('good', 'leave', 'geotag')
    """

    def _listed(self) -> dict[str, str]:
        return listed_lemmas()

    def _find(self, word: str, pos: str | None) -> str:
        tag = "" if pos is None else read_pos(check_text(pos))
        return lemma_of(english(), check_text(word), tag)

    def __repr__(self) -> str:
        return "WordNetLemmatizer()"
