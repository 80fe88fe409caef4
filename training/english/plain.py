"""The plain text that the teacher labels. Each source is a list of paragraphs."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import sources

from syntagma.core.reading import read_text
from syntagma.data import find
from syntagma.doc.words import GLUED_BEFORE, NEW_PARAGRAPH, SURE_START, Words, lay_out
from syntagma.tokenize import TreebankWordDetokenizer
from syntagma.tokenize.segmenter import Segmenter

_LONGEST_PASSAGE = 80
_SHARED_RUN = 8  # Words. A passage that shares so many with development text is left out.
_HELD_OUT = ("ewt", "gum", "gum-nc")
_detokenize = TreebankWordDetokenizer().detokenize

Runs = set[tuple[str, ...]]


def texts(data: Path) -> dict[str, list[str]]:
    """Inaugural addresses are not among them, since GUM's development split has one."""
    tweets = [data / f"ner/{name}-train.conll.xz" for name in ("btc", "wnut17")]
    return {
        "masc": list(_masc()),
        "reviews": list(_reviews()),
        "pros-and-cons": list(_pros_and_cons())[::3],
        "tweets": [line for path in tweets for line in _tagged_sentences(path)],
        "messages": re.findall(r"\t(.*)", read_text(data / "classify/sms_spam-train.tsv.xz")),
        "wikigold": list(_tagged_sentences(data / "ner/wikigold-train.conll.xz")),
        "filings": list(_tagged_sentences(data / "ner/sec_filings-train.conll.xz")),
        "flights": _treebank_sentences(data / "ud/en_atis-train.conllu.xz")[::2],
        "learners": _treebank_sentences(data / "ud/en_eslspok-train.conllu.xz"),
        "examples": _wordnet_examples(),
        "names": _wordnet_names(),
        "speeches": [*map(_latin, sorted(find("corpora/state_union").glob("[12][09][7-90]*.txt")))],
        "semcor": list(_semcor()),
        "fiction": [
            _latin(find(f"corpora/gutenberg/{name}.txt"))
            for name in ("bryant-stories", "chesterton-brown", "carroll-alice")
        ],
    }


def passages(paragraphs: list[str], segmenter: Segmenter, held_out: Runs) -> tuple[str, Words]:
    """Split a source into words, and keep each passage once, unless it has a `held_out` run."""
    words = segmenter.split("\n\n".join(paragraphs))
    forms, marks = words.forms.strings(), words.marks.tolist()
    starts = np.flatnonzero(words.marks & SURE_START).tolist()
    kept: dict[tuple[str, ...], list[int]] = {}
    for start, stop in zip(starts, [*starts[1:], len(forms)], strict=True):
        if stop - start <= _LONGEST_PASSAGE and held_out.isdisjoint(_runs(forms[start:stop])):
            first = marks[start] if marks[start] & NEW_PARAGRAPH else marks[start] & ~GLUED_BEFORE
            kept.setdefault(tuple(forms[start:stop]), [first, *marks[start + 1 : stop]])
    return lay_out([f for each in kept for f in each], (m for each in kept.values() for m in each))


def held_out(data: Path) -> Runs:
    """Return the runs of words in the development splits."""
    splits = (sources.treebank(data / f"ud/en_{name}-dev.conllu.xz") for name in _HELD_OUT)
    return {run for split in splits for run in _runs(split.words.forms.strings())}


def _runs(forms: list[str]) -> Iterator[tuple[str, ...]]:
    words = [form.lower() for form in forms if form.isalpha()]
    return zip(*(words[i:] for i in range(_SHARED_RUN)), strict=False)


def _latin(path: Path) -> str:
    return path.read_text("latin-1")


def _masc() -> Iterator[str]:
    masc = find("corpora/masc_tagged")
    for entry in (masc / "categories.txt").read_text().splitlines():
        name, genre = entry.split()
        # The Enron mail may be in EWT's dev and test sets, and the WSJ is the Penn Treebank's.
        enron = genre == "email" and "lists-" not in name
        if "wsj" not in name and not enron and (masc / name).exists():
            for line in (masc / name).read_text("utf-8", "ignore").splitlines():
                text = _detokenize([word.rpartition("_")[0] for word in line.split()])
                yield re.sub(r" ?’ (?=(s|t|d|m|re|ve|ll)\b)", "’", text)


def _reviews() -> Iterator[str]:
    for corpus in ("product_reviews_1", "product_reviews_2"):
        for path in sorted(find(f"corpora/{corpus}").glob("*.txt")):
            for line in re.findall(r"(?:##|^\[t\])(.+)", _latin(path), re.MULTILINE):
                yield _detokenize(line.split())
    for line in _latin(find("corpora/comparative_sentences/labeledSentences.txt")).splitlines():
        if not re.match(r"\*|</?cs|\d_", line):
            yield _detokenize(line.split())


def _pros_and_cons() -> Iterator[str]:
    for kind in ("Pros", "Cons"):
        text = _latin(find(f"corpora/pros_cons/Integrated{kind}.txt"))
        yield from map(html.unescape, re.findall(f"<{kind}>(.*)</{kind}>", text))


def _tagged_sentences(path: Path) -> Iterator[str]:
    columns = sources.entity_corpus(path)
    forms = columns.words.forms.strings()
    for start, stop in columns.sentence_bounds():
        yield html.unescape(_detokenize(forms[start:stop]).replace("# ", "#").replace("@ ", "@"))


def _treebank_sentences(path: Path) -> list[str]:
    return [_detokenize(line.split()) for line in re.findall("# text = (.*)", read_text(path))]


def _wordnet_examples() -> list[str]:
    """They use many words in each of their parts of speech. Most are written as sentences here."""
    parts = (
        _latin(find(f"corpora/wordnet/data.{part}")) for part in ("noun", "verb", "adj", "adv")
    )
    examples = [each for text in parts for each in re.findall(r'; "([^"\n]+)"', text)]
    return [
        each[0].upper() + each[1:] + "." * each[-1].isalpha() if each.count(" ") > 3 else each
        for each in (example.replace("`", "'") for example in examples)
    ]


def _wordnet_names() -> list[str]:
    """Define each person, place and other instance in a sentence, as an encyclopedia would."""
    nouns = _latin(find("corpora/wordnet/data.noun"))
    found = re.findall(r"^(?:\S+ ){4}(\S+)[^|\n]* @i [^|\n]*\| ([^;(\n]*)", nouns, re.MULTILINE)
    return [f"{name.replace('_', ' ')}, {gloss.strip()}." for name, gloss in found]


def _semcor() -> Iterator[str]:
    for path in sorted(find("corpora/semcor").glob("brown[12]/tagfiles/*.xml")):
        for sentence in re.findall(r"<s .*?</s>", _latin(path), re.DOTALL):
            words = " ".join(re.findall(r">([^<\n]+)</", sentence)).replace("_", " ")
            yield html.unescape(_detokenize(words.split()))
