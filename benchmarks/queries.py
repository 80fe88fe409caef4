"""Patterns beside spaCy's matchers, and an index of 100 million tokens."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import spacy
import texts
from memory import peak_and_time
from spacy.matcher import DependencyMatcher, Matcher
from timing import HEADER, Comparison, compare, seconds

import syntagma as sg

TOKENS, TYPES = 100_000_000, 500_000
RUNS = {
    '[lemma="take"] []{0,3} [upos="NOUN"]': [{"LEMMA": "take"}, {"OP": "{0,3}"}, {"POS": "NOUN"}],
    '[upos="ADJ"]+ [upos="NOUN"] within s': [
        {"POS": "ADJ"},
        {"POS": "ADJ", "IS_SENT_START": False, "OP": "*"},
        {"POS": "NOUN", "IS_SENT_START": False},
    ],
}
TREE = '[upos="VERB"] >nsubj [] >obj []'


def matchers() -> Iterator[Comparison]:
    """Both sides return every hit, on the same annotation."""
    doc = sg.analyze(texts.novel())
    columns = {"words": "text", "lemmas": "lemma", "pos": "upos", "deps": "deprel"}
    theirs = spacy.tokens.Doc(
        spacy.blank("en").vocab,
        heads=[(token.head or token).index for token in doc],
        **{key: [getattr(token, name) for token in doc] for key, name in columns.items()},
    )
    for text, pattern in RUNS.items():
        matcher = Matcher(theirs.vocab)
        matcher.add("it", [pattern])
        expected = sorted(hit[1:] for hit in matcher(theirs))
        assert expected == [(hit[0].index, hit[-1].index + 1) for hit in doc.match(text)]
        peers = {"spaCy": partial(matcher, theirs)}
        yield compare(f"`{text}`", partial(doc.match, text), peers, rounds=3, target=10)
    nodes = [
        {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": name, "RIGHT_ATTRS": {"DEP": name}}
        for name in ("nsubj", "obj")
    ]
    matcher = DependencyMatcher(theirs.vocab)
    matcher.add("it", [[{"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}, *nodes]])
    expected = sorted(words for _, words in matcher(theirs))
    assert expected == [[word.index for word in hit.words] for hit in doc.match(TREE)]
    peers = {"spaCy": partial(matcher, theirs)}
    yield compare(f"`{TREE}`", partial(doc.match, TREE), peers, rounds=3, target=10)


def _write_corpus(folder: Path) -> list[str]:
    """Write 100 files of made-up words with Zipf's frequencies, and return the words by rank."""
    rng = np.random.default_rng(0)
    words = [
        f"{rank:x}".translate(str.maketrans("0123456789", "ghijklmnop")) + "o"
        for rank in range(TYPES)
    ]
    spellings = np.array([f" {word}" for word in words] + [". The"], object)
    for number in range(100):
        ranks = (TYPES ** rng.random(TOKENS // 105 + 1)).astype(int) - 1
        ranks[::20] = TYPES
        (folder / f"{number}.txt").write_text("".join(spellings[ranks].tolist()))
    return words


def large_index(folder: Path) -> Iterator[list[str]]:
    (folder / "texts").mkdir()
    words = _write_corpus(folder / "texts")
    command = ["index", folder / "texts", "--layers", "tokens", "-o", folder / "index"]
    peak, elapsed = peak_and_time([sys.executable, "-m", "syntagma", *command])
    opening = seconds(partial(sg.CorpusIndex, folder / "index"))
    index = sg.CorpusIndex(folder / "index")
    built = f"{len(index) / elapsed / 1e6:.1f}M tokens/s, {peak / 1e6:.0f} MB"
    yield [f"Indexing {len(index):,} tokens", built, "", "", "1M, 2 GB"]
    yield ["Opening that index", f"{1000 * opening:.0f} ms", "", "", ""]
    first, second, third = words[:3]
    for task, work, target in [
        ("The commonest word, 100 lines", lambda: index.query(first).concordance(100), 10),
        ("A rare word, all its lines", lambda: index.query(words[99_999]).concordance(), 10),
        (
            "Counting the three commonest words in a row",
            lambda: index.query(f"{first} {second} {third}").count(),
            500,
        ),
        (
            "Counting a common word, any word, and `h.*`",
            lambda: index.query(f'"{first}" [] "h.*"').count(),
            500,
        ),
        ("The same with `.*h.*`", lambda: index.query(f'"{first}" [] ".*h.*"').count(), 500),
    ]:
        best = min(seconds(work) for _ in range(3))
        yield [
            task,
            f"{1000 * best:,.{2 * (best < 0.1)}f} ms",
            "",
            "",
            f"{target} ms" + ", missed" * (1000 * best > target),
        ]


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in matchers())
    with tempfile.TemporaryDirectory() as folder:
        yield from large_index(Path(folder))
