"""The stretches of a sentence that could be an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from syntagma.extract.parses import Parse
from syntagma.qa import vocabulary as en
from syntagma.qa.questions import NOUNS

_LONGEST = 30  # Words.
_WITHIN_A_PHRASE = ("compound", "flat", "fixed", "nummod", "goeswith", "nmod:desc")
_RANGES = ("-", "–", "—", "to", "and", "or", "×", ":", "/")
_CLOSING = {'"': '"', "“": "”", "‘": "’", "(": ")", "[": "]"}
_OPENERS = ("ADP", "CCONJ", "SCONJ", "PUNCT", "AUX", "PART")


class Candidate(NamedTuple):
    first: int
    stop: int
    head: int
    shape: str  # The first that fits, in the order of `_stretches`.


def candidates(parse: Parse, first: int, stop: int) -> list[Candidate]:
    found: dict[tuple[int, int], Candidate] = {}
    for shape, start, end in _stretches(parse, first, stop):
        if shape != "part of a quantity" and (shape != "quantity" or end - start > 1):
            start, end = _glued(parse, start, end)
        start, end = _trimmed(parse, max(start, first), min(end, stop))
        if 0 < end - start <= _LONGEST and (start, end) not in found:
            found[start, end] = Candidate(start, end, head_of(parse, start, end), shape)
    return list(found.values())


def head_of(parse: Parse, first: int, stop: int) -> int:
    tops = [word for word in range(first, stop) if not first <= parse.heads[word] < stop]
    return max(tops, key=lambda w: (parse.upos[w] not in _OPENERS, len(parse.children[w])))


def _glued(parse: Parse, first: int, stop: int) -> tuple[int, int]:
    """Take in the rest of a word with hyphens, such as `MPEG-4`."""

    def is_joint(word: int) -> bool:
        is_inner = 0 < word < len(parse.words) - 1 and parse.words[word] in ("-", "–", "°")
        return is_inner and " " not in parse.text(word - 1, word + 2)

    while is_joint(first - 1):
        first -= 2
    while is_joint(stop):
        stop += 2
    return first, stop


def _trimmed(parse: Parse, first: int, stop: int) -> tuple[int, int]:
    """Leave out punctuation at the edges, but close a bracket or a quotation that is open."""
    words = parse.words
    while first < stop and parse.upos[first] == "PUNCT":
        first += 1
    while first < stop and (parse.upos[stop - 1] == "PUNCT" or parse.xpos[stop - 1] == "POS"):
        stop -= 1
    if stop < len(words):
        inside = words[first:stop]
        opened = [mark for mark, end in _CLOSING.items() if end == words[stop] and mark in inside]
        stop += any(inside.count(mark) % 2 for mark in opened)
    return first, stop


def _stretches(parse: Parse, first: int, stop: int) -> Iterator[tuple[str, int, int]]:
    yield from _quantities(parse, first, stop)
    yield from _names(parse, first, stop)
    for word in range(first, stop):
        if (
            parse.words[word] in ('"', "“")
            and _CLOSING[parse.words[word]] in parse.words[word + 1 : stop]
        ):
            end = parse.words.index(_CLOSING[parse.words[word]], word + 1)
            if parse.words[first:word].count('"') % 2 == 0:
                yield "quotation", word + 1, end
    for word in range(first, stop):
        tag, relation = parse.upos[word], parse.relations[word]
        if tag in (*NOUNS, "PRON", "NUM", "SYM", "X") and relation not in _WITHIN_A_PHRASE:
            yield from _noun_phrases(parse, word)
        elif tag in ("ADJ", "ADV") or relation == "amod":
            shape = "adverb" if tag == "ADV" else "modifier" if relation == "amod" else "adjective"
            start, end = parse.phrase(word)
            yield shape, start, end
            if (last := parse.conjuncts(word)[-1]) != word:
                yield shape, start, parse.phrase(last)[1]
    for word in range(first, stop):
        if parse.relations[word] == "compound" and parse.upos[word] == "NOUN":
            yield "modifier", parse.extent(word)[0], word + 1
        if marks := [each for each in parse.below(word, "case") if each < word]:
            yield "prepositional phrase", marks[0], parse.phrase(word, base=True)[1]
            yield "prepositional phrase", marks[0], parse.phrase(parse.conjuncts(word)[-1])[1]
        if parse.words[word] == "because":
            ends = (end for end in range(word + 3, stop) if parse.words[end] in (",", ";", "."))
            yield "clause", word, next(ends, stop)
        if parse.upos[word] == "VERB" or parse.below(word, "cop"):
            yield from _clauses(parse, word)


def _entities(parse: Parse, first: int, stop: int) -> Iterator[tuple[int, int]]:
    for word in range(first, stop):
        if parse.entities[word][:1] == "B":
            end = word + 1
            while end < stop and parse.entities[end][:1] == "I":
                end += 1
            yield word, end


def is_number(parse: Parse, word: int) -> bool:
    text = parse.words[word]
    return parse.upos[word] == "NUM" or text[0].isdigit() or text in en.VAGUE_COUNTS


def _quantities(parse: Parse, first: int, stop: int) -> Iterator[tuple[str, int, int]]:
    words = parse.words
    found = [
        (start, end)
        for start, end in _entities(parse, first, stop)
        if parse.entities[start][2:] not in ("PERSON", "ORG", "LOC")
    ]
    for word in range(first, stop):
        if is_number(parse, word) and not (word > first and is_number(parse, word - 1)):
            end = word + 1
            while end < stop and is_number(parse, end):
                end += 1
            found.append((word, end))
    ends = dict(sorted(found))
    ranges = [
        (start, ends[end + 1]) for start, end in found if end + 1 in ends and words[end] in _RANGES
    ]
    for start, end in ranges + found:
        if "%" in words[end : end + 1] or parse.xpos[start - 1] == "$":
            continue
        is_part = any(a <= start and end <= b and (a, b) != (start, end) for a, b in ranges + found)
        yield "part of a quantity" if is_part else "quantity", start, end
        unit = max(parse.heads[word] for word in range(start, end))
        if end <= unit < end + 3 and parse.upos[unit] in (*NOUNS, "SYM"):
            yield "measure", start, unit + 1


def _names(parse: Parse, first: int, stop: int) -> Iterator[tuple[str, int, int]]:
    found = [(a, b) for a, b in _entities(parse, first, stop) if parse.upos[b - 1] != "NUM"]
    start = None
    for word in range(first, stop + 1):
        goes_on = word < stop and (
            (parse.upos[word] == "PROPN" and parse.relations[word] != "nmod:desc")
            or (start is not None and parse.words[word] in ("-", "–", "&"))
            or (start is not None and parse.upos[word] == "NUM" and parse.heads[word] == word - 1)
        )
        if goes_on and start is None:
            start = word
        elif not goes_on and start is not None:
            found.append((start, word))
            start = None
    for start, end in found:
        is_person = parse.entities[start] == "B-PERSON" and parse.is_one_name(start, end - 1)
        is_part = any(a <= start and end <= b and (a, b) != (start, end) for a, b in found)
        is_whole = not is_part or (is_person and parse.entities[end : end + 1] != ["I-PERSON"])
        yield "name" if is_whole else "part of a name", start, end


def _noun_phrases(parse: Parse, word: int) -> Iterator[tuple[str, int, int]]:
    start, end = parse.phrase(word, base=True)
    yield (
        "pronoun" if parse.upos[word] == "PRON" and end - start == 1 else "noun phrase",
        start,
        end,
    )
    if (last := parse.conjuncts(word)[-1]) != word:
        yield "list", start, parse.phrase(last, base=True)[1]
    yield "long noun phrase", start, parse.phrase(word)[1]
    for clause in parse.below(word, "acl", "acl:relcl"):
        if parse.words[parse.extent(clause)[0] - 1] != ",":
            yield "long noun phrase", start, parse.extent(clause)[1]
    bare = word + 1 + len(parse.below(word, "flat"))
    yield "bare noun phrase", start, bare
    opening = start + (parse.upos[start] == "DET" or parse.xpos[start] == "PRP$")
    if opening < word and parse.xpos[word - 1] != "POS":
        yield "modifier", opening, word


def _clauses(parse: Parse, word: int) -> Iterator[tuple[str, int, int]]:
    if parse.relations[word] in ("amod", "compound", "case"):
        return
    start, end = parse.extent(word)
    for child in parse.children[word]:
        opening = parse.extent(child)[0]
        is_apart = (
            parse.relations[child] in ("conj", "parataxis") or parse.words[opening - 1] == ","
        )
        if child > word and is_apart and parse.relations[child] not in ("punct", "ccomp"):
            end = opening
            break
    if parse.relations[word] in ("advcl", "ccomp", "xcomp", "csubj", "acl", "parataxis"):
        yield "clause", start + (parse.words[start] == "that"), end
    elif subjects := parse.below(word, "nsubj", "nsubj:pass"):
        yield "sentence", parse.extent(subjects[0])[0], end
    start = min([word, *parse.below(word, "cop", "aux:pass")])
    yield "verb phrase", start, end
    core = parse.below(word, "obj", "compound:prt", "advmod", "xcomp")
    yield "short verb phrase", start, max([word + 1, *(parse.phrase(each)[1] for each in core)])
