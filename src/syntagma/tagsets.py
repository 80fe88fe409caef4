"""Tag sets and the maps between them, and IOB tags to and from spans."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from syntagma.core._kernels.sequences import chunks_of
from syntagma.core.errors import ArgumentError

Chunk = tuple[int, int, str]  # Start, stop and label.

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)

# The web treebanks' additions to the Penn tags, and their names for brackets.
_PENN_OF_WEB = {
    "-LRB-": "(",
    "-RRB-": ")",
    "ADD": "NN",
    "AFX": "JJ",
    "GW": "NN",
    "HYPH": ":",
    "NFP": "SYM",
    "XX": "FW",
}
# The twelve coarse tags of Petrov, Das and McDonald (2012), which NLTK calls "universal".
_UNIVERSAL_OF_PENN = {
    penn: universal
    for universal, tags in {
        "ADJ": "JJ JJR JJS",
        "ADP": "IN",
        "ADV": "RB RBR RBS WRB",
        "CONJ": "CC",
        "DET": "DT EX PDT WDT",
        "NOUN": "NN NNS NNP NNPS",
        "NUM": "CD",
        "PRON": "PRP PRP$ WP WP$",
        "PRT": "POS RP TO",
        "VERB": "MD VB VBD VBG VBN VBP VBZ",
        ".": "! # $ '' ( ) , . : ? `` -LRB- -RRB-",
    }.items()
    for penn in tags.split()
}


UNIVERSAL_OF_UPOS = {
    **{tag: tag for tag in "ADJ ADP ADV DET NOUN NUM PRON VERB X".split()},
    "AUX": "VERB", "CCONJ": "CONJ", "INTJ": "X", "PART": "PRT",
    "PROPN": "NOUN", "PUNCT": ".", "SCONJ": "ADP", "SYM": "X",
}  # fmt: skip
_UNIVERSAL_OF_BROWN = {
    brown: universal
    for universal, tags in {
        "ADJ": "AP JJ JJR JJS JJT OD",
        "ADP": "CS IN",
        "ADV": "* QL QLP RB RBR RBT RN WQL WRB",
        "CONJ": "CC",
        "DET": "ABX AT DT DT$ DTI DTS DTX PP$ WDT WP$",
        "NOUN": "CD$ NN NN$ NNS NNS$ NP NP$ NPS NPS$ NR NR$ NRS PN PN$",
        "NUM": "CD",
        "PRON": "PP$$ PPL PPLS PPO PPS PPSS WPO WPS",
        "PRT": "ABL ABN AP$ EX JJ$ RB$ RP TO UH",
        "VERB": "BE BED BEDZ BEG BEM BEN BER BEZ DO DOD DOZ HV HVD HVG HVN HVZ "
        "MD VB VBD VBG VBN VBZ",
        ".": "' '' ( ) , -- . : ``",
    }.items()
    for brown in tags.split()
}
_IRREGULAR_IN_BROWN = {"DO+PPSS": "X", "WDT+BER+PP": "X", "WDT+DO+PPS": "X", "WRB+IN": "PRT"}


@lru_cache(2048)
def _universal_of_brown(tag: str) -> str:
    """Titles, headlines and cited words go by their base, and a contraction with a verb is PRT."""
    base = re.sub(r"(?<=\w)\*|-(?:TL|HL|NC|T|N)\b", "", tag or "")
    if base in _IRREGULAR_IN_BROWN:
        return _IRREGULAR_IN_BROWN[base]
    first, *rest = (_UNIVERSAL_OF_BROWN.get(part, "X") for part in base.split("+"))
    return "PRT" if "VERB" in rest and first not in ("VERB", "X") else first


def universal_tag(penn: str) -> str:
    """Return the coarse tag for a Penn Treebank tag, or `X` where there is none."""
    known = _UNIVERSAL_OF_PENN.get(penn)
    return known or _UNIVERSAL_OF_PENN.get((penn or "").partition("|")[0], "X")  # As `VBG|NN`.


_TO_UNIVERSAL: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(["brown", "en-brown"], _universal_of_brown),
    **dict.fromkeys(["ptb", "en-ptb", "wsj", "en-wsj"], universal_tag),
}


def tag_map(source: str, target: str) -> Callable[[str], str]:
    """Return the map from `brown`, or from the Penn tags (`en-ptb`, `wsj`), to `universal`."""
    if target != "universal" or source not in _TO_UNIVERSAL:
        raise ArgumentError(
            f"there is no map from {source} to {target}", fix="Map brown or en-ptb to universal"
        )
    return _TO_UNIVERSAL[source]


@lru_cache(2048)
def map_tag(source: str, target: str, source_tag: str) -> str:
    """Return a tag in another tagset.

    >>> map_tag("brown", "universal", "NN-TL")
    'NOUN'
    """
    return tag_map(source, target)(source_tag)


def str2tuple(s: str, sep: str = "/") -> tuple[str, str | None]:
    """Split `dog/nn` into the word and its tag in capitals, or `None` if it has no tag."""
    word, found, tag = s.rpartition(sep)
    return (word, tag.upper()) if found else (s, None)


def penn_tag(word: str, web_tag: str) -> str:
    """Return the classic Penn Treebank tag for a tag of the English Web Treebank.

    >>> penn_tag("to", "IN"), penn_tag("(", "-LRB-"), penn_tag("dog", "NN")
    ('TO', '(', 'NN')
    """
    return "TO" if word in ("to", "To", "TO") else _PENN_OF_WEB.get(web_tag, web_tag)


def iob_to_chunks(tags: Iterable[str]) -> list[Chunk]:
    """Return the spans that IOB tags mark. An `I-` tag with nothing to continue opens a span.

    IOBES and BILOU are read too: `E-` and `L-` end a span, and `S-` and `U-` are a whole one.

    >>> iob_to_chunks(["B-ORG", "I-ORG", "O", "I-LOC", "B-LOC", "E-LOC"])
    [(0, 2, 'ORG'), (3, 4, 'LOC'), (4, 6, 'LOC')]
    """
    return chunks_of(tags)


def chunks_to_iob(chunks: Iterable[Chunk], length: int) -> list[str]:
    """Return IOB2 tags for `length` words, given spans that do not overlap."""
    tags = ["O"] * length
    for start, stop, label in chunks:
        tags[start:stop] = [f"B-{label}"] + [f"I-{label}"] * (stop - start - 1)
    return tags
