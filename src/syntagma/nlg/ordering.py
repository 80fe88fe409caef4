"""Word order for dependency trees, by a linear model trained on treebanks."""

from functools import cache
from pathlib import Path

from syntagma.core import container
from syntagma.core.errors import ArgumentTypeError
from syntagma.nlg._kernels import order
from syntagma.nlg.checks import DEEPEST, too_deep
from syntagma.nlg.nodes import Node

MODEL = Path(__file__).parents[1] / "models" / "en.order"
KIND = "word order"


@cache
def _weights() -> order.Weights:
    with container.load(MODEL, KIND, 1) as (data, arrays):
        return order.Weights(data["cues"], arrays["weights"] * data["scale"])


def ordered(root: Node) -> list[tuple[Node, Node]]:
    """Return each node of a tree with its head, in the order of their words."""
    try:
        return order.ordered(root, _weights(), DEEPEST)
    except RecursionError:
        raise too_deep() from None
    except TypeError as error:
        raise ArgumentTypeError("a child is not a Node", fix="Make one for each word") from error
