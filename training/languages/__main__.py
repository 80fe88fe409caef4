"""Rebuild the language identifier, and score it: python training/languages DATA"""

import lzma
import sys
from collections import Counter
from pathlib import Path

import sources

from syntagma.classify.language import SHIPPED, LanguageIdentifier
from syntagma.classify.spelling import Profile

# A script all but names these languages, so they need few words and n-grams.
OWN_SCRIPT = set("am bn bo el gu he hy ka km kn lo ml my pa si ta te th".split())


def mixed(*parts: tuple[float, Counter[str]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for weight, part in parts:
        total = part.total()
        counts.update({word: weight * count / total for word, count in part.items()})
    return counts


def profile(code: str, declaration: str, prior: int, data: Path) -> Profile:
    counts = sources.frequencies(code) or mixed(
        (1, sources.declaration(declaration) if declaration != "-" else Counter()),
        (1, sources.messages(code)),
        (1, sources.treebank(data / "ud/mr_ufal-train.conllu.xz") if code == "mr" else Counter()),
        (3, sources.everyday(code)),
    )
    if code in OWN_SCRIPT:
        sizes = 20, 150
    elif code in ("zh", "ja", "ko"):
        sizes = (300, 1000) if code == "ko" else (4500, 1500)
    else:
        sizes = (5000 if prior > 1 or code == "ms" else 1800), 2850
    return Profile.of(sources.in_own_script(counts), *sizes)


def score(identifier: LanguageIdentifier, data: Path) -> None:
    codes = {code: code[:2] for code in ("deu", "fra", "hin", "kor")}
    codes |= {"spa": "es", "ind": "id", "mar": "mr", "cmn": "zh", "jpn": "ja"}
    with lzma.open(data / "mt/tatoeba-dev.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    gold = [(row[2], codes[row[0]]) for row in rows] + [(row[1], "en") for row in rows]
    guesses = [(code, identifier.identify(text)) for text, code in gold]
    for code in dict(guesses):
        own = Counter(guess for right, guess in guesses if right == code)
        print(f"{code}: {own[code] / own.total():.1%}", own.most_common(4)[1:])
    print(f"All {len(gold):,}: {sum(a == b for a, b in guesses) / len(gold):.2%}")


def main(data: Path) -> None:
    rows = [x.split() for x in (sources.HERE / "languages.txt").read_text("utf-8").splitlines()[1:]]
    identifier = LanguageIdentifier.from_profiles(
        {code: profile(code, file, int(prior), data) for code, _, file, prior in rows},
        {code: name for code, name, _, _ in rows},
        {code: int(prior) for code, _, _, prior in rows},
    )
    identifier.save(SHIPPED)
    print(identifier, f"{SHIPPED.stat().st_size:,} bytes")
    score(identifier, data)


main(Path(sys.argv[1]))
