"""How well a candidate is the kind of thing that a question asks for, from 0 to about 1."""

from syntagma.extract.parses import Parse
from syntagma.qa import vocabulary as en
from syntagma.qa.candidates import Candidate, is_number
from syntagma.qa.questions import Question
from syntagma.qa.vocabulary import Kind
from syntagma.understand import vocabulary as common
from syntagma.understand.boxes import Kind as Class
from syntagma.understand.lexicon import Lexicon

_NAMES = ("name", "part of a name")
_NOMINAL = (*_NAMES, "noun phrase", "bare noun phrase", "long noun phrase", "list", "quotation")
_FIGURES = ("quantity", "part of a quantity")
_GROUPS = common.listed("social_group.n.01 people.n.01")


def fit(question: Question, parse: Parse, candidate: Candidate, lexicon: Lexicon) -> float:
    kind = question.kind
    if kind is Kind.PLACE and question.word == "where":
        return _place(parse, candidate)
    if kind in en.LABELS:
        return _named(question, parse, candidate, lexicon)
    if kind in (Kind.TIME, Kind.YEAR):
        return _time(question, parse, candidate)
    if kind in (Kind.REASON, Kind.MANNER, Kind.ACTION):
        return _circumstance(kind, parse, candidate)
    if kind is Kind.COLOUR:
        words = set(parse.words[candidate.first : candidate.stop]) - {"and", "-", ","}
        is_shade = parse.words[candidate.head] in en.COLOURS and "verb" not in candidate.shape
        return 1 if words <= en.COLOURS else 0.8 * is_shade
    if kind is Kind.THING:
        return _thing(question, parse, candidate, lexicon)
    return _quantity(question, parse, candidate)


def _label(parse: Parse, candidate: Candidate) -> str:
    return parse.entities[candidate.head][2:]


def _is_time(parse: Parse, candidate: Candidate) -> bool:
    head = candidate.head
    is_word = parse.lemmas[head].lower() in common.TIMES and _label(parse, candidate) != "PERSON"
    return _label(parse, candidate) in ("DATE", "TIME") or is_word or _is_year(parse, head)


def _is_year(parse: Parse, word: int) -> bool:
    is_bare = parse.relations[word] != "nummod" or parse.heads[word] < word
    return is_bare and bool(en.YEAR.fullmatch(parse.words[word]))


def _named(question: Question, parse: Parse, candidate: Candidate, lexicon: Lexicon) -> float:
    label, head, is_who = _label(parse, candidate), candidate.head, question.word[:3] == "who"
    if candidate.shape not in _NOMINAL or _is_time(parse, candidate):
        return 0
    if label == en.LABELS[question.kind]:
        return 1
    if parse.upos[head] == "PROPN" or label in en.LABELS.values():
        return 0.5 if label == "LOC" or (label == "PERSON" and not is_who) else 0.75
    noun = parse.lemmas[head].lower()
    if is_who:
        is_agent = (
            en.BY_NOUN.get(noun) in (Kind.PERSON, Kind.ORGANISATION) or noun in common.ANIMALS
        )
        is_agent = is_agent or lexicon.is_person(noun) or lexicon.is_a(noun, _GROUPS)
        if is_agent or lexicon.implies(noun, "animal", Class.NOUN):
            return 0.65
        return 0.1 if lexicon.uses_wordnet and len(lexicon.above(noun, Class.NOUN)) > 1 else 0.3
    return 0.3


def _place(parse: Parse, candidate: Candidate) -> float:
    """A common noun needs its preposition, as in `on the beach`. A name can do without `in`."""
    head, shape, label = candidate.head, candidate.shape, _label(parse, candidate)
    joined = parse.heads[head] if parse.relations[head] == "conj" else head
    mark = parse.marker(head, "case") or parse.marker(joined, "case")
    if _is_time(parse, candidate) or label in ("MONEY", "PERCENT"):
        return 0
    if shape == "adverb":
        return 0.8 * (parse.words[head] in common.PLACE_ADVERBS - {"there", "here"})
    is_plain = parse.upos[head] == "PROPN" and mark in ("in", "at", "to", "from")
    worth = 1 if label == "LOC" else 0.5 if label == "PERSON" else 0.85
    if shape == "prepositional phrase":
        return worth * (mark in en.PLACE_MARKS) * (0.7 if is_plain else 1)
    if shape not in _NOMINAL:
        return 0
    if is_plain or (label == "LOC" and mark not in en.PLACE_MARKS):
        return worth if is_plain else 0.7
    return 0.4 if mark in en.PLACE_MARKS or parse.words[head] == "home" else 0


def _time(question: Question, parse: Parse, candidate: Candidate) -> float:
    words, shape = parse.words[candidate.first : candidate.stop], candidate.shape
    has_year = any(map(en.YEAR.fullmatch, words))
    if question.kind is Kind.YEAR:
        is_plural = question.focus is not None and question.parse.xpos[question.focus] == "NNS"
        if shape not in _FIGURES or not (has_year or _label(parse, candidate) == "DATE"):
            return 0
        return 1 if has_year and (len(words) == 1) != is_plural else 0.7 if has_year else 0.4
    is_relative = words[0] in common.OCCASIONS or words[0] in ("when", "while", "once", "following")
    if shape in ("clause", "prepositional phrase") and is_relative:
        return 0.8 if _is_time(parse, candidate) else 0.55
    if not (_is_time(parse, candidate) or (has_year and shape in _FIGURES)):
        return 0
    if shape in _FIGURES:
        is_length = (
            not has_year and words[-1].rstrip("s") in en.SPANS and is_number(parse, candidate.first)
        )
        return 0.4 if is_length else 1 if shape == "quantity" else 0.7
    return 0.65 if shape in (*_NOMINAL, "measure", "adverb") else 0.5 * (shape[:4] == "prep")


def _quantity(question: Question, parse: Parse, candidate: Candidate) -> float:
    kind, shape, label = question.kind, candidate.shape, _label(parse, candidate)
    first, stop = candidate.first, candidate.stop
    words = parse.words[first:stop]
    has_number = any(is_number(parse, word) for word in range(first, stop))
    is_span = parse.lemmas[stop - 1] in en.SPANS or parse.lemmas[candidate.head] in en.SPANS
    is_date = (label == "DATE" and not is_span) or _is_year(parse, candidate.head)
    if kind is Kind.FREQUENCY:
        is_often = not en.FREQUENCIES.isdisjoint(words)
        return is_often * (1 if shape in (*_NOMINAL, *_FIGURES, "measure", "adverb") else 0.5)
    if kind is Kind.DURATION and (is_span or words[0] in ("until", "since")):
        return 1 if shape in (*_FIGURES, "measure") else 0.7 if len(words) > 1 else 0
    if kind in (Kind.SHARE, Kind.AMOUNT) and (
        label == "PERCENT" or not en.SHARES.isdisjoint(words)
    ):
        return 1 if shape == "quantity" else 0.6
    if not has_number or is_date or shape not in (*_FIGURES, "measure", "noun phrase"):
        return 0
    whole = {"quantity": 1, "measure": 1, "part of a quantity": 0.8}.get(shape, 0.5)
    is_bare = shape in _FIGURES and is_number(parse, stop - 1) and label != "MONEY"
    if kind is Kind.MONEY:
        return whole * (1 if label == "MONEY" else 0.3)
    if kind is Kind.COUNT:
        if words[0] in ("once", "twice") and "times" not in question.parse.words:
            return 0
        is_ordinal = parse.upos[candidate.head] == "ADJ" and words[0][0].isdigit()
        return whole * (0.2 if is_ordinal or label == "MONEY" else 1 if is_bare else 0.6)
    if kind is Kind.AGE:
        near = parse.lemmas[max(first - 3, 0) : stop + 4]
        is_said = not {"age", "aged", "old"}.isdisjoint(near)
        is_alone = is_bare and parse.relations[candidate.head] != "nummod"
        return whole * (1 if is_said and is_bare else 0.8 if is_said else 0.5 * is_alone)
    if kind in (Kind.MEASURE, Kind.DURATION):
        return whole * (0.4 if is_bare or label == "MONEY" else 0.9)
    return whole * (0.3 if kind is Kind.SHARE else 0.8 if is_bare else 0.95)


def _circumstance(kind: Kind, parse: Parse, candidate: Candidate) -> float:
    shape, head = candidate.shape, candidate.head
    opening, before = (
        parse.words[candidate.first],
        parse.words[max(candidate.first - 3, 0) : candidate.first],
    )
    is_phrase = shape in ("clause", "prepositional phrase")
    if kind is Kind.ACTION:
        return {"verb phrase": 1, "short verb phrase": 0.8, "sentence": 0.7, "clause": 0.6}.get(
            shape, 0
        )
    if kind is Kind.REASON:
        if is_phrase and (
            opening in en.CAUSES
            or parse.words[candidate.first + 1 : candidate.first + 2] == ["order"]
        ):
            return 0.2 if opening in ("as", "since") and shape != "clause" else 1
        if is_phrase and opening in ("to", "for") and not _is_time(parse, candidate):
            is_purpose = parse.relations[head] == "advcl"
            return 0.85 if is_purpose else 0.5 * (shape == "clause" or opening == "for")
        is_followed = parse.words[candidate.stop + 1 : candidate.stop + 2] in (
            ["so"],
            ["therefore"],
        )
        is_led = not {"because", "reason", "cause", "purpose"}.isdisjoint(before)
        return 0.8 * (shape == "sentence" and is_followed) or 0.5 * is_led
    if _is_time(parse, candidate):
        return 0
    if is_phrase and opening in en.MEANS:
        return {"in": 0.4, "on": 0.2}.get(opening, 1)
    if shape in ("adverb", "adjective"):
        return 0.8 if shape == "adjective" or parse.words[head].endswith("ly") else 0.3
    return 0.4 * (shape in ("clause", "verb phrase"))


def _thing(question: Question, parse: Parse, candidate: Candidate, lexicon: Lexicon) -> float:
    shape, has_focus = candidate.shape, question.stop > question.first + 1
    if _is_time(parse, candidate) and shape != "name":
        return 0.3
    if shape == "modifier":
        return 0.9 if question.asks_sort else 0.6 if has_focus else 0.35
    if shape in _NOMINAL:
        if _label(parse, candidate) != "PERSON":
            return 0.9
        focus = "" if question.focus is None else question.parse.lemmas[question.focus]
        return 1.1 if focus and lexicon.is_person(focus) else 0.7
    if shape in ("clause", "adjective"):
        return 0.5 if has_focus else 0.75
    return {"quantity": 0.55, "measure": 0.6, "verb phrase": 0.45, "short verb phrase": 0.45}.get(
        shape, 0.2
    )
