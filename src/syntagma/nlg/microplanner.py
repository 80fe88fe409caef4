"""From a document plan to its text."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from syntagma.core.phrasing import counted
from syntagma.core.rows import Rows
from syntagma.nlg.aggregation import aggregate
from syntagma.nlg.checks import check_all, check_setting, one_or_more, too_deep
from syntagma.nlg.descriptions import PREFERRED, Describer
from syntagma.nlg.orthography import as_sentence
from syntagma.nlg.phrases import Entity, Part, walk
from syntagma.nlg.realiser import realise
from syntagma.nlg.reference import Discourse
from syntagma.nlg.sentences import sentences
from syntagma.nlg.styles import STYLES, Lexicon, Style, Stylist, read_lexicon


class Decision(NamedTuple):
    stage: str
    given: str
    result: str


class Microplanner:
    """Aggregates, refers, chooses words and adds a style, and then realises.

    `context` holds the entities that the reader can see, which descriptions must rule out.
    """

    def __init__(
        self,
        *,
        style: Style | str = "neutral",
        lexicon: Lexicon | None = None,
        context: Iterable[Entity] = (),
        order: Sequence[str] = PREFERRED,
        seed: int = 0,
    ) -> None:
        if not isinstance(style, Style):
            check_setting("style", style, STYLES)
            style = STYLES[style]
        self.style, self.lexicon, self.seed = style, read_lexicon(lexicon or {}), seed
        self.context = check_all("context", context, Entity, "entities")
        self.order = Describer(order).order

    def write(self, plan: Any) -> str:
        """Return the text of a message, a tree, a list of those, or a list of paragraphs."""
        try:
            return self._written(plan, None)
        except RecursionError:
            raise too_deep() from None

    def steps(self, plan: Any) -> Rows[Decision]:
        record: Rows[Decision] = Rows(Decision._fields)
        self._written(plan, record)
        return record

    def _written(self, plan: Any, record: list[Decision] | None) -> str:
        def aggregated(run: list[Part]) -> list[Part]:
            joined = aggregate(run, predicates=self.style.predicates, items=self.style.items)
            if record is not None and len(joined) < len(run):
                record.append(
                    Decision("aggregate", f"{len(run)} messages", counted(len(joined), "sentence"))
                )
            return joined

        paragraphs = [sentences(each, aggregated) for each in _paragraphs(plan)]
        known = [x for x in walk(paragraphs) if isinstance(x, Entity) and x.known]
        discourse = Discourse([*self.context, *known], self.order, self.style.pronouns)
        stylist = Stylist(self.style, self.lexicon, self.seed)
        texts = []
        for paragraph in filter(None, paragraphs):
            discourse.begin_paragraph()
            said = []
            for sentence in paragraph:
                discourse.record.clear()
                styled, exclaims = stylist.coloured(stylist.worded(discourse.sentence(sentence)))
                text = self._text(styled)
                said.append(text.removesuffix(".") + "!" if exclaims else text)
                if record is not None:
                    record += [
                        Decision("refer", x.name or x.type or "", str(how))
                        for x, how in discourse.record
                    ]
                    record.append(Decision("realise", "", said[-1]))
            texts.append(" ".join(said))
        return "\n\n".join(texts)

    def _text(self, sentence: Part) -> str:
        if isinstance(sentence, str):
            return sentence if sentence.endswith(":") else as_sentence(sentence)
        style = self.style
        return realise(
            sentence, contractions=style.contractions, spelling=style.spelling, sentence=True
        )

    def __repr__(self) -> str:
        style = next((name for name, each in STYLES.items() if each == self.style), self.style)
        return f"Microplanner(style={style!r}, seed={self.seed})"


def _paragraphs(plan: Any) -> list[list[Any]]:
    paragraphs: list[list[Any]] = [[]]
    for each in one_or_more(plan):
        if isinstance(each, list | tuple):
            paragraphs += list(each), []
        else:
            paragraphs[-1].append(each)
    return paragraphs


def write(plan: Any, **settings: Any) -> str:
    """Return the text of a plan. The settings are those of `Microplanner`.

    >>> from syntagma.nlg import Clause
    >>> ana = Entity(name="Ana", gender="feminine")
    >>> write([Clause(ana, "own", "a boat"), Clause(ana, "sail", "it")])
    'Ana owns a boat and sails it.'
    """
    return Microplanner(**settings).write(plan)
