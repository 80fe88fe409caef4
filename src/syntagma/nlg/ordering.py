"""Word order for dependency trees, by a linear model trained on treebanks."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from syntagma.core import container
from syntagma.core.errors import ArgumentTypeError
from syntagma.nlg._kernels import order
from syntagma.nlg.nodes import DEEPEST, Node, too_deep

MODEL = Path(__file__).parents[1] / "models" / "en.order"
KIND = "word order"


@cache
def _weights() -> dict[str, Any]:
    nested: dict[str, Any] = {}
    with container.load(MODEL, KIND, 1) as (data, arrays):
        for cue, (side, before, after) in zip(
            data["cues"], arrays["weights"].tolist(), strict=True
        ):
            *path, last = map(sys.intern, cue.split("\t"))
            level = nested
            for part in path:
                level = level.setdefault(part, {})
            level[last] = order.Weight(side, before, after)
    return nested


def ordered(root: Node) -> list[tuple[Node, Node]]:
    """Return each node of a tree with its head, in the order of their words."""
    try:
        return order.ordered(root, _weights(), DEEPEST)
    except RecursionError:
        raise too_deep() from None
    except TypeError as error:
        raise ArgumentTypeError("a child is not a Node", fix="Make one for each word") from error
