"""The training loop."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

import numpy as np
import torch

from syntagma.core.checkpoints import Checkpoint
from syntagma.core.writing import StrPath
from syntagma.doc.columns import Columns
from syntagma.metrics import Scores
from syntagma.metrics.treebank import raw_text, score_treebank
from syntagma.morphology.lemmas import Dictionary
from syntagma.neural._kernels.embedding import feature_rows
from syntagma.neural.annotator import Annotator
from syntagma.neural.model import Description, Model
from syntagma.neural.training import states
from syntagma.neural.training.examples import Examples
from syntagma.neural.training.export import export
from syntagma.neural.training.inventory import describe, word_counts
from syntagma.neural.training.network import Embeddings, Heads, Network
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
    finishing: tuple[Sequence[Corpus], Settings] | None = None,
    checkpoint: StrPath | None = None,
    report: Callable[[Report], object] | None = None,
) -> Model:
    """Train a model on all the corpora at once, and return it as the last epoch leaves it.

    A `checkpoint` file is rewritten after each epoch, and a run with the same data and settings
    goes on from it. `dev` is only reported on: it does not change the model. `finishing` has the
    corpora and the course of a second stage, whose checkpoint is beside the first's.
    """
    counts = word_counts(corpora)
    vocabulary = sorted({*counts, *(vectors.words if vectors else ())})
    about, arrays, _ = describe(corpora, language, vocabulary, dictionary, words)
    about = about._replace(word_parts=settings.word_parts)
    rows = {word: row for row, word in enumerate(vocabulary, 1)}
    stages = [(corpora, settings, checkpoint)]
    if finishing:
        stages.append((*finishing, checkpoint and f"{os.fspath(checkpoint)}.finishing"))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(settings.seed)
        network = Network(_embeddings(rows, counts, vectors, settings), about, settings)
        optimizers = _optimizers(network)
        so_far: list[Corpus] = []
        for own, course, path in stages:
            examples = Examples(
                (variant for corpus in own for variant in with_variants(corpus)),
                about,
                lambda forms: feature_rows(forms, rows, settings.hashed_rows, settings.word_parts),
            )
            so_far += own
            saved = checkpoint_of(path, so_far, about, course)
            for done in run_epochs(network, optimizers, examples, course, saved):
                if report and dev:
                    model = Model(about, {**export(network), **arrays})
                    done = done._replace(scores=score(Annotator(model), dev))
                if report:
                    report(done)
    entities = zip(network.columns["entity"], about.labels["entity"], strict=True)
    openings = [column for column, label in entities if label[:2] in ("B-", "S-")]
    network.scores.bias.data[openings] -= settings.entity_caution
    return Model(about, {**export(network), **arrays})


def _embeddings(
    rows: dict[str, int], counts: dict[str, float], vectors: Vectors | None, settings: Settings
) -> Embeddings:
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


def run_epochs(
    network: Heads,
    optimizers: list[torch.optim.Optimizer],
    examples: Examples,
    settings: Settings,
    saved: Checkpoint,
) -> Iterator[Report]:
    """Run the epochs that `saved` lacks. A group's `pace` is its part of the learning rate."""
    for epoch in range(states.restore(saved, network, optimizers), settings.epochs):
        began = time.perf_counter()
        loss = _run_epoch(network, optimizers, examples, settings, epoch)
        states.save(saved, epoch + 1, network, optimizers)
        yield Report(epoch + 1, settings.epochs, loss, time.perf_counter() - began, None)


def _run_epoch(
    network: Heads,
    optimizers: list[torch.optim.Optimizer],
    examples: Examples,
    settings: Settings,
    epoch: int,
) -> float:
    # Each epoch has its own seed, so that a resumed run takes the same course.
    random = np.random.default_rng([settings.seed, epoch])
    torch.manual_seed(int(random.integers(2**62)))
    batch_words = int(min(settings.batch_words, max(100, examples.words_per_epoch / 30)))
    batches = examples.epoch(batch_words, random)
    native_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    dense = [each for group in optimizers[0].param_groups for each in group["params"]]
    network.train()
    total = 0.0
    for step, passages in enumerate(batches):
        progress = (epoch + (step + 0.5) / len(batches)) / settings.epochs
        rate = settings.learning_rate * min(progress / 0.02, 1 - progress)
        for optimizer in optimizers:
            optimizer.zero_grad()
            for group in optimizer.param_groups:
                group["lr"] = rate * group.get("pace", 1)
        with torch.autocast("cpu", torch.bfloat16, enabled=native_bfloat16):
            loss = network.loss(examples.batch(passages))
        (loss / batch_words).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(dense, 2.0, foreach=True)
        for optimizer in optimizers:
            optimizer.step()
        total += loss.item()
    return total / examples.words_per_epoch


def score(annotator: Annotator, gold: Columns) -> Scores:
    """Score the analysis of a treebank's raw text."""
    text, layers = raw_text(gold), annotator.model.description.layers
    (found,) = annotator.annotate([(text, annotator.segmenter.split(text))], layers)
    return score_treebank(gold, found)


def checkpoint_of(
    path: StrPath | None, corpora: Sequence[Corpus], about: Description, settings: Settings
) -> Checkpoint:
    course = asdict(settings)
    del course["entity_caution"]  # It applies afterwards, so trying another costs no training.
    texts = [(corpus.share, corpus.columns.text) for corpus in corpora]
    numbers = [array for corpus in corpora for array in corpus.columns.numbers.values()]
    codes = [each.codes for corpus in corpora for each in corpus.columns.labels.values()]
    return Checkpoint(path, [about, course, texts], *numbers, *codes)
