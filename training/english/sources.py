"""The corpora of the English model, read from the data folder and from nltk_data."""

import lzma
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from syntagma.core.strings import Labels
from syntagma.data import find
from syntagma.doc import conllu_reader
from syntagma.doc.columns import Columns
from syntagma.doc.words import GLUED_AFTER, GLUED_BEFORE, SURE_START, given_sentences, lay_out
from syntagma.morphology.lemmas import Dictionary
from syntagma.tagsets import Chunk, chunks_to_iob, iob_to_chunks
from syntagma.tokenize import TreebankWordDetokenizer
from syntagma.tokenize.segmenter import Segmenter

KINDS = {
    **dict.fromkeys(["PER", "person"], "PERSON"),
    **dict.fromkeys(["ORG", "corporation", "group"], "ORG"),
    **dict.fromkeys(["LOC", "location"], "LOC"),
}
_UPOS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ"}


def read_compressed(path: Path) -> str:
    return lzma.decompress(path.read_bytes()).decode()


def treebank(path: Path) -> Columns:
    return conllu_reader.parse(read_compressed(path), str(path))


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


def entity_corpus(path: Path, word_field: int = 0, tag_field: int = -1) -> Columns:
    """Read a word and its IOB tag from each line, keeping people, organisations and places.

    Sentences that label a Twitter handle are left out: elsewhere a handle is not an entity.
    """
    sentences, tags = [], []
    for block in re.split(r"\n\s*\n", read_compressed(path)):
        lines = (line for line in block.splitlines() if not line.startswith(("# ", "-DOCSTART")))
        rows = [row for line in lines if len(row := line.split()) > 1]
        if not any(row[word_field][0] == "@" and row[tag_field] != "O" for row in rows):
            sentences.append([row[word_field] for row in rows])
            tags += [row[tag_field] for row in rows]
    text, words = given_sentences(sentences)
    columns = Columns(text, words, np.flatnonzero(words.marks).astype(np.int32))
    entities = [(i, j, KINDS[kind]) for i, j, kind in iob_to_chunks(tags) if kind in KINDS]
    return with_entities(columns, entities)


def plain_text(segmenter: Segmenter) -> Columns:
    """Return modern text of many genres and some fiction, split by the rules."""
    sentences: dict[tuple[str, ...], list[int]] = {}
    for text in _plain_texts():
        words = segmenter.split(text)
        forms, marks = words.forms.strings(), (words.marks & (GLUED_BEFORE | GLUED_AFTER)).tolist()
        starts = np.flatnonzero(words.marks & SURE_START).tolist()
        for start, stop in zip(starts, [*starts[1:], len(forms)], strict=True):
            # Only a sentence with a capital past its first word has much to teach about names.
            if 2 <= stop - start <= 60 and any(
                f[0].isupper() and len(f) > 1 for f in forms[start + 1 : stop]
            ):
                sentences[tuple(forms[start:stop])] = [
                    SURE_START | marks[start] & GLUED_AFTER,
                    *marks[start + 1 : stop],
                ]
    text, words = lay_out(
        [form for sentence in sentences for form in sentence],
        [mark for marks in sentences.values() for mark in marks],
    )
    return Columns(text, words, np.flatnonzero(words.marks & SURE_START).astype(np.int32))


def _plain_texts() -> Iterator[str]:
    detokenize = TreebankWordDetokenizer().detokenize
    masc = find("corpora/masc_tagged")
    for entry in (masc / "categories.txt").read_text().splitlines():
        name, genre = entry.split()
        # The Enron mail may be in EWT's dev and test sets, and the WSJ is the Penn Treebank's.
        if (
            "wsj" in name
            or (genre == "email" and "lists-" not in name)
            or not (masc / name).exists()
        ):
            continue
        lines = (masc / name).read_text("utf-8", "ignore").splitlines()
        yield "\n\n".join(
            detokenize([w.rpartition("_")[0] for w in line.split()]) for line in lines
        )
    for path in sorted(find("corpora/state_union").glob("[12][09][089]*.txt")):
        yield path.read_text("latin-1")
    for name in ("austen-persuasion", "chesterton-brown", "bryant-stories"):
        yield find(f"corpora/gutenberg/{name}.txt").read_text("latin-1")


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
