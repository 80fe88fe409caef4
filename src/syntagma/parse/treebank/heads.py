"""From constituents to dependencies."""

from syntagma.core.errors import ArgumentTypeError
from syntagma.parse.dependencygraph import DependencyGraph
from syntagma.tree import Tree
from syntagma.tree.heads import SYNTACTIC_HEADS, HeadRules


def check_heads(heads: HeadRules) -> HeadRules:
    if not isinstance(heads, HeadRules):
        fix = "Pass SYNTACTIC_HEADS, CONTENT_HEADS or HeadRules(text), from syntagma.tree"
        raise ArgumentTypeError(f"expected head rules, but got a {type(heads).__name__}", fix=fix)
    return heads


def to_dependencies(tree: Tree, heads: HeadRules = SYNTACTIC_HEADS) -> DependencyGraph:
    """Attach the head word of each child to that of its parent. Traces are left out.

    >>> tree = Tree.fromstring("(S (NP (NNS Dogs)) (VP (VBP bark)))")
    >>> list(to_dependencies(tree).triples())
    [(('bark', 'VBP'), 'S/VP/NP', ('Dogs', 'NNS'))]
    """
    return DependencyGraph.of_rows(
        (str(word), "_", tag or "_", tag or "_", "_", head, relation)
        for word, tag, head, relation in check_heads(heads).attachments(tree)
    )
