"""Sentences whose words are tagged with senses: SemCor, and the Senseval and SemEval sets."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, fromstring

from syntagma import corpus
from syntagma.core.errors import FormatError
from syntagma.core.reading import read_blocks, read_text
from syntagma.core.writing import StrPath
from syntagma.corpus.reader.markup import sense_keys
from syntagma.wordnet import standard
from syntagma.wordnet.database import Database
from syntagma.wsd.passages import Passage
from syntagma.wsd.targets import Target

_PART_OF_KEY = dict(zip("12345", "nvara", strict=True))


class Tagged(NamedTuple):
    """`senses` gives, for a token's index, the key of each sense that is right for it."""

    tokens: list[str]
    senses: dict[int, list[str]]


def cases_of(
    sentences: Iterable[Tagged], passage: Passage, database: Database
) -> Iterator[tuple[Target, set[int]]]:
    """Yield each tagged word of the analysed `sentences`, and the synsets that are right for it."""
    first = 0
    for number, (tokens, senses) in enumerate(sentences, 1):
        for index, given in senses.items():
            keys = [given] if isinstance(given, str) else given
            lemma, _, rest = keys[0].lower().partition("%") if keys else ("", "", "")
            if rest[:1] not in _PART_OF_KEY or index not in range(len(tokens)):
                cause = f"{index!r}: {keys} is not a token's position and its sense keys"
                raise FormatError(cause, at=f"sentence {number}", fix="Write 1: ['dog%1:05:00::']")
            own = tuple(database.senses(lemma, _PART_OF_KEY[rest[0]]))
            rows = map(database.lemma_of_key, keys)
            gold = {database.owners[row] for row in rows if row is not None}
            yield Target(passage.head(first + index), passage.words(first + index), own), gold
        first += len(tokens)


def read_semcor(fileids: str | Iterable[str] | None = None) -> list[Tagged]:
    """Read SemCor, less the senses that WordNet 3.0 lacks and the classes given to names."""
    names = [fileids] if isinstance(fileids, str) else fileids
    found = []
    for name in corpus.semcor.fileids() if names is None else names:
        for sentence in corpus.semcor.xml(name).iter("s"):
            senses = {}
            for index, word in enumerate(sentence):
                keys = [] if "pn" in word.attrib else sense_keys(word)
                if known := [k for k in keys if standard.database.lemma_of_key(k) is not None]:
                    senses[index] = known
            found.append(Tagged([word.text or "" for word in sentence], senses))
    return found


def read_senseval(data: StrPath, keys: StrPath) -> list[Tagged]:
    """Read a pair of files, `.data.xml` and `.gold.key.txt`, in the unified format."""
    rows = filter(None, map(str.split, read_text(keys).split("\n")))
    answers = {name: own for name, *own in rows}
    try:
        sentences = list(fromstring(b"".join(read_blocks(data))).iter("sentence"))
    except ParseError as error:
        raise FormatError(f"this is not XML ({error})", at=data) from error
    if not sentences:
        raise FormatError("it has no <sentence> element", at=data, fix="Name a .data.xml file")
    for word in (word for sentence in sentences for word in sentence.iter("instance")):
        if not answers.get(word.get("id", "")):
            fix = f"Name the keys that go with {data}"
            raise FormatError(f"it has no key for {word.get('id')}", at=keys, fix=fix)
    return [
        Tagged(
            [word.text or "" for word in sentence],
            {
                i: answers[word.attrib["id"]]
                for i, word in enumerate(sentence)
                if word.tag == "instance"
            },
        )
        for sentence in sentences
    ]
