"""From a document plan to sentences, with the words that signal rhetorical relations."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from syntagma.morphology.analysis import analyze
from syntagma.nlg.content import Fact
from syntagma.nlg.phrases import Clause, Coordination, Part, Series, part
from syntagma.nlg.rhetoric import RST

Aggregator = Callable[[list[Part]], list[Part]]

_TWO_SENTENCES = re.compile(r"[.!?]\s")


def sentences(messages: Iterable[Any], aggregated: Aggregator) -> list[Part]:
    result: list[Part] = []
    run: list[Part] = []
    for message in _unjoined(messages):
        if isinstance(message, RST):
            result += aggregated(run) + _related(message, aggregated)
            run = []
        elif content := part(message):
            run.append(content)
    return result + aggregated(run)


def _unjoined(messages: Iterable[Any]) -> Iterable[Any]:
    """Take apart the relations that no word signals, so that their clauses can be aggregated."""
    for each in messages:
        if isinstance(each, Fact):
            yield from _unjoined([each.content])
        elif isinstance(each, RST) and not (each.operator.conjunction or each.operator.adverb):
            spans = [each.nucleus, each.satellite]
            yield from _unjoined(spans[:: -1 if each.operator.satellite_first else 1])
        else:
            yield each


def _related(tree: RST, aggregated: Aggregator) -> list[Part]:
    operator = tree.operator
    main, other = sentences([tree.nucleus], aggregated), sentences([tree.satellite], aggregated)
    if not (main and other):
        return main + other
    is_needed = operator.relation == "condition" or not operator.adverb  # Or it would be asserted.
    if operator.conjunction and (is_needed or (_is_simple(main) and _is_simple(other[:1]))):
        first, second = _inner(main[0]), _inner(other[0])
        if operator.fronted:
            joined = Series((operator.conjunction, second, ",", first))
        else:
            joined = Series(
                (first, *[","] * (operator.nucleus == "both"), operator.conjunction, second)
            )
        return [joined, *other[1:], *main[1:]]
    earlier, later = (other, main) if operator.satellite_first else (main, other)
    if operator.adverb:
        comma = [] if operator.adverb == "then" else [","]
        later = [Series((operator.adverb, *comma, _inner(later[0]))), *later[1:]]
    return earlier + later


def _is_simple(span: list[Part]) -> bool:
    if len(span) > 1 or isinstance(span[0], str):
        return (
            len(span) == 1
            and not _TWO_SENTENCES.search(str(span[0]))
            and str(span[0])[-1] not in "?!"
        )
    return isinstance(span[0], Clause | Coordination)


def _inner(sentence: Part) -> Part:
    """Take the stop from a finished sentence, and its capital unless a name begins it."""
    if not isinstance(sentence, str):
        return sentence
    first, second, *_ = [*re.findall(r"\w+", sentence[:100]), "", ""]
    best = analyze(first)[:1] if first.istitle() and first != "I" else []
    if best and best[0][0].islower() and not (second.istitle() and "+N+" in best[0]):
        sentence = sentence.replace(first, first.lower(), 1)
    return sentence if re.search(r"\.\w?\.$", sentence) else sentence.removesuffix(".")
