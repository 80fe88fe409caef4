"""Compiling and applying transducers, beside foma."""

import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma.fst import FST

EXAMPLES = Path(__file__).parents[1] / "examples/morphology"
WORDS = 100_000


def _stems() -> list[str]:
    """WordNet's one-word lemmas, and Brown's words to make up the number."""
    words = set(map(str.lower, sg.corpus.brown.words()))
    for part in ("noun", "verb", "adj", "adv"):
        index = sg.data.find(f"corpora/wordnet/index.{part}").read_text("utf-8")
        words.update(line.partition(" ")[0] for line in index.splitlines())
    stems = sorted(word for word in words if word.replace("-", "").isalpha())
    return random.Random(0).sample(stems, WORDS)


def _run(folder: Path, *command: str, stdin: str = "") -> None:
    """The input and the output are files, which is the fastest way for the peer."""
    with (
        (folder / (stdin or "english.foma")).open("rb") as source,
        (folder / "out").open("wb") as out,
    ):
        subprocess.run(command, stdin=source, stdout=out, cwd=folder, check=True)


def comparisons() -> Iterator[Comparison]:
    stems = _stems()
    entries = "".join(f"{word} {'Noun' if i % 4 else 'Verb'} ;\n" for i, word in enumerate(stems))
    lexicon = (EXAMPLES / "english.lexc").read_text("utf-8")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lexicon = lexicon.replace("LEXICON Nouns\n", f"LEXICON Nouns\n{entries}")
        (folder / "english.lexc").write_text(lexicon, "utf-8")
        (folder / "english.foma").write_bytes((EXAMPLES / "english.foma").read_bytes())
        (folder / "stems").write_text("\n".join(stems) + "\n", "utf-8")
        yield compare(
            f"Compiling a list of {WORDS:,} words",
            lambda: FST.from_words((folder / "stems").read_text("utf-8").split()),
            {"foma": lambda: _run(folder, "foma", "-q", "-e", "read text stems", "-s")},
            rounds=3,
        )
        for task, file, command in [
            (f"Compiling a lexc lexicon of {WORDS:,} words", "english.lexc", "read lexc"),
            ("The same, composed with four rules", "english.foma", "source"),
        ]:
            foma = ["foma", "-q", "-e", f"{command} {file}", "-s"]
            peers = {"foma": lambda foma=foma: _run(folder, *foma)}
            yield compare(task, lambda file=file: FST.read(folder / file), peers, rounds=3)

        _run(
            folder, "foma", "-q", "-e", "source english.foma", "-e", "save stack english.bin", "-s"
        )
        FST.read(folder / "english.foma").save(folder / "english.fst")
        analyses = [analysis for analysis, _ in FST.load(folder / "english.fst").pairs()]
        random.Random(0).shuffle(analyses)
        forms = FST.load(folder / "english.fst").words()
        random.Random(0).shuffle(forms)
        text = [word.lower() for word in sg.corpus.brown.words()]
        for task, words, method, options in [
            ("Loading it and analysing Brown", text, FST.analyze_all, []),
            ("Loading it and analysing every form", forms, FST.analyze_all, []),
            ("Loading it and generating every form", analyses, FST.generate_all, ["-i"]),
        ]:
            (folder / "words").write_text("\n".join(words) + "\n", "utf-8")
            words = (folder / "words").read_text("utf-8").splitlines()
            flookup = ["flookup", "-x", *options, "english.bin"]
            yield compare(
                task,
                lambda words=words, method=method: method(FST.load(folder / "english.fst"), words),
                {"flookup": lambda flookup=flookup: _run(folder, *flookup, stdin="words")},
                rounds=3,
                amount=len(words),
                unit="words",
            )


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
