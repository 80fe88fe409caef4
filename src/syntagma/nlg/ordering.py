"""Word order for dependency trees, by a linear model trained on treebanks."""

import sys
from functools import cache
from itertools import starmap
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
        weights = starmap(order.Weight, (arrays["weights"] * data["scale"]).tolist())
        for start, ends in data["cues"].items():  # Cues that differ only in their last part.
            level = nested
            for part in start.split("\t"):
                level = level.setdefault(sys.intern(part), {})
            level.update(zip(map(sys.intern, ends.split("\t")), weights, strict=False))
    return nested


def ordered(root: Node) -> list[tuple[Node, Node]]:
    """Return each node of a tree with its head, in the order of their words."""
    try:
        return order.ordered(root, _weights(), DEEPEST)
    except RecursionError:
        raise too_deep() from None
    except TypeError as error:
        raise ArgumentTypeError("a child is not a Node", fix="Make one for each word") from error
