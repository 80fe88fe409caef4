"""Taggers that go from left to right, and ask their `backoff` where they have no answer."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.garbage import collector_paused
from syntagma.core.rows import Rows
from syntagma.core.values import from_json, to_json
from syntagma.tag._kernels.backoff import Asked, Chain, Level, Table
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.inner import check_tagger
from syntagma.tag.util import Tagged, TaggedSentences, check_sentence, check_tagged


class BackoffStep(NamedTuple):
    token: Any
    tag: Any
    level: int  # The number of taggers that had no answer.
    tagger: TaggerI | None


class SequentialBackoffTagger(TaggerI):
    """A subclass gives `choose_tag`. The `backoff` may be any tagger."""

    _backoff: TaggerI | None = None

    def __init__(self, backoff: TaggerI | None = None) -> None:
        self._backoff = None if backoff is None else check_tagger(backoff, "backoff")

    @property
    def backoff(self) -> TaggerI | None:
        return self._backoff

    @abstractmethod
    def choose_tag(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        """Return the tag of `tokens[index]` given the tags before it, or `None` to back off."""

    def _level(self) -> Level:
        """Return what does the work of this class's `choose_tag`."""
        return Asked(self.choose_tag)

    @cached_property
    def _chain(self) -> Chain:
        level = self._level() if _is_stock(self.choose_tag) else Asked(self.choose_tag)
        rest = _chain_of(self._backoff)
        return Chain([level, *rest.levels], rest.last)

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        try:
            return self._chain.tag(tokens if type(tokens) is list else check_sentence(tokens))
        except TypeError as error:
            _explain(error)
            raise

    def tag_sents(self, sentences: Iterable[Iterable[Any]]) -> list[Tagged]:
        with collector_paused():
            return [*map(self.tag, sentences)]

    def tag_one(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        """As `choose_tag`, with backoff."""
        return _tag_at(self._chain, tokens, index, history)

    def steps(self, tokens: Iterable[Any]) -> Rows[BackoffStep]:
        """Return each token with its tag and the tagger that gave it."""
        taggers: list[TaggerI | None] = [self]
        while isinstance(taggers[-1], SequentialBackoffTagger):
            taggers.append(taggers[-1].backoff)
        levels: list[int] = []
        tagged = self._chain.tag(check_sentence(tokens), levels)
        rows = (BackoffStep(a, b, k, taggers[k]) for (a, b), k in zip(tagged, levels, strict=True))
        return Rows(BackoffStep._fields, rows)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_chain"}

    def _arguments(self) -> dict[str, Any]:
        """Return what would make this tagger again, less its backoff."""
        raise ArgumentTypeError(f"a {type(self).__name__} cannot be saved")

    def _stored(self, shelf: Shelf) -> Any:
        return {**self._arguments(), "backoff": self._backoff and stored(self._backoff, shelf)}

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        arguments = {name: from_json(value) for name, value in data.items() if name != "backoff"}
        if "model" in arguments:
            arguments["model"] = dict(arguments["model"])
        return cls(**arguments, backoff=data["backoff"] and restored(data["backoff"], shelf))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _is_stock(method: Any) -> bool:
    """A kernel can stand in for a method only if no user's subclass has replaced it."""
    return str(method.__module__).startswith("syntagma.tag.")


def _tag_at(chain: Chain, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
    return chain.tag_at(check_sentence(tokens), index, check_sentence(history or []))


def _chain_of(tagger: TaggerI | None) -> Chain:
    if isinstance(tagger, SequentialBackoffTagger):
        return tagger._chain
    return Chain([], None if tagger is None else tagger.tag)


def _explain(error: TypeError) -> None:
    """The usual cause of a `TypeError` is one level of lists too many."""
    if "unhashable" in str(error):
        fix = "Pass one sentence to tag, several to tag_sents, and sentences of pairs to train on"
        raise ArgumentTypeError(f"a token or a tag is of an {error}", fix=fix) from error


class ContextTagger(SequentialBackoffTagger):
    """Looks a token's `context` up in a table, which is given or counted."""

    def __init__(self, context_to_tag: Mapping[Any, Any] | None, backoff: TaggerI | None = None):
        super().__init__(backoff)
        if context_to_tag is not None and not isinstance(context_to_tag, Mapping):
            cause = f"expected a dict as the model, but got {type(context_to_tag).__name__}"
            raise ArgumentTypeError(cause, fix="Name train=, model= and backoff=")
        self._adopt(context_to_tag or {})

    def _adopt(self, model: Mapping[Any, Any]) -> None:
        shape = self._own_shape() if _is_stock(self.context) else None
        self._table = table = Table(*shape, None) if shape else Table(0, 0, 0, self.context)
        if model:
            listed = ((context, tag) for context, tag in model.items() if tag is not None)
            table.fill([(*_parts(context, table.depth), tag) for context, tag in listed])

    @abstractmethod
    def context(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        """Return what the tag depends on, or `None` to back off."""

    def _own_shape(self) -> tuple[int, int, int] | None:
        """Return what a `Table` needs to do the work of this class's `context`."""
        return None

    def _level(self) -> Table:
        return self._table

    def choose_tag(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        return _tag_at(Chain([self._table], None), tokens, index, history)

    def _train(
        self, tagged_corpus: TaggedSentences, cutoff: int = 0, verbose: bool = False
    ) -> None:
        sentences = check_tagged(tagged_corpus)
        try:
            self._table.train(sentences, _chain_of(self._backoff), cutoff)
        except TypeError as error:
            _explain(error)
            raise
        if verbose:
            print(f"[Trained {self!r}]")

    def _fill(self, train: Any, model: Any, cutoff: int, verbose: bool) -> None:
        if (train is None) == (model is None):
            fix = "Pass tagged sentences as train=, or a dict as model="
            raise ArgumentError("this tagger needs either training data or a model", fix=fix)
        if train is not None:
            self._train(train, cutoff, verbose)

    @property
    def model(self) -> dict[Any, Any]:
        """A copy of the table, from each context to its tag."""
        has_tags = self._table.depth > 0
        return {(tags, key) if has_tags else key: tag for tags, key, tag in self._table.rows()}

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_table": self.model}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._adopt(state["_table"])

    def size(self) -> int:
        return len(self.model)

    def _arguments(self) -> dict[str, Any]:
        return {"model": [*map(to_json, self.model.items())]}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: size={self.size()}>"


def _parts(context: Any, depth: int) -> tuple[tuple[Any, ...], Any]:
    """Return the earlier tags and the key."""
    if not depth:
        return (), context
    match context:
        case tuple((tuple(tags), token)) if len(tags) <= depth:
            return tags, token
    fix = "Give the earlier tags and the word, as in {(('TO',), 'race'): 'VB'}"
    raise ArgumentError(f"{context!r:.40} is not a context of this tagger", fix=fix)
