"""Learning all of a model that is not weights: its tokenizer, vocabulary, labels and lemmas."""

from collections import Counter
from collections.abc import Iterator, Sequence

from syntagma.core.errors import ArgumentError
from syntagma.doc.columns import Columns
from syntagma.morphology.edits import CASINGS
from syntagma.morphology.lemmas import Dictionary, LemmaTables
from syntagma.neural._kernels.embedding import spelling
from syntagma.neural.model import Description, Model
from syntagma.neural.training.settings import Corpus
from syntagma.tokenize.languages import language_code, likeliest_language
from syntagma.tokenize.segmenter import Segmenter
from syntagma.tokenize.unspaced import WordList

_LAYER_OF_COLUMN = {
    "upos": "tags",
    "feats": "morphology",
    "lemma": "lemmas",
    "deprel": "dependencies",
    "entity": "entities",
}


def word_counts(corpora: Sequence[Corpus]) -> dict[str, float]:
    """Return how often an epoch meets each word, for the words that occur more than once."""
    occurrences: Counter[str] = Counter()
    per_epoch: dict[str, float] = {}
    for columns, share, *_ in corpora:
        for form, count in Counter(columns.words.forms.strings()).items():
            key = spelling(form)
            occurrences[key] += count
            per_epoch[key] = per_epoch.get(key, 0) + count * share
    return {key: n for key, n in sorted(per_epoch.items()) if occurrences[key] > 1 and n >= 1}


def describe(
    corpora: Sequence[Corpus],
    language: str | None,
    vocabulary: list[str],
    dictionary: Dictionary,
    words: WordList | None = None,
) -> Model:
    """Return a model with no network. Its arrays are the segmenter's."""
    corpora = [corpus for corpus in corpora if not corpus.by_model]
    texts = [corpus.columns for corpus in corpora]
    tagged = [text for text in texts if "upos" in text.labels]
    if not tagged:
        raise ArgumentError("the training data has no UPOS tags", fix="Train on a UD treebank")
    tags = _tags(tagged)
    lemmas = LemmaTables.train(
        (word for text in tagged for word in _lemmatized(text)), dictionary=dictionary
    )
    kinds = sorted({name[2:] for text in texts for name in _names(text, "entity") if name[2:]})
    labels = {
        "start": ["no", "yes"],
        **{name: sorted({tag[i] for tag in tags}) for i, name in enumerate(_TAG_COLUMNS)},
        "edit": sorted({edit for edits in lemmas.edits.values() for edit in edits} | {"\t\t\t"}),
        "casing": list(CASINGS),
        "entity": ["O", *(f"{position}-{kind}" for kind in kinds for position in "BIES")],
    }
    relations = {name for text in texts for name in _names(text, "deprel")}
    gold = [corpus.columns for corpus in corpora if corpus.gold_words]
    language = language or likeliest_language(
        text.words.forms.at(start) for text in gold for start in text.sentence_starts.tolist()
    )
    segmenter = Segmenter.train(gold, language=language, words=words)
    about = Description(
        language=language_code(language),
        segmenter=segmenter.settings(),
        vocabulary=vocabulary,
        labels=labels,
        tags=[[labels[n].index(tag[i]) for i, n in enumerate(_TAG_COLUMNS)] for tag in tags],
        relations=sorted((relations | {"dep"}) - {"root", ""}),
        lemmas=lemmas._asdict(),
        layers=[
            layer
            for column, layer in _LAYER_OF_COLUMN.items()
            if any(column in text.labels for text in texts)
        ],
    )
    return Model(about, segmenter.arrays)


_TAG_COLUMNS = ("upos", "xpos", "feats")


def _names(text: Columns, column: str) -> Sequence[str]:
    return text.labels[column].names if column in text.labels else ()


def _tags(texts: Sequence[Columns]) -> list[tuple[str, ...]]:
    """Return the combinations of tags to choose from, out of the most fully tagged texts."""
    most = max(sum(name in text.labels for name in _TAG_COLUMNS) for text in texts)
    counts: Counter[tuple[str, ...]] = Counter()
    for text in texts:
        if sum(name in text.labels for name in _TAG_COLUMNS) == most:
            counts.update(zip(*map(text.strings, _TAG_COLUMNS), strict=True))
    # In a large treebank, what occurs once or twice is mostly a slip. In a tag set as open as
    # Korean's, it would slow the network and never be chosen.
    least = 1 + min(2, max(counts.total() // 100_000, len({tag[1] for tag in counts}) // 1000))
    return sorted(tag for tag, count in counts.items() if tag[0] and count >= least)


def _lemmatized(text: Columns) -> Iterator[tuple[str, tuple[str, str], str]]:
    columns = map(text.strings, ("upos", "xpos", "lemma"))
    relations = [*text.strings("deprel")[1:], ""][: len(text)]
    words = zip(text.words.forms.strings(), *columns, relations, strict=True)
    for form, upos, xpos, lemma, following in words:
        if lemma and following != "goeswith":  # The first part of a split word has all its lemma.
            yield form, (upos, xpos), lemma
