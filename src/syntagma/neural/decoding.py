"""The tables that the readout kernel works from. Every index that it will use is checked here."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from syntagma.neural._kernels.readout import Tables
from syntagma.neural.layout import BUCKETS, distance_buckets
from syntagma.neural.model import Model


def expect(condition: object, what: str) -> None:
    """Refuse a model whose parts do not fit. The file's loader adds the place and the fix."""
    if not condition:
        raise ValueError(f"{what} do not fit the rest")


def iob_tag(label: str) -> str:
    """Return the IOB2 tag for a BIOES label."""
    return {"S": "B", "E": "I"}.get(label[:1], label[:1]) + label[1:]


def entity_steps(labels: Sequence[str]) -> NDArray[np.float32]:
    """Return 0 for each pair of BIOES labels that can be adjacent, and -inf for the others."""
    states = [*labels, "O"]
    opened = [label[2:] if label[:2] in ("B-", "I-") else None for label in states]
    needed = [label[2:] if label[:2] in ("I-", "E-") else None for label in states]
    return np.array([[0 if a == b else -np.inf for b in needed] for a in opened], np.float32)


def decoding_tables(model: Model, columns: dict[str, range], entity_tags: list[str]) -> Tables:
    labels, relations = model.description.labels, model.description.relations
    expect(all(columns.values()) and len(columns["start"]) == 2, "the heads")
    tags = np.array(model.description.tags, np.int32)
    counts = [len(labels[name]) for name in ("upos", "xpos", "feats")]
    expect(tags.shape[1:] == (3,) and ((tags >= 0) & (tags < counts)).all(), "the tags")
    expect((np.diff(tags[:, 0]) >= 0).all(), "the tags")
    weights, bias, reach = (
        model.arrays[f"relation_{part}"] for part in ("weights", "bias", "reach")
    )
    expect(weights.size and weights.shape[1:] == bias.shape == (len(relations),), "the relations")
    expect(reach.shape == (BUCKETS, len(weights)), "the relations")
    return Tables(
        columns,
        tags=tags,
        first_tags=tags[:, 0].searchsorted(np.arange(counts[0] + 1)).astype(np.int32),
        entity_steps=entity_steps(labels["entity"]),
        entity_tags=np.array([entity_tags.index(iob_tag(x)) for x in labels["entity"]], np.int32),
        buckets=distance_buckets(),
        relation_weights=weights,
        relation_bias=bias,
        relation_reach=reach,
        linking_relation=relations.index("dep"),
    )
