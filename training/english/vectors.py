"""The student's starting word vectors, from encoders that read each word on its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import roberta
import sources
import torch
from numpy.typing import NDArray
from spacy.vocab import Vocab
from teacher import TeacherScorer
from transformers import AutoModel, AutoTokenizer

from syntagma.doc.columns import Columns
from syntagma.doc.words import SURE_START
from syntagma.neural._kernels.embedding import spelling
from syntagma.neural.layout import score_columns
from syntagma.neural.model import Description
from syntagma.neural.training.settings import Vectors

GENERAL = "google-bert/bert-base-uncased"
_WORDS = 56_000  # Each takes 164 bytes of the model.
_BATCH = 256


def vocabulary(texts: Iterable[Columns]) -> list[str]:
    """Choose by frequency, with credit for being one piece to an encoder or known to WordNet."""
    counts = Counter(spelling(form) for text in texts for form in text.words.forms.strings())
    general, web = (AutoTokenizer.from_pretrained(x).get_vocab() for x in (GENERAL, roberta.MODEL))
    pieces = [*general, *(piece[1:] for piece in web if piece[0] == "Ġ")]
    counts.update(dict.fromkeys((x.lower() for x in pieces if x.isalpha() and x.isascii()), 3))
    counts.update(dict.fromkeys(sorted(sources.wordnet_words()), 1))
    return sorted(word for word, _ in counts.most_common(_WORDS))


def meanings(words: Sequence[str]) -> NDArray[np.float32]:
    return reduced(encoded(GENERAL, words, layers=3), 224)


@torch.inference_mode()
def encoded(name: str, words: Sequence[str], layers: int) -> torch.Tensor:
    """Average an encoder's input, and the states of its first `layers`, over each word's pieces."""
    model = AutoModel.from_pretrained(name, num_hidden_layers=layers).eval()
    pieces = AutoTokenizer.from_pretrained(name)(list(words))["input_ids"]
    result = torch.zeros(len(words), model.config.hidden_size)
    sizes = torch.tensor([len(each) for each in pieces])
    for size in sizes[sizes > 2].unique():
        for chosen in (sizes == size).nonzero()[:, 0].split(_BATCH):
            states = model(torch.tensor([pieces[i] for i in chosen]), output_hidden_states=True)
            result[chosen] = torch.stack(states.hidden_states)[:, :, 1:-1].mean((0, 2))
    return result


def kinds_of_name(
    words: Sequence[str], teacher: TeacherScorer, about: Description
) -> NDArray[np.float32]:
    """Return the tag and the entity that the teacher would give each word, if it had a capital."""
    codes = np.arange(len(words), dtype=np.int32)
    score = teacher([word.capitalize() for word in words], codes, np.full(len(words), SURE_START))
    windows = np.split(np.stack([codes, codes + 1], 1), range(_BATCH, len(words), _BATCH))
    scores = torch.cat([torch.from_numpy(score(each, False)[0]) for each in windows])
    columns = score_columns(about.labels)
    softened = [(scores[:, columns[head]] / 2).softmax(1) for head in ("upos", "entity")]
    return 2.5 * _principal(torch.cat(softened, 1), 12)  # Its few dimensions need more weight.


def with_web_vectors(own: Vectors, folder: Path) -> Vectors:
    """Add the vectors of a spaCy model's `folder`, which know five times as many words.

    A word that only they know has the rest of its vector by linear regression from them.
    """
    vocabulary = Vocab().from_disk(folder / "vocab")
    places = {word: place for place, word in enumerate(own.words)}
    rows = {
        word: row
        for key, row in vocabulary.vectors.key2row.items()
        if (word := spelling(vocabulary.strings[key])).isalpha() or word in places
    }
    web = reduced(torch.from_numpy(vocabulary.vectors.data[[*rows.values()]]), 200)
    words = sorted({*places, *rows})
    numbers = {word: number for number, word in enumerate(words)}
    added = np.zeros((len(words), web.shape[1]), np.float32)
    added[[numbers[word] for word in rows]] = web
    known = [numbers[word] for word in own.words]
    rest = added @ np.linalg.lstsq(added[known], own.matrix)[0]
    rest[known] = own.matrix
    return Vectors(words, np.concatenate([rest, added], 1))


def reduced(vectors: torch.Tensor, width: int) -> NDArray[np.float32]:
    return _principal(torch.nn.functional.normalize(vectors - vectors.mean(0)), width)


def _principal(vectors: torch.Tensor, width: int) -> NDArray[np.float32]:
    """Keep the principal components, half whitened, at a small and even scale."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred)
    kept = centred @ axes[:, -width:] / variances[-width:] ** 0.25
    return (0.25 * kept / kept.std()).numpy()
