"""Tag sets and the maps between them, and IOB tags to and from spans."""

from collections.abc import Iterable

Chunk = tuple[int, int, str]  # Start, stop and label.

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
        ".": "! # $ '' ( ) , . : ? ``",
    }.items()
    for penn in tags.split()
}


def penn_tag(word: str, web_tag: str) -> str:
    """Return the classic Penn Treebank tag for a tag of the English Web Treebank.

    >>> penn_tag("to", "IN"), penn_tag("(", "-LRB-"), penn_tag("dog", "NN")
    ('TO', '(', 'NN')
    """
    return "TO" if word in ("to", "To", "TO") else _PENN_OF_WEB.get(web_tag, web_tag)


def universal_tag(penn: str) -> str:
    """Return the coarse tag for a Penn Treebank tag, or `X` where there is none."""
    return _UNIVERSAL_OF_PENN.get(penn, "X")


def iob_to_chunks(tags: Iterable[str]) -> list[Chunk]:
    """Return the spans that IOB tags mark. An `I-` tag with nothing to continue opens a span.

    >>> iob_to_chunks(["B-ORG", "I-ORG", "O", "I-LOC", "B-LOC"])
    [(0, 2, 'ORG'), (3, 4, 'LOC'), (4, 5, 'LOC')]
    """
    chunks: list[Chunk] = []
    for i, tag in enumerate(tags):
        if len(tag) < 3:
            continue
        if tag[0] == "I" and chunks and chunks[-1][1:] == (i, tag[2:]):
            chunks[-1] = (chunks[-1][0], i + 1, tag[2:])
        else:
            chunks.append((i, i + 1, tag[2:]))
    return chunks


def chunks_to_iob(chunks: Iterable[Chunk], length: int) -> list[str]:
    """Return IOB2 tags for `length` words, given spans that do not overlap."""
    tags = ["O"] * length
    for start, stop, label in chunks:
        tags[start:stop] = [f"B-{label}"] + [f"I-{label}"] * (stop - start - 1)
    return tags
