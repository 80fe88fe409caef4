"""NLTK's `MaltParser`, on our own transition parser."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from syntagma.core import container
from syntagma.core.checks import check_tokens, warn
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.doc import Sentence
from syntagma.parse.dependencygraph import DependencyGraph
from syntagma.parse.interface import ParserI
from syntagma.parse.oracles import Transition
from syntagma.parse.transitionparser import KIND, Tagged, TransitionParser

Words = Iterable[str] | Sentence

ENGLISH = Path(__file__).parents[1] / "models" / "en.parser"


@cache
def _english() -> TransitionParser:
    return TransitionParser.load(ENGLISH)


def _is_engmalt(path: Path) -> bool:
    """Say whether this names the Java parser's English model, and not a file of ours."""
    return path.name.startswith("engmalt") and (path.suffix == ".mco" or not path.is_file())


class MaltParser(ParserI[Words, DependencyGraph]):
    """Tags English words and parses them, with Penn's tags and Universal Dependencies' relations.

    `model_filename` may be a saved `TransitionParser`, and `tagger` a tagger or its `tag`.

    >>> print(MaltParser().parse_one("I saw a bird .".split()).tree())
    (saw I (bird a) .)
    """

    def __init__(
        self,
        parser_dirname: StrPath = "",
        model_filename: StrPath | None = None,
        tagger: Callable[[list[str]], Tagged] | None = None,
        additional_java_args: object = None,
    ) -> None:
        self._tagger = getattr(tagger, "tag", tagger)
        self._is_built_in = not model_filename or _is_engmalt(Path(model_filename))
        if model_filename and not self._is_built_in:
            if Path(model_filename).suffix == ".mco" or container.kind_of(model_filename) != KIND:
                fix = "Train one on its treebank with TransitionParser.train, and save that"
                raise ArgumentError("this model cannot be read", at=model_filename, fix=fix)
            self.parser = TransitionParser.load(model_filename)
            return
        if parser_dirname or model_filename or additional_java_args:
            warn("MaltParser needs no Java and no files: it uses the built-in English model")
        self.parser = _english()

    def _tagged(self, sentences: Iterable[Words]) -> list[Tagged]:
        from syntagma.neural.annotator import shipped_annotator

        listed = [
            [token.text for token in each] if isinstance(each, Sentence) else check_tokens(each)
            for each in sentences
        ]
        if self._tagger:
            return [*map(self._tagger, listed)]
        columns = shipped_annotator("en").annotate_tokens(listed, ["tags"])
        tags = iter(columns.strings(self.parser.tag))
        return [[(word, next(tags)) for word in words] for words in listed]

    def parse_tagged_sents(
        self, sentences: Iterable[Tagged]
    ) -> Iterator[Iterator[DependencyGraph]]:
        """Yield each sentence's parses, of which there is one."""
        return self.parser.parse_sents(sentences)

    def parse_sents(self, sentences: Iterable[Words]) -> Iterator[Iterator[DependencyGraph]]:
        return self.parse_tagged_sents(self._tagged(sentences))

    def parse(self, sentence: Words) -> Iterator[DependencyGraph]:
        return next(self.parse_sents([sentence]))

    def parse_one(self, sentence: Words) -> DependencyGraph:
        return next(self.parse(sentence))

    def steps(self, sentence: Words) -> Rows[Transition]:
        return self.parser.steps(*self._tagged([sentence]))

    def __repr__(self) -> str:
        return f"<MaltParser: {'the built-in English model' if self._is_built_in else self.parser}>"
