"""The training loop."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

import numpy as np
import torch

from syntagma.core.checkpoints import Checkpoint
from syntagma.core.writing import StrPath
from syntagma.doc.columns import Columns
from syntagma.metrics import Scores
from syntagma.metrics.treebank import raw_text, score_treebank
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.annotator import Annotator
from syntagma.neural.model import Description, Model
from syntagma.neural.training import states
from syntagma.neural.training.examples import Examples
from syntagma.neural.training.export import export
from syntagma.neural.training.inventory import describe, word_counts
from syntagma.neural.training.network import Embeddings, Network
from syntagma.neural.training.settings import Corpus, Report, Settings, Vectors
from syntagma.neural.training.variants import with_variants
from syntagma.tokenize.unspaced import WordList


def train(
    corpora: Sequence[Corpus],
    *,
    language: str | None,
    settings: Settings,
    dev: Columns | None = None,
    vectors: Vectors | None = None,
    dictionary: Dictionary = Dictionary(),  # noqa: B008
    words: WordList | None = None,
    checkpoint: StrPath | None = None,
    report: Callable[[Report], object] | None = None,
) -> Model:
    """Train a model on all the corpora at once, and return it as the last epoch leaves it.

    A `checkpoint` file is rewritten after each epoch, and a run with the same data and settings
    goes on from it. `dev` is only reported on: it does not change the model.
    """
    counts = word_counts(corpora)
    vocabulary = sorted({*counts, *(vectors.words if vectors else ())})
    about, arrays = describe(corpora, language, vocabulary, dictionary, words)
    about = about._replace(word_parts=settings.word_parts)
    varied = [variant for corpus in corpora for variant in with_variants(corpus)]
    examples = Examples(varied, about, settings.hashed_rows)
    saved = _checkpoint(checkpoint, corpora, about, settings)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(settings.seed)
        network = Network(_embeddings(about, counts, vectors, settings), about, settings)
        optimizers = _optimizers(network)
        for epoch in range(states.restore(saved, network, optimizers), settings.epochs):
            began = time.perf_counter()
            loss = _run_epoch(network, optimizers, examples, settings, epoch)
            states.save(saved, epoch + 1, network, optimizers)
            if report:
                scores = _score(Model(about, {**export(network), **arrays}), dev) if dev else None
                report(
                    Report(epoch + 1, settings.epochs, loss, time.perf_counter() - began, scores)
                )
    entities = zip(network.columns["entity"], about.labels["entity"], strict=True)
    openings = [column for column, label in entities if label[:2] in ("B-", "S-")]
    network.scores.bias.data[openings] -= settings.entity_caution
    return Model(about, {**export(network), **arrays})


def _embeddings(
    about: Description, counts: dict[str, float], vectors: Vectors | None, settings: Settings
) -> Embeddings:
    rows = {word: row for row, word in enumerate(about.vocabulary, 1)}
    matrix = np.zeros((len(rows) + 1, vectors.matrix.shape[1] if vectors else 1), np.float32)
    if vectors:
        matrix[[rows[word] for word in vectors.words]] = vectors.matrix
    frequencies = np.array([0, *(counts.get(word, 0) for word in rows)], np.float32)
    return Embeddings(frequencies, matrix, settings)


def _optimizers(network: Network) -> list[torch.optim.Optimizer]:
    table = network.embeddings.learned.weight
    dense = [parameter for parameter in network.parameters() if parameter is not table]
    return [
        torch.optim.AdamW(dense, betas=(0.9, 0.98), weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([table], betas=(0.9, 0.98)),
    ]


def _run_epoch(
    network: Network,
    optimizers: list[torch.optim.Optimizer],
    examples: Examples,
    settings: Settings,
    epoch: int,
) -> float:
    random = np.random.default_rng(
        [settings.seed, epoch]
    )  # So a resumed run takes the same course.
    torch.manual_seed(int(random.integers(2**62)))
    batch_words = int(min(settings.batch_words, max(100, examples.words_per_epoch / 30)))
    batches = examples.epoch(batch_words, random)
    native_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    network.train()
    total = 0.0
    for step, passages in enumerate(batches):
        progress = (epoch + (step + 0.5) / len(batches)) / settings.epochs
        for optimizer in optimizers:
            optimizer.zero_grad()
            rate = settings.learning_rate * min(progress / 0.02, 1 - progress)
            optimizer.param_groups[0]["lr"] = rate
        with torch.autocast("cpu", torch.bfloat16, enabled=native_bfloat16):
            loss = network.loss(examples.batch(passages))
        (loss / batch_words).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(optimizers[0].param_groups[0]["params"], 2.0, foreach=True)
        for optimizer in optimizers:
            optimizer.step()
        total += loss.item()
    return total / examples.words_per_epoch


def _score(model: Model, gold: Columns) -> Scores:
    annotator, text = Annotator(model), raw_text(gold)
    words = annotator.segmenter.split(text)
    return score_treebank(gold, annotator.annotate([(text, words)], model.description.layers)[0])


def _checkpoint(
    path: StrPath | None, corpora: Sequence[Corpus], about: Description, settings: Settings
) -> Checkpoint:
    texts = [(share, columns.text) for columns, share, _ in corpora]
    numbers = [array for columns, _, _ in corpora for array in columns.numbers.values()]
    codes = [each.codes for columns, _, _ in corpora for each in columns.labels.values()]
    return Checkpoint(path, [about, asdict(settings), texts], *numbers, *codes)
