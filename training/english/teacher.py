"""The teacher: eight layers of RoBERTa under the pipeline's own heads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import roberta
import torch
from numpy.typing import NDArray
from sources import Gold
from torch import Tensor
from torch.nn import functional

from syntagma.morphology.lemmas import Dictionary
from syntagma.neural.batching import Windows
from syntagma.neural.model import Description, Model
from syntagma.neural.runtime import Score
from syntagma.neural.training.examples import Batch, Examples
from syntagma.neural.training.export import relation_arrays
from syntagma.neural.training.inventory import describe
from syntagma.neural.training.network import Heads
from syntagma.neural.training.settings import Corpus, Report, Settings
from syntagma.neural.training.trainer import checkpoint_of, run_epochs
from syntagma.neural.training.variants import recased, run_together

# A frozen layer runs in 8 bits and once for each passage, at a twentieth of a tuned one's cost.
FROZEN, TUNED = 6, 2
SETTINGS = Settings(
    epochs=3,
    batch_words=480,
    learning_rate=1.5e-3,
    dropout=0.1,
    hidden_width=512,
    arc_width=384,
    relation_width=192,
)
_PACE = 0.17  # RoBERTa's part of the learning rate.


class Teacher(Heads):
    def __init__(self, about: Description) -> None:
        super().__init__(roberta.WIDTH, about, SETTINGS)
        frozen, self.tuned = roberta.parts(FROZEN, TUNED)
        self.run_frozen = roberta.in_8_bits(frozen, roberta.sample())
        self._known: dict[bytes, NDArray[np.float16]] = {}

    def encode(self, batch: Batch) -> Tensor:
        inside = np.arange(len(batch.forms)) < batch.lengths[:, None]
        rows, marks = batch.rows[batch.forms.T[inside]], batch.marks.T[inside]
        arrays = roberta.pieces_of(rows, marks, batch.lengths)._asdict()
        arrays["states"] = self._frozen_states(rows, marks, batch.lengths)
        states = self.tuned(*(torch.from_numpy(arrays[name]) for name in self.tuned.inputs))[0]
        grid = np.cumsum(inside).reshape(inside.shape) - 1
        return self.drop(functional.embedding(torch.from_numpy(grid.T), states))

    def _frozen_states(
        self, rows: NDArray[Any], marks: NDArray[Any], lengths: NDArray[Any]
    ) -> NDArray[np.float32]:
        def of_passage(words: NDArray[Any]) -> NDArray[np.float16]:
            pieces = roberta.pieces_of(rows[words], marks[words], np.array([len(words)]))
            if (key := pieces.ids.tobytes()) not in self._known:
                self._known[key] = self.run_frozen(pieces._asdict()).astype(np.float16)
            return self._known[key]

        passages = np.split(np.arange(len(marks)), np.cumsum(lengths)[:-1])
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            return np.concatenate([*pool.map(of_passage, passages)], 1, dtype=np.float32)

    def optimizer(self) -> torch.optim.Optimizer:
        heads = [each for name, each in self.named_parameters() if not name.startswith("tuned")]
        groups = [
            {"params": [*heads, self.tuned.marks]},
            {"params": list(self.tuned.layers.parameters()), "pace": _PACE},
        ]
        return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


class TeacherScorer:
    """Lets an `Annotator` decode the teacher's scores. All of RoBERTa runs in 8 bits."""

    def __init__(self, teacher: Teacher) -> None:
        self._teacher, sample = teacher.eval(), roberta.sample()
        sample["states"] = teacher.run_frozen(sample)
        self._run_tuned = roberta.in_8_bits(teacher.tuned, sample)

    def __call__(self, forms: list[str], codes: NDArray[Any], marks: NDArray[Any]) -> Score:
        rows = roberta.piece_rows(forms)

        @torch.inference_mode()
        def score(windows: Windows, _: bool) -> list[NDArray[Any]]:
            words = np.concatenate([np.arange(start, stop) for start, stop in windows[:, :2]])
            lengths = windows[:, 1] - windows[:, 0]
            arrays = roberta.pieces_of(rows[codes[words]], marks[words], lengths)._asdict()
            arrays["states"] = self._teacher.run_frozen(arrays)
            states = torch.from_numpy(self._run_tuned(arrays)[0])
            return [each.contiguous().numpy() for each in (*self._teacher.outputs(states), states)]

        return score


def train(
    gold: Gold,
    dictionary: Dictionary,
    checkpoint: Path,
    report: Callable[[Report], object],
) -> tuple[Model, TeacherScorer]:
    corpora = [
        Corpus(gold.ewt),
        Corpus(gold.gum, 0.8),
        Corpus(run_together(gold.ewt), 0.08, gold_words=False),
        Corpus(recased(gold.ewt, str.lower), 0.08, gold_words=False),
        Corpus(gold.wikigold, 0.7, gold_words=False),
    ]
    about, arrays, _ = describe(corpora, "en", [], dictionary)
    torch.manual_seed(SETTINGS.seed)
    teacher = Teacher(about)
    examples = Examples(corpora, about, roberta.piece_rows)
    saved = checkpoint_of(checkpoint, corpora, about, SETTINGS)
    for done in run_epochs(teacher, [teacher.optimizer()], examples, SETTINGS, saved):
        report(done)
    return Model(about, {**arrays, **relation_arrays(teacher)}), TeacherScorer(teacher)
