"""What the cases run on. Each input comes in three sizes, and anew for each round."""

import hashlib
import io
import random
import re
import sqlite3
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from itertools import count, cycle, islice
from operator import mul
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import texts

import syntagma as sg

ROUNDS = (25, 7, 3)  # At most, for each size.
EXAMPLES = Path(__file__).parents[2] / "examples"
FOLDER = tempfile.TemporaryDirectory()
_NUMBERS = count()
_MADE = {}


class Input(NamedTuple):
    unit: str
    make: Callable[[int, int], object]  # Of a size, and of a place to start in its source.
    tiny: int
    usual: int

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.tiny, self.usual, 10 * self.usual) if self.usual else (self.tiny,)

    def sample(self, size: int, number: int, seed: int) -> object:
        """Return an input that overlaps no other of the case, as far as its source lasts."""
        earlier = sum(map(mul, ROUNDS[:size], self.sizes)) + self.tiny
        return self.make(self.sizes[size], seed + earlier + number * self.sizes[size])

    def at(self, tiny: int, usual: int) -> "Input":
        return self._replace(tiny=tiny, usual=usual)

    def to(self, change: Callable) -> "Input":
        return self._replace(make=lambda n, start: change(self.make(n, start)))

    def paired(self) -> "Input":
        """Return pairs of inputs that mostly overlap, as a reference and a guess do."""
        return self._replace(make=lambda n, at: (self.make(n, at), self.make(n, at + 1 + n // 5)))


def slices(unit: str, source: Callable[[], Sequence], tiny: int, usual: int) -> Input:
    def make(n: int, start: int) -> Sequence:
        whole = source()
        start %= len(whole)
        if start + n > len(whole):
            whole = whole * (1 + (start + n) // len(whole))
        return whole[start : start + n]

    return Input(unit, make, tiny, usual)


def made(unit: str, make: Callable[[int], object], tiny: int, usual: int) -> Input:
    return Input(unit, lambda n, _: make(n), tiny, usual)


def drawn(unit: str, draw: Callable[[np.random.Generator, int], object], *sizes: int) -> Input:
    return Input(unit, lambda n, seed: draw(np.random.default_rng(seed), n), *sizes)


def new_path(suffix: str = "") -> str:
    return str(Path(FOLDER.name, f"{next(_NUMBERS)}{suffix}"))


def written(text: str, suffix: str = ".txt") -> str:
    Path(path := new_path(suffix)).write_text(text, "utf-8")
    return path


def saved(model, suffix: str = "", by: str = "save") -> str:
    getattr(model, by)(path := new_path(suffix))
    return path


def fitted(model, *data, by: str = "fit"):
    getattr(model, by)(*data)
    return model


def once(make: Callable, *arguments: str):
    """Return what `make` returns, which for the same code and arguments is made only once."""
    code = getattr(make, "__code__", None)
    key = (make.__module__, code and (code.co_code, code.co_names, code.co_consts), arguments)
    if key not in _MADE:
        _MADE[key] = make(*arguments)
    return _MADE[key]


def typing_in(lines: list[str], converse: Callable) -> None:
    with patch("sys.stdin", io.StringIO("\n".join([*lines, "quit\n"]))):
        converse()


def example(name: str) -> str:
    return (EXAMPLES / name).read_text("utf-8")


def corrupted(items: Sequence) -> list:
    """Return the items with one in five replaced by another of them."""
    choices = random.Random(0)
    return [choices.choice(items) if i % 5 == 1 else item for i, item in enumerate(items)]


def repeated(items: Sequence, n: int) -> list:
    return list(islice(cycle(items), n))


@cache
def sentences() -> list[str]:
    """Leave out those that are not ASCII, which in this corpus are garbled."""
    found = filter(str.isascii, sg.sent_tokenize(texts.speeches()))
    return [" ".join(sentence.split()) for sentence in found if 40 < len(sentence) < 200]


@cache
def token_lists() -> list[list[str]]:
    return [sg.word_tokenize(sentence) for sentence in sentences()]


@cache
def words() -> list[str]:
    return [word for sentence in token_lists() for word in sentence]


@cache
def plain_words() -> list[str]:
    return [word.lower() for word in words() if word.isalpha()]


@cache
def word_counts() -> Counter:
    return Counter(plain_words())


@cache
def vocabulary() -> list[str]:
    return random.Random(0).sample(list(word_counts()), len(word_counts()))


@cache
def paragraphs() -> list[str]:
    return [" ".join(sentences()[i : i + 5]) for i in range(0, len(sentences()), 5)]


@cache
def analysed() -> list[sg.doc.Sentence]:
    return [s for doc in sg.Pipeline.load().pipe(sentences()[:2500]) for s in doc.sentences]


@cache
def tagged() -> list[list[tuple[str, str]]]:
    return [[(token.text, token.xpos) for token in sentence] for sentence in analysed()]


@cache
def training() -> list[list[tuple[str, str]]]:
    return tagged()[-300:]


@cache
def conllu() -> list[str]:
    return [sentence.to_conllu().strip() + "\n\n" for sentence in analysed()]


@cache
def bracketed() -> list[str]:
    docs = sg.Pipeline.load(layers="constituents").pipe(sentences()[:600])
    return [s.tree.pformat(margin=10**6) for doc in docs for s in doc.sentences]


@cache
def trees() -> list[sg.Tree]:
    return list(map(sg.Tree.fromstring, bracketed()))


@cache
def chunked() -> list[sg.Tree]:
    return list(map(sg.RegexpParser(CHUNK_RULES).parse, tagged()))


@cache
def tweets() -> list[str]:
    return list(sg.corpus.twitter_samples.strings("positive_tweets.json"))


@cache
def labelled() -> list[tuple[str, str]]:
    found = sg.corpus.subjectivity
    pairs = [
        (" ".join(s), label) for label in ("obj", "subj") for s in found.sents(categories=label)
    ]
    return [pair for both in zip(pairs[:5000], pairs[5000:], strict=True) for pair in both]


@cache
def featuresets() -> list[tuple[dict, str]]:
    def features(word: str) -> dict:
        found = {"last": word[-1], "two": word[-2:], "title": word.istitle(), "length": len(word)}
        return {name: str(value) for name, value in found.items()}  # fastnltk takes only strings.

    return [(features(word), tag[0]) for sentence in tagged() for word, tag in sentence]


@cache
def bitext() -> list[tuple[list[str], list[str], str]]:
    pairs = islice(sg.corpus.comtrans.aligned_sents("alignment-de-en.txt"), 3000)
    return [(p.words, p.mots, str(p.alignment)) for p in pairs if 3 < len(p.words) < 25]


@cache
def synset_names() -> list[str]:
    """Return so many that NLTK, which keeps each synset that it has read, seldom sees one twice."""
    return [s.name() for s in random.Random(0).sample(list(sg.wordnet.all_synsets("n")), 30_000)]


@cache
def attachments() -> list[tuple[str, ...]]:
    return [tuple(case)[1:] for case in sg.corpus.ppattach.attachments("devset")]


@cache
def senses() -> list:
    return list(sg.wsd.read_semcor(sg.corpus.semcor.fileids()[-4:]))


@cache
def recording(seconds: int) -> str:
    """Return a file of speech."""
    audio = sg.speech.synthesize(" ".join(sentences()[: 1 + seconds // 4]), voice="espeak")
    return saved(sg.speech.Audio(audio.samples[: seconds * audio.rate], audio.rate), ".wav")


@cache
def index_of(size: int) -> str:
    sg.CorpusIndex.build(written("".join(conllu()[:size]), ".conllu"), folder := new_path())
    return folder


def database(rows: int) -> str:
    with closing(sqlite3.connect(path := new_path(".db"))) as connection, connection:
        connection.execute("CREATE TABLE senator (name TEXT, state TEXT, age INTEGER)")
        people = [(f"Name{n}", ["Ohio", "Texas", "Utah"][n % 3], 30 + n % 50) for n in range(rows)]
        connection.executemany("INSERT INTO senator VALUES (?, ?, ?)", people)
    return path


def mirror(megabytes: int) -> str:
    """Return a folder that serves one package, `toy`, as NLTK's index would."""
    (folder := Path(new_path())).mkdir()
    with zipfile.ZipFile(folder / "toy.zip", "w") as archive:
        archive.writestr("toy/words.txt", "toy " * 250_000 * megabytes)
    checksum = hashlib.md5((folder / "toy.zip").read_bytes()).hexdigest()
    package = f'<package id="toy" subdir="corpora" url="toy.zip" checksum="{checksum}"/>'
    (folder / "index.xml").write_text(f"<nltk_data>{package}</nltk_data>")
    return str(folder)


def misspelt(word: str) -> str:
    return re.sub(r"^(..)(.)(.)", r"\1\3\2", word)


ATTACHMENTS = """
S -> NP VP
VP -> V NP | VP PP
NP -> 'we' | D N | NP PP
PP -> P NP
D -> 'the'
N -> 'law' | 'land'
P -> 'of'
V -> 'made'
"""
CHAINS = ATTACHMENTS.replace(" | VP PP", "").replace("D N | NP PP", "D N PP | D N")  # Unambiguous.
WEIGHTED = """
S -> NP VP [1]
VP -> V NP [0.7] | VP PP [0.3]
NP -> 'we' [0.3] | D N [0.5] | NP PP [0.2]
PP -> P NP [1]
D -> 'the' [1]
N -> 'law' [0.5] | 'land' [0.5]
P -> 'of' [1]
V -> 'made' [1]
"""
NOUNS = "senator farmer teacher nurse soldier child lawyer doctor judge pilot".split()
VERBS = "met thanked helped praised visited".split()
CATEGORIES = r"""
:- S, NP, N
we => NP
the => NP/N
law => N
made => (S\NP)/NP
that => (N\N)/(S/NP)
"""
CHUNK_RULES = "NP: {<DT|PRP.>?<JJ.*>*<NN.*>+}\nVP: {<MD>?<VB.*>+}"

SENTENCES = slices("sentences", sentences, 1, 100)
TEXT = SENTENCES.to(" ".join)
PARAGRAPHS = slices("paragraphs", paragraphs, 3, 50)
TOKEN_LISTS = slices("sentences", token_lists, 1, 100)
WORDS = slices("tokens", words, 10, 2000)
PLAIN_WORDS = slices("words", plain_words, 1, 500)
DISTINCT = slices("distinct words", vocabulary, 1, 200)
LETTERS = slices("characters", texts.speeches, 6, 50)
TAGGED = slices("sentences", tagged, 2, 100)
CONLLU = slices("sentences", conllu, 1, 100).to("".join)
DOC = CONLLU.to(sg.Doc.from_conllu)
BRACKETED = slices("trees", bracketed, 1, 30)
TREES = slices("trees", trees, 2, 30)
CHUNKED = slices("sentences", chunked, 2, 50)
LABELLED = slices("texts", labelled, 6, 100)
FEATURESETS = slices("examples", featuresets, 10, 500)
BITEXT = slices("sentence pairs", bitext, 2, 50)
NOTHING = made("call, with no input", lambda _: None, 1, 0)
CALLS = made("calls", range, 1, 20)
RULES = made(
    "rules",
    lambda n: [
        *(f"all x.(pred{i}(x) -> pred{i + 1}(x))" for i in range(n)),
        "pred0(sam)",
        f"pred{n}(sam)",
    ],
    1,
    5,
)
STORY = drawn(
    "sentences",
    lambda r, n: " ".join(f"The {a} {r.choice(VERBS)} a {b}." for a, b in r.choice(NOUNS, (n, 2))),
    1,
    10,
)
GRAPHS = DOC.at(1, 30).to(
    lambda x: [
        sg.DependencyGraph.of(s).to_conll(4).replace("\troot", "\tROOT") for s in x.sentences
    ]
)
