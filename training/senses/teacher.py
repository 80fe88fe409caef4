"""The layers that read the pretrained encoder's vectors, and the first vectors of the senses."""

import numpy as np
import torch
from cases import Cases
from torch.nn import functional
from vectors import described, text_vectors

from syntagma.wordnet import Synset
from syntagma.wordnet.names import LEXNAMES
from syntagma.wsd.training import fit, layers

WIDTH, HIDDEN, EPOCHS = 64, 512, 5

_KIN = 8


def linear(name: str, outputs: int, inputs: int, seed: int) -> dict[str, np.ndarray]:
    matrix = np.random.default_rng(seed).uniform(-1, 1, (outputs, inputs)) / inputs**0.5
    return {name: matrix.astype(np.float32), f"{name}.bias": np.zeros(outputs, np.float32)}


def _kin(synsets: list[Synset]) -> tuple[torch.Tensor, torch.Tensor]:
    """A sense shares what is learned with its relatives, since most are rare or unseen."""
    rows, shares = np.zeros((len(synsets), _KIN), int), np.zeros((len(synsets), _KIN), np.float32)
    for i, synset in enumerate(synsets):
        line = [*synset.closure(lambda each: each.parents()[:1], 3)]
        derived = [
            other.synset()
            for lemma in synset.lemmas()
            for other in lemma.derivationally_related_forms() + lemma.pertainyms()
        ]
        others = dict.fromkeys(line[1:] + synset.verb_groups() + synset.similar_tos()[:1] + derived)
        kin = [(synset.row, 1), (len(synset.database) + LEXNAMES.index(synset.lexname()), 0.5)]
        kin += [(parent.row, 0.6) for parent in line[:1]] + [(other.row, 0.4) for other in others]
        rows[i, : len(kin)], shares[i, : len(kin)] = zip(*kin[:_KIN], strict=True)
    return torch.from_numpy(rows), torch.from_numpy(shares)


def _vectors(weights: dict, states: np.ndarray, dropout: float = 0) -> torch.Tensor:
    inputs = 2 * torch.from_numpy(states).float()  # The states spread by about a half.
    inputs = inputs * (torch.rand(inputs.shape) >= dropout / 2) / (1 - dropout / 2)
    with torch.autocast("cpu", torch.bfloat16):
        return layers(weights, inputs, dropout).float()


def trained(cases: Cases, synsets: list[Synset]) -> dict[str, np.ndarray]:
    """A sense's vector is a map of its gloss's, plus learned ones of its own and its relatives."""
    in_order = sorted(synsets, key=lambda synset: synset.row)
    glosses = torch.from_numpy(text_vectors([*map(described, in_order)]))
    glosses = glosses[np.argsort([synset.row for synset in synsets]).argsort()]
    glosses = (glosses - glosses.mean(0)) / glosses.std()
    kin, shares = _kin(synsets)

    def senses(weights: dict, rows: torch.Tensor) -> torch.Tensor:
        learned = functional.embedding_bag(
            kin[rows], weights["senses"], mode="sum", sparse=True, per_sample_weights=shares[rows]
        )
        mapped = functional.linear(glosses[rows], weights["gloss"], weights["gloss.bias"])
        return (mapped + learned) / WIDTH**0.5

    def loss(weights: dict, words: np.ndarray, batch) -> torch.Tensor:
        rows, which = torch.from_numpy(batch.rows).unique(return_inverse=True)
        vectors = _vectors(weights, cases.states[words], 0.2)
        return batch.loss(vectors, senses(weights, rows)[which], weights["prior"])

    start = {
        **linear("hidden", HIDDEN, cases.states.shape[1], 1),
        **linear("output", WIDTH, HIDDEN, 2),
        **linear("gloss", WIDTH, glosses.shape[1], 3),
        "senses": np.zeros((len(synsets[0].database) + len(LEXNAMES), WIDTH), np.float32),
        "prior": np.tile(np.float32([0.5, 0, 0, 0]), 4),
    }
    weights = fit(start, cases.choices, loss, epochs=EPOCHS, rate=2e-3, table_rate=0.15, seed=0)
    table = senses(_tensors(weights), torch.arange(len(synsets))).numpy()
    return {name: own for name, own in weights.items() if "gloss" not in name} | {"senses": table}


def answers(weights: dict, cases: Cases) -> tuple[np.ndarray, np.ndarray]:
    """Return each word's vector, and the probability of each of its senses."""
    tensors, choices = _tensors(weights), cases.choices
    vectors = torch.cat([_vectors(tensors, some) for some in np.array_split(cases.states, 100)])
    senses = tensors["senses"][choices.rows]
    return vectors.numpy(), choices.log_probabilities(
        vectors, senses, tensors["prior"]
    ).exp().numpy()


def refitted(weights: dict, cases: Cases, senses: np.ndarray) -> dict[str, np.ndarray]:
    """Return the layers, fitted to the student's senses, under their names in the model."""
    table = torch.tensor(senses)

    def loss(own: dict, words: np.ndarray, batch) -> torch.Tensor:
        return batch.loss(_vectors(own, cases.states[words], 0.2), table[batch.rows], own["prior"])

    start = {name: own for name, own in weights.items() if name != "senses"}
    fitted = fit(start, cases.choices, loss, epochs=2, rate=5e-4, table_rate=0, seed=0)
    fitted["hidden"] = 2 * fitted["hidden"]
    return {f"encoder.{name}": own for name, own in fitted.items()}


def _tensors(weights: dict) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in weights.items()}
