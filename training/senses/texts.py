"""The sentences that the sense model learns from."""

import lzma
import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import syntagma as sg
from syntagma.wordnet import Synset
from syntagma.wordnet.database import Database
from syntagma.wordnet.lookup import base_forms
from syntagma.wsd import Tagged

_PLAIN_WORDS = 700_000


def semcor_files() -> dict[str, list[str]]:
    """Split the documents that have all their words tagged. The rest tag only verbs."""
    names = sg.corpus.semcor.fileids()
    whole = [name for name in names if not name.startswith("brownv")]
    held = {"dev": whole[3::10], "test": whole[8::10]}
    return held | {"train": [name for name in names if name not in held["dev"] + held["test"]]}


def ambiguous_synsets(database: Database) -> list[int]:
    """Return those that compete with another for some word, or for a form of one."""
    found = set()
    for word, part in product(database.words, "nvar"):
        if database.senses(word, part):
            forms = [word] if part == "v" else base_forms(database, word, part)
            senses = [sense for form in forms for sense in database.senses(form, part)]
            found.update(database.owners[sense] for sense in senses if len(senses) > 1)
    return sorted(found)


def examples(synset: Synset) -> Iterator[Tagged]:
    """Yield its examples, each with the lemma that it shows tagged."""
    lemmas = {lemma.name().lower(): lemma for lemma in synset.lemmas()}
    database, part = synset.database, synset.pos().replace("s", "a")
    for tokens in map(sg.word_tokenize, synset.examples()):
        spans = ((i, i + size) for size in (3, 2, 1) for i in range(len(tokens) - size + 1))
        for i, j in spans:
            phrase = "_".join(tokens[i:j])
            if own := [f for f in base_forms(database, phrase.lower(), part) if f in lemmas]:
                if len(database.senses(own[0], part)) > 1:
                    yield Tagged([*tokens[:i], phrase, *tokens[j:]], {i: [lemmas[own[0]].key()]})
                break


def plain_sentences(data: Path) -> list[list[str]]:
    """Return a sample of modern text, for the teacher to label."""
    found = list(dict.fromkeys(tuple(each) for each in _plain(data) if 6 <= len(each) <= 50))
    random.Random(0).shuffle(found)
    chosen, size = [], 0
    while found and size < _PLAIN_WORDS:
        chosen.append(list(found.pop()))
        size += len(chosen[-1])
    return chosen


def _plain(data: Path) -> Iterator[list[str]]:
    for name in ("en_ewt", "en_gum"):
        conllu = lzma.decompress((data / f"ud/{name}-train.conllu.xz").read_bytes()).decode()
        for sentence in sg.Doc.from_conllu(conllu).sentences:
            yield [token.text for token in sentence]
    masc = sg.data.find("corpora/masc_tagged")
    for entry in (masc / "categories.txt").read_text().splitlines():
        name = entry.split()[0]
        if "wsj" not in name and (masc / name).exists():  # SemEval-2007 is from that paper.
            for line in (masc / name).read_text("utf-8", "ignore").splitlines():
                yield [word.rpartition("_")[0] or word for word in line.split()]
    for name in sg.corpus.state_union.fileids()[-25:]:
        yield from map(sg.word_tokenize, sg.sent_tokenize(sg.corpus.state_union.raw(name)))
