"""The pipeline's accuracy on development data, from raw text, by the official UD scorer."""

import io
import lzma
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path

from udtools import udeval

from syntagma import Doc, Pipeline
from syntagma.doc.conllu_writer import write
from syntagma.metrics import Score
from syntagma.neural.training.variants import recased, without_punctuation
from syntagma.tagsets import iob_to_chunks

METRICS = ("Tokens", "Sentences", "UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")
_MOODS = {
    "Imperatives": r"Mood=Imp.*\t0\troot",
    "Questions": r"^# text = .*\?$",
    "Headings and first lines": r"^# newpar_block = head|^# newdoc",
}
_KINDS = {"PER": "PERSON", "ORG": "ORG", "LOC": "LOC"}
_GARDEN_PATHS = [  # Only the words that mislead are tagged.
    "Book/VB that flight.",
    "The old man/VBP a ship.",
    "Time flies/VBZ like an arrow.",
    "Fruit flies/NNS like/VBP a banana.",
    "The old can/NN can/MD hold the water.",
    "That factory can/MD can/VB tuna.",
    "That factory cans/VBZ cans/NNS of tuna and salmon.",
    "The mouse the cat the dog chased/VBD bit/VBD ran/VBD.",
    "Have/VB the students take/VB the exam.",
    "Have/VBP the students taken/VBN the exam?",
]


def read(path: Path) -> str:
    return lzma.decompress(path.read_bytes()).decode()


def raw_text(conllu: str) -> str:
    """Join the `# text` lines by spaces, with a blank line at each `newpar` or `newdoc`."""
    paragraphs = re.split(r"(?m)^# new(?:par|doc)\b.*$", conllu)
    texts = (" ".join(re.findall(r"(?m)^# text = (.*)$", paragraph)) for paragraph in paragraphs)
    return "\n\n".join(filter(None, texts))


def official_scores(pipeline: Pipeline, gold: str) -> list[str]:
    predicted = pipeline(raw_text(gold)).to_conllu()
    both = (udeval.load_conllu(io.StringIO(text), "", {}) for text in (gold, predicted))
    scores = udeval.evaluate(*both)
    return [f"{100 * scores[metric].f1:.1f}" for metric in METRICS]


def entity_score(pipeline: Pipeline, iob2: str, pretokenized: bool) -> Score:
    """Score exact spans and labels on the file's raw text. Offsets leave out the spaces."""
    expected, found = set(), set()
    rows = [line.split("\t") for line in iob2.splitlines() if line and not line.startswith("# ")]
    offsets = [0, *accumulate(len(row[1]) for row in rows)]
    for start, stop, kind in iob_to_chunks(row[2] for row in rows):
        expected.add((offsets[start], offsets[stop], _KINDS[kind]))
    text = raw_text(iob2)
    if pretokenized:
        text = "".join(f"\n{row[1]}" if row[0] == "1" else f" {row[1]}" for row in rows)
    assert "".join(text.split()) == "".join(row[1] for row in rows)
    position = squeezed_position = 0
    for entity in pipeline(text, pretokenized=pretokenized).entities:
        squeezed_position += len("".join(text[position : entity.start].split()))
        position = entity.start
        if entity.label in _KINDS.values():
            end = squeezed_position + len("".join(entity.text.split()))
            found.add((squeezed_position, end, entity.label))
    return Score.of(expected, found)


def _variant(gold: str, change: Callable) -> str:
    columns = change(Doc.from_conllu(gold).columns)
    columns.labels.pop("deps", None)
    columns.labels.pop("misc", None)
    return write(columns, 0, len(columns.sentence_starts))


def _alone(conllu: str, pattern: str) -> str:
    """Keep the sentences that match a pattern, each as a paragraph of its own."""
    blocks = (block for block in conllu.split("\n\n") if re.search(pattern, block, re.MULTILINE))
    return "".join(f"# newpar\n{block}\n\n" for block in blocks)


def rows(pipeline: Pipeline, data: Path) -> Iterator[list[str]]:
    ewt, gum, unseen = (read(data / f"ud/en_{x}-dev.conllu.xz") for x in ("ewt", "gum", "gum-nc"))
    yield ["Text", *METRICS]
    for name, gold in {
        "EWT dev": ewt,
        "GUM dev": gum,
        "GUM dev, unseen genres (fiction, letters and others)": unseen,
        **{f"{kind} in those three": _alone(ewt + gum + unseen, x) for kind, x in _MOODS.items()},
        "EWT dev in capitals": _variant(ewt, lambda columns: recased(columns, str.upper)),
        "EWT dev in lower case": _variant(ewt, lambda columns: recased(columns, str.lower)),
        "EWT dev without punctuation": _variant(ewt, without_punctuation),
    }.items():
        yield [name, *official_scores(pipeline, gold)]


def _with_paragraphs(iob2: str, conllu: str) -> str:
    """Universal NER has the treebank's sentences, but drops its `newpar` lines."""
    blocks = (block for block in conllu.split("\n\n") if "# newpar" in block)
    firsts = {re.search(r"# sent_id = .*\n", block)[0] for block in blocks}
    return re.sub(r"# sent_id = .*\n", lambda m: m[0] + "# newpar\n" * (m[0] in firsts), iob2)


def entity_rows(data: Path) -> Iterator[list[str]]:
    gold = read(data / "ner/uner_en_ewt-dev.iob2.xz")
    pipelines = {name: Pipeline.load(name) for name in ("en", "en-accurate")}
    yield ["Universal NER, EWT dev", *(f"`{name}`: precision, recall, F1" for name in pipelines)]
    with_paragraphs = _with_paragraphs(gold, read(data / "ud/en_ewt-dev.conllu.xz"))
    for name, iob2, pretokenized in [
        ("From raw text with EWT's paragraphs, as above", with_paragraphs, False),
        ("From raw text with breaks only between documents", gold, False),
        ("From its own tokens", gold, True),
    ]:
        yield [name, *(_cell(entity_score(x, iob2, pretokenized)) for x in pipelines.values())]


def _cell(score: Score) -> str:
    return ", ".join(f"{100 * x:.1f}" for x in (score.precision, score.recall, score.f1))


def garden_path_rows(pipeline: Pipeline) -> Iterator[list[str]]:
    """Report the tags of the misleading words. So few sentences make no score."""
    yield ["Sentence", "Wanted", "Found"]
    for marked in _GARDEN_PATHS:
        tags = re.findall(r"(\w+)(?:/(\w+))?", marked)
        doc = pipeline(re.sub(r"/\w+", "", marked))
        words = [token for token in doc if token.text.isalpha()]
        asked = [(word, tag) for word, (_, tag) in zip(words, tags, strict=True) if tag]
        wanted = ", ".join(f"{word.text} {tag}" for word, tag in asked)
        yield [doc.text, wanted, ", ".join(f"{word.text} {word.xpos}" for word, _ in asked)]
