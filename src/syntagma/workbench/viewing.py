"""The Analyse view: a page of sentences, with their pictures."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from pydantic import Field

from syntagma import doc, wordnet
from syntagma.doc import records
from syntagma.workbench import limits, words
from syntagma.workbench.analysis import SAMPLE, AnalyzeRequest, analysed, layers_of, pipeline_for
from syntagma.workbench.messages import Answer, example
from syntagma.workbench.sentences import Chain, DrawnSentence, Predicate


class ViewRequest(AnalyzeRequest):
    model_config = example(text=SAMPLE, layers=["default", "constituents", "roles", "coref"])

    offset: int = Field(0, ge=0, le=limits.TEXT)
    """The first sentence to draw, from 0."""
    limit: int = Field(20, ge=1, le=100)


class View(Answer):
    lang: str
    layers: list[str]
    """Those that ran."""
    sentence_count: int
    token_count: int
    offset: int
    sentences: list[DrawnSentence]
    chains: list[Chain]
    """Those of the whole text."""
    senses: dict[str, str]
    """The definition of each sense on this page."""


def view(request: ViewRequest) -> View:
    """Analyse a text, and draw a page of its sentences.

    A layer that the language lacks, or senses without WordNet, is left out with a warning.
    """
    lang, asked = request.language(), ["default"] if request.layers is None else request.layers
    lacking = [name for name in asked if name not in ("default", *layers_of(lang))]
    warned = [f"The model for {lang} has no {', '.join(lacking)}."] if lacking else []
    if "senses" in asked and "senses" not in lacking and not words.has_wordnet():
        lacking.append("senses")
        warned.append("Senses need WordNet. Run `syntagma data get wordnet`.")
    pipeline = pipeline_for(lang, [name for name in asked if name not in lacking])
    document, layers = analysed(pipeline, request.text, request.pretokenized), pipeline.layers
    page = document.sentences[request.offset : request.offset + request.limit]
    drawn = [_drawn(document, sentence, layers) for sentence in page]
    senses = (token.sense for each in drawn for token in each.tokens if token.sense)
    return View(
        lang=lang,
        layers=[*layers],
        sentence_count=len(document.sentences),
        token_count=len(document),
        offset=request.offset,
        sentences=drawn,
        chains=Chain.all_in(document) if "coref" in layers else [],
        senses={name: wordnet.synset(name).definition() for name in senses},
        warnings=warned,
    )


def _drawn(document: doc.Doc, sentence: doc.Sentence, layers: Sequence[str]) -> DrawnSentence:
    drawers: dict[str, Callable[[], str]] = {
        "entities": partial(sentence.to_html, "entities"),
        "dependencies": sentence.to_svg,
        "constituents": lambda: sentence.tree.to_svg(),
        "roles": partial(sentence.to_html, "roles"),
        "coref": partial(sentence.to_html, "coref"),
    }
    (line,) = records.json_lines(document.columns, sentence.number, sentence.number + 1)
    return DrawnSentence(
        **json.loads(line),
        pictures={name: draw() for name, draw in drawers.items() if name in layers},
        predicates=Predicate.all_in(sentence) if "roles" in layers else [],
    )
