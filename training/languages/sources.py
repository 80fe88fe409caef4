"""Word counts for each language, from the sources that the model's card lists."""

import gzip
import lzma
import re
import unicodedata
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import msgpack

import syntagma as sg
from syntagma.classify._kernels.languages import words

HERE = Path(__file__).parent
EVERYDAY = dict(re.findall(r"\[(.*)\]\n([^\[]*)", (HERE / "everyday.txt").read_text("utf-8")))
_WORDFREQ = {"hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_CYRILLIC = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")
_LISTED = 30_000


def _package(name: str) -> Path:
    return Path(find_spec(name).origin).parent


def _unpacked(name: str):
    data = gzip.decompress((_package("wordfreq") / "data" / f"{name}.msgpack.gz").read_bytes())
    return msgpack.unpackb(data, strict_map_key=False)


def frequencies(code: str) -> Counter[str]:
    """Return wordfreq's shares, or nothing if it lacks the language."""
    counts: Counter[str] = Counter()
    try:
        bands = _unpacked(f"small_{_WORDFREQ.get(code, code)}")[1:]
    except FileNotFoundError:
        return counts
    listed = [(word, 10 ** (-band / 100)) for band, each in enumerate(bands) for word in each]
    for entry, share in listed[:_LISTED]:
        if code == "sr":
            entry = (
                entry.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ").translate(_CYRILLIC)
            )
        for word in words(entry):
            counts[word] += share
    if code == "zh":  # The list has only simplified characters.
        for traditional, simple in _unpacked("_chinese_mapping").items():
            if simple in counts and _is_common(chr(traditional)):
                counts[chr(traditional)] += counts[simple] / 5
    return counts


def _is_common(character: str) -> bool:
    """Whether Big5 has it among its frequently used characters."""
    return b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"


def declaration(name: str) -> Counter[str]:
    return Counter(words(Path(sg.data.find(f"corpora/udhr2/{name}.txt")).read_text("utf-8")))


def messages(code: str) -> Counter[str]:
    """Return the words of Django's translations, less those that were left in English."""
    counts: Counter[str] = Counter()
    for path in sorted(_package("django").glob(f"**/locale/{code}/LC_MESSAGES/*.po")):
        for entry in path.read_text("utf-8").split("\n\n")[1:]:
            english, _, translated = (
                entry.replace('"\n"', "").replace("\\n", " ").partition("msgstr")
            )
            left = {*words(english), "msgstr"}
            counts.update(word for word in words(translated) if word not in left)
    return counts


def treebank(path: Path) -> Counter[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return Counter(words("".join(line[8:] for line in lines if line.startswith("# text ="))))


def everyday(code: str) -> Counter[str]:
    """The lists are ranked, so the counts follow Zipf's law."""
    counts: Counter[str] = Counter()
    for rank, word in enumerate(words(EVERYDAY.get(code, ""))):
        counts[word] += 1 / (rank + 20)
    return counts


def in_own_script(counts: Counter[str]) -> Counter[str]:
    """Drop the words in a script that has under 8% of the text, such as English in Hindi."""
    scripts = {word: unicodedata.name(word[0], "CJK").split()[0][:8] for word in counts}
    scripts = {
        word: re.sub("KATAKANA|IDEOGRAP", "HIRAGANA", name) for word, name in scripts.items()
    }
    shares: Counter[str] = Counter()
    for word, count in counts.items():
        shares[scripts[word]] += count
    least = shares.total() * 0.08
    return Counter({word: n for word, n in counts.items() if shares[scripts[word]] > least})
