"""Unordered dependency trees of lemmas, features and relations."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.nlg._kernels.order import Word
from syntagma.nlg.checks import DEEPEST, check_setting, too_deep
from syntagma.tagsets import UPOS

PLACES = (None, "front", "middle", "end")


class Node(Word):
    """A lemma with its Universal Dependencies tag, features and relation, and its dependents.

    The order of `children` matters only among conjuncts and among the parts of a name.
    A modifier may be given a `place`: `front`, before the subject; `middle`, otherwise before its
    head; or `end`. Those with a place keep their order too.
    """

    __slots__ = ()
    lemma: str

    def __init__(
        self,
        lemma: str,
        upos: str,
        feats: str | Mapping[str, str] = "",
        deprel: str = "root",
        children: Iterable["Node"] = (),
        *,
        place: str | None = None,
    ) -> None:
        if isinstance(feats, str):
            pairs = [each.partition("=") for each in feats.split("|") if each not in ("", "_")]
            if not all(value for _, _, value in pairs):
                raise ArgumentError(f"{feats!r} is not features", fix="Write them as Tense=Past")
            feats = {name: value for name, _, value in pairs}
        elif type(feats) is not dict and not isinstance(feats, Mapping):
            raise ArgumentTypeError(f"the features are {feats!r}", fix="Write them as Tense=Past")
        if place not in PLACES:
            raise ArgumentError(f"{place!r} is not a place", fix="Choose front, middle or end")
        if not (type(lemma) is type(upos) is type(deprel) is str):
            lemma, upos, deprel = map(check_text, (lemma, upos, deprel))
        if upos not in UPOS:  # It would never be inflected.
            check_setting("tag", upos, sorted(UPOS))
        self.place = place
        self.lemma, self.upos, self.feats = lemma, upos, feats
        self.deprel, self.children = deprel, list(children or ())

    @classmethod
    def from_token(cls, token: Any) -> "Node":
        """Return the tree of a parsed sentence, or that below one token, without its forms."""
        root = getattr(token, "root", token)
        if not hasattr(root, "deprel"):
            cause = f"a {type(token).__name__} has no tree"
            raise ArgumentTypeError(cause, fix="Pass a sentence or a token of a Doc")
        return _tree(root, 0)

    def __reduce__(self) -> tuple[Any, ...]:
        made = partial(type(self), place=self.place)
        return made, (self.lemma, self.upos, self.feats, self.deprel, self.children)

    def __repr__(self) -> str:
        feats = "|".join(f"{name}={value}" for name, value in self.feats.items())
        children = f", {self.children}" if self.children else ""
        return f"Node({self.lemma!r}, {self.upos!r}, {feats!r}, {self.deprel!r}{children})"


def node_for(token: Any) -> Node:
    """Return a node for one word, with no children."""
    tag = token.upos if token.upos in UPOS else "X"
    return Node(token.lemma or token.text, tag, dict(token.feats), token.deprel or "root")


def _tree(token: Any, depth: int) -> Node:
    if depth > DEEPEST:
        raise too_deep()
    node = node_for(token)
    node.children = [_tree(each, depth + 1) for each in token.children if each.deprel != "goeswith"]
    return node
