"""Unordered dependency trees of lemmas, features and relations."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.nlg._kernels.order import Word

DEEPEST = 100
PLACES = (None, "front", "middle", "end")


def too_deep() -> LimitError:
    return LimitError(f"the input is nested more than {DEEPEST} deep", fix="Split it up")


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
        if place not in PLACES:
            raise ArgumentError(f"{place!r} is not a place", fix="Choose front, middle or end")
        if not (type(lemma) is type(upos) is type(deprel) is str):
            lemma, upos, deprel = map(check_text, (lemma, upos, deprel))
        self.place = place
        self.lemma, self.upos, self.feats = lemma, upos, feats
        self.deprel, self.children = deprel, list(children)

    @classmethod
    def from_token(cls, token: Any, _depth: int = 0) -> "Node":
        """Return the tree below a token of a parsed document, without its forms."""
        if _depth > DEEPEST:
            raise too_deep()
        children = [cls.from_token(x, _depth + 1) for x in token.children if x.deprel != "goeswith"]
        lemma = token.lemma or token.text
        return cls(lemma, token.upos or "X", dict(token.feats), token.deprel or "root", children)

    def __reduce__(self) -> tuple[Any, ...]:
        made = partial(type(self), place=self.place)
        return made, (self.lemma, self.upos, self.feats, self.deprel, self.children)

    def __repr__(self) -> str:
        feats = "|".join(f"{name}={value}" for name, value in self.feats.items())
        children = f", {self.children}" if self.children else ""
        return f"Node({self.lemma!r}, {self.upos!r}, {feats!r}, {self.deprel!r}{children})"
