"""The corpora of the English model, read from the data folder and from nltk_data."""

import lzma
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.strings import Labels
from syntagma.data import find
from syntagma.doc import conllu_reader
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences
from syntagma.morphology import inflect
from syntagma.morphology.lemmas import Dictionary
from syntagma.tagsets import Chunk, chunks_to_iob, iob_to_chunks

KINDS = {
    **dict.fromkeys(["PER", "P"], "PERSON"),
    **dict.fromkeys(["ORG", "O"], "ORG"),
    **dict.fromkeys(["LOC", "L"], "LOC"),
}
_UPOS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ"}


class Gold(NamedTuple):
    ewt: Columns
    gum: Columns
    wikigold: Columns


def gold(data: Path) -> Gold:
    ewt, gum = (treebank(data / f"ud/en_{name}-train.conllu.xz") for name in ("ewt", "gum"))
    wikigold = entity_corpus(data / "ner/wikigold-train.conll.xz")
    return Gold(with_listed_entities(ewt), with_lemmas_of(gum, ewt), wikigold)


def read_compressed(path: Path) -> str:
    return lzma.decompress(path.read_bytes()).decode()


def treebank(path: Path) -> Columns:
    return conllu_reader.parse(read_compressed(path), str(path))


def in_sentences_of(columns: Columns, words: list[int]) -> NDArray[np.bool_]:
    """Say of each word whether it shares a sentence with one of the `words`."""
    sentences = columns.sentence_starts.searchsorted(np.arange(len(columns)), "right")
    return np.isin(sentences, sentences[words])


def with_lemmas_of(columns: Columns, model: Columns) -> Columns:
    """Settle where two treebanks disagree (is `people` a form of `person`?) by the second."""

    def words(treebank: Columns) -> list[tuple[str, str]]:
        return list(zip(treebank.words.forms.strings(), treebank.strings("xpos"), strict=True))

    counts = Counter(zip(words(model), model.strings("lemma"), strict=True))
    totals = Counter(words(model))
    settled = {word: lemma for (word, lemma), n in counts.items() if n > 0.9 * totals[word] > 2}
    lemmas = Labels.of(map(settled.get, words(columns), columns.strings("lemma")))
    return replace(columns, labels={**columns.labels, "lemma": lemmas})


def with_entities(columns: Columns, entities: list[Chunk]) -> Columns:
    tags = Labels.of(chunks_to_iob(entities, len(columns)))
    return replace(columns, labels={**columns.labels, "entity": tags})


def with_listed_entities(ewt: Columns) -> Columns:
    """Add the model-labelled entities of `entities.txt`."""
    listed = Path(__file__).with_name("entities.txt").read_text()
    entities = []
    for sentence, spans in re.findall(r"^(\d+) (.*)", listed, re.MULTILINE):
        start = int(ewt.sentence_starts[int(sentence) - 1])
        for kind, first, last in re.findall(r"([POL])(\d+)-?(\d*)", spans):
            entities.append((start + int(first) - 1, start + int(last or first), KINDS[kind]))
    return with_entities(ewt, entities)


def entity_corpus(path: Path) -> Columns:
    """Read a word and its IOB tag from each line, keeping people, organisations and places.

    Sentences that label a Twitter handle are left out: elsewhere a handle is not an entity.
    """
    sentences, tags = [], []
    for block in re.split(r"\n\s*\n", read_compressed(path)):
        lines = (line for line in block.splitlines() if not line.startswith(("# ", "-DOCSTART")))
        rows = [row for line in lines if len(row := line.split()) > 1]
        if not any(row[0][0] == "@" and row[-1] != "O" for row in rows):
            sentences.append([row[0] for row in rows])
            tags += [row[-1] for row in rows]
    text, words = given_sentences(sentences)
    columns = Columns(text, words, np.flatnonzero(words.marks).astype(np.int32))
    entities = [(i, j, KINDS[kind]) for i, j, kind in iob_to_chunks(tags) if kind in KINDS]
    return with_entities(columns, entities)


def _wordnet_lines(name: str) -> Iterator[list[str]]:
    lines = find(f"corpora/wordnet/{name}").read_text().splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def wordnet_dictionary() -> Dictionary:
    """Return WordNet's lemmas, and its irregular forms under the tags that they can have."""
    lemmas = {
        upos: [row[0] for row in _wordnet_lines(f"index.{part}") if row[0].isalpha()]
        for part, upos in _UPOS.items()
    }
    irregular: dict[tuple[str, str], dict[str, str]] = {}
    for part, upos in _UPOS.items():
        known = set(lemmas[upos])
        for form, *bases in _wordnet_lines(f"{part}.exc"):
            lemma = next((base for base in bases if base in known and base != form), None)
            if lemma and form.isalpha():
                for xpos in _inflected_tags(part, form):
                    irregular.setdefault((upos, xpos), {})[form] = lemma
    for xpos in ("VBD", "VBN"):  # WordNet lists no form that is its own lemma, such as `beat`.
        irregular["VERB", xpos] |= {v: v for v in lemmas["VERB"] if inflect(v, xpos) == v}
    return Dictionary(lemmas, irregular)


def _inflected_tags(part: str, form: str) -> list[str]:
    if part == "verb":
        return ["VBG"] if form.endswith("ing") else ["VBZ"] if form[-1] == "s" else ["VBD", "VBN"]
    return ["NNS"] if part == "noun" else ["JJS"] if form.endswith("st") else ["JJR"]


def wordnet_words() -> set[str]:
    """Return the words of WordNet's names, and the lemmas that its tagged texts attest."""
    words = {row[0].partition("%")[0] for row in _wordnet_lines("index.sense") if row[3] != "0"}
    for row in _wordnet_lines("data.noun"):
        if "@i" in row:
            for name in row[4 : 4 + 2 * int(row[3], 16) : 2]:
                words.update(name.lower().split("_"))
    return {word for word in words if word.isalpha()}
