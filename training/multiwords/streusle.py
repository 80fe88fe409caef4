"""STREUSLE's inline files, and scores against their strong expressions."""

import re
from pathlib import Path

import syntagma as sg
from syntagma.core.reading import read_text
from syntagma.metrics import Score

Gold = dict[tuple[int, ...], str]  # The lexical category of each expression, by its words' places.


def read(path: Path) -> tuple[sg.Doc, Gold]:
    """`_` links the words of a strong expression, and stands at both edges of a gap."""
    sentences, gold, count = [], {}, 0
    for line in read_text(path).splitlines():
        words, waiting = [], []
        for unit in filter(None, re.split(r"[ ~]", line.partition("\t")[2])):
            text, _, tag = unit.rpartition("|") if "|" in unit else (unit, "", "")
            own = [word for word in text.split("_") if word] or [text or "~"]
            places = waiting.pop() if text.startswith("_") and waiting else ()
            places += tuple(range(count, count := count + len(own)))
            words += own
            if not tag:
                waiting.append(places)
            elif len(places) > 1:
                gold[places] = tag.partition("-")[0]
        sentences.append(" ".join(words))
    doc = sg.analyze("\n".join(sentences), pretokenized=True)
    assert len(doc) == count
    return doc, gold


def places_of(expression: sg.mwe.Expression) -> tuple[int, ...]:
    return tuple(token.index for token in expression.tokens)


def score(path: Path) -> Score:
    """An expression is right if it has exactly the right words."""
    doc, gold = read(path)
    return Score.of(set(gold), set(map(places_of, sg.mwe.find(doc))))
