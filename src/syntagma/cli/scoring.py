"""What `syntagma evaluate` reports for each kind of model."""

import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from syntagma import corpus
from syntagma.cli import saved
from syntagma.cli.reading import Reading, read_treebanks
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, find_files, read_text
from syntagma.core.rows import shown
from syntagma.core.tables import aligned
from syntagma.corpus.labelled import label_key
from syntagma.metrics import ConfusionMatrix, Scores, parseval
from syntagma.metrics.coreference import CorefScores
from syntagma.metrics.parses import Parseval


class Report(NamedTuple):
    figures: dict[str, Any]
    scores: Scores | CorefScores | None = None
    confusion: ConfusionMatrix | None = None

    def text(self) -> str:
        names = [name.replace("_", " ").capitalize().replace("f1", "F1") for name in self.figures]
        names = [{"Bleu": "BLEU", "Chrf": "chrF"}.get(name, name) for name in names]
        values = [f"{x:.4f}" if isinstance(x, float) else shown(x) for x in self.figures.values()]
        parts = ["\n".join(aligned([names, values]))] if names else []
        if self.scores:
            table = self.scores.table()
            parts.append(
                str(table._replace(header=["Label", *table.header[1:]]) if names else table)
            )
        return "\n\n".join(parts) + "\n"

    def json(self) -> str:
        each = {
            name: {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            for name, score in (self.scores or {}).items()
        }
        figures = {name: None if x == math.inf else x for name, x in self.figures.items()}
        whole = figures | ({"labels": each} if each else {}) if figures else each
        return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def of_saved(path: str, paths: Sequence[str], reading: Reading) -> Report:
    scorers = {
        "tagger": _of_tagger,
        "chunker": _of_chunker,
        "entity recognizer": _of_chunker,
        "dependency parser": _of_parser,
        **dict.fromkeys(saved.CONSTITUENT_PARSERS, _of_constituent_parser),
        "text classifier": _of_classifier,
        "language model": of_language_model,
        "word vectors": _of_vectors,
        "topics": _of_topics,
        "translator": _of_translator,
    }
    return scorers[saved.kind_of(path)](saved.load(path), paths, reading)


def _of_labels(matrix: ConfusionMatrix, items: str) -> Report:
    scores = matrix.scores()
    figures = {items: int(matrix.counts.sum()), "accuracy": matrix.accuracy()}
    return Report(figures | {"macro_f1": scores.macro().f1}, scores, matrix)


def _check_alike(ours: set[Any], theirs: set[Any], option: str) -> None:
    if 2 * len(ours & theirs) < min(len(ours), len(theirs)):
        given, found = (", ".join(sorted(map(str, x))[:4]) for x in (ours - theirs, theirs - ours))
        cause = f"the model gives labels such as {given}, but the data has {found}"
        raise ArgumentError(cause, fix=f"Choose their column with {option}")


def _of_tagger(tagger: Any, paths: Sequence[str], reading: Reading) -> Report:
    matrix = tagger.confusion(
        corpus.read_tagged(*paths, tag=reading.tag, encoding=reading.encoding)
    )
    scores = matrix.scores()
    if reading.tag is None:
        guessed = {name for name, score in scores.items() if score.predicted}
        _check_alike(guessed, {name for name, score in scores.items() if score.gold}, "--tag")
    return _of_labels(matrix, "words")


def _of_chunker(chunker: Any, paths: Sequence[str], reading: Reading) -> Report:
    sentences = corpus.read_chunked(*paths, tag=reading.tag, encoding=reading.encoding)
    gold = [[row if row[1] else row[::2] for row in sentence] for sentence in sentences]
    scores = chunker.accuracy(gold).scores()
    total = scores.micro()
    return Report({"precision": total.precision, "recall": total.recall, "f1": total.f1}, scores)


def _of_parser(parser: Any, paths: Sequence[str], reading: Reading) -> Report:
    return Report({}, parser.evaluate(read_treebanks([*paths], reading.encoding)))


def _of_constituent_parser(parser: Any, paths: Sequence[str], reading: Reading) -> Report:
    trees = corpus.read_trees(*paths, encoding=reading.encoding)
    gold, guesses = parser.paired(trees, longest=reading.longest, tagged=reading.tagged)
    scores = parseval(gold, guesses, labelled=reading.labelled)
    return of_brackets(scores, reading.labelled, fallbacks=sum(tree.fallback for tree in guesses))


def of_brackets(scores: Parseval, labelled: bool = True, **counts: int) -> Report:
    figures = dict(zip(scores._fields[:-2], scores, strict=False))
    totals = {"sentences": len(scores.sentences), **counts, **figures}
    return Report(totals, scores.labels if labelled else None)


def _of_classifier(classifier: Any, paths: Sequence[str], reading: Reading) -> Report:
    chosen: Any = {"column": reading.column, "label": reading.label, "encoding": reading.encoding}
    texts, given = zip(*corpus.read_labelled(*paths, **chosen), strict=True)
    known = {label_key(str(label)): label for label in classifier.labels()}
    gold = [known.get(label_key(label), label) for label in given]
    _check_alike({*known.values()}, {*gold}, "--label")
    return _of_labels(ConfusionMatrix(gold, classifier.classify_many(texts)), "texts")


def of_language_model(model: Any, paths: Sequence[str], reading: Reading) -> Report:
    sentences = list(reading.sentences(paths, model.unit))
    entropy = model.entropy(sentences)
    figures = {
        "sentences": len(sentences),
        f"{model.unit}s": sum(map(len, sentences)),
        "unknown": sum(item not in model.vocab for sentence in sentences for item in sentence),
    }
    return Report(figures | {"entropy": entropy, "perplexity": 2**entropy})


def _of_vectors(vectors: Any, paths: Sequence[str], reading: Reading) -> Report:
    """Rated pairs end in numbers, and analogies do not."""
    if len(files := find_files(paths)) > 1:
        raise ArgumentError("vectors are scored on one file at a time")
    path, encoding = files[0], reading.encoding
    if path == STANDARD_INPUT:
        raise ArgumentError("vectors are scored on a file, not on a pipe", fix="Name the file")
    last = read_text(path, encoding).rstrip(' \t\n,;"').rpartition("\n")[2]
    if any(map(str.isdigit, last[-30:])):
        return Report(vectors.evaluate_similarity(path, encoding=encoding)._asdict())
    total = vectors.evaluate_analogies(path, encoding=encoding)[-1]._asdict()
    return Report({name: value for name, value in total.items() if name != "section"})


def _of_topics(model: Any, paths: Sequence[str], reading: Reading) -> Report:
    texts = [text for _, text in reading.texts(paths)]
    figures = {"perplexity": model.perplexity(texts), "coherence": model.coherence(texts)}
    return Report({"documents": len(texts), **figures})


def _of_translator(model: Any, paths: Sequence[str], reading: Reading) -> Report:
    from syntagma.translate import read_parallel

    sides = {"source": reading.column or model.source, "target": reading.label or model.target}
    return of_translations(model, read_parallel(*paths, **sides, encoding=reading.encoding))


def of_translations(model: Any, pairs: Sequence[tuple[str, str]]) -> Report:
    sentences, bleu, chrf = model.evaluate(pairs)
    return Report({"sentences": sentences, "bleu": bleu.score, "chrf": chrf.score})
