# cython: boundscheck=True, wraparound=True, nonecheck=True
"""Whether a clause is denied, and what stands between it and being a fact."""
# mypy: disable-error-code="attr-defined, has-type"

from typing import Any

import cython
from cython.cimports.syntagma.extract._kernels.branches import Branches

from syntagma.extract.operators import (
    CLAIMS,
    CONDITIONS,
    FAILING,
    HEDGES,
    NEGATORS,
    NOBODY,
    REFUSING,
    SEEKING,
    SPEECH,
    VIEWS,
    listed,
)
from syntagma.extract.results import Context

LONGEST_CONTEXT = cython.declare(cython.int, 100)  # Words.

_MOST_CONTEXTS = 20
_MODALS = listed("can could may might must should would ought need")
_IF = CONDITIONS | {"suppose", "whether", "lest", "once"}
_IF_PHRASES = ("in case", "as long as", "so long as", "on condition", "in the event", "subject to")
_IF_OPENINGS = listed("in as so on subject")
_INVERTING = listed("had should were")
_REAL = listed(
    "because since after although though while whilst when as whereas by despite instead"
)
_ASKS = listed("do does did is are was has have can could will would")
_UNREAL = frozenset(["without", "instead of", "rather than"])
_SPEECH = SPEECH | {"deny", "hear", "appear"}
_IMPLIES = listed("manage begin start continue keep happen proceed")
_IMPLIES_NOT = FAILING | REFUSING
_NEVER = frozenset(["at no point", "at no time", "at no stage", "by no means", "in no way"])
_NEVER |= {"under no circumstances", "in no case", "on no account", "on no occasion"}
_UNSPECIFIC = listed("any every each no whatever whoever anyone anybody anything")
_NONE = listed("no neither nor not zero")
_DEFINITE = listed("the this his her its their")
_AFTER_NOT = listed("yet always even ever quite really necessarily")
# A description of a known thing holds even if the clause around it is only planned or possible.
_REACH_DESCRIPTIONS = listed("reported supposed question")


@cython.cclass
class Status:
    """Whether a clause is `negated`, and its `outer` and `own` contexts."""


@cython.cfunc
def _status(negated: cython.bint, outer: tuple[Any, ...]) -> Status:
    status: Status = Status.__new__(Status)
    status.negated, status.outer, status.own = negated, outer, ()
    return status


@cython.cfunc
def context(kind: str, text: str) -> tuple[Any, ...]:
    """Return one context, to be added to others."""
    return (tuple.__new__(Context, (kind, text)),)


@cython.cfunc
def without(contexts: tuple[Any, ...], kind: str) -> tuple[Any, ...]:
    return tuple([each for each in contexts if each[0] != kind]) if contexts else ()


@cython.cclass
class Scopes:
    """The status of each clause, worked out from the root down."""

    def __init__(self, parse: Branches) -> None:
        self.parse, self.known = parse, [None] * len(parse.words)

    @cython.ccall
    def status(self, word: cython.int) -> Status:
        path = []
        above = word
        while above >= 0 and self.known[above] is None:
            path.append(above)
            above = self.parse.head(above)
        for each in reversed(path):
            self.known[each] = _modified(self.parse, each, self.inherited(each))
        return self.known[word]

    @cython.cfunc
    def inherited(self, word: cython.int) -> Status:
        parse = self.parse
        head, relation = parse.head(word), parse.relation(word)
        if head < 0:
            return _status(False, _around(parse, word))
        above: Status = self.known[head]
        outer = above.outer + above.own
        if relation == "conj":
            return _conjoined(parse, word, above)
        if relation == "xcomp":
            lemma = parse.lemma(head)
            if lemma in _IMPLIES and not (above.negated and lemma != "manage"):
                return _status(above.negated, outer)
            if lemma in _IMPLIES_NOT and not above.negated:
                return _status(True, outer)
            outer += _frame(parse, "attitude", head)
        elif relation in ("ccomp", "csubj", "csubj:pass"):
            outer += _frame(parse, "reported", head)
            if parse.marker(word, "mark") in _IF:
                outer += _whole(parse, "supposed", word)
        elif relation == "advcl":
            return self.adverbial(word, above)
        elif relation == "parataxis":
            outer += _frame(parse, "reported", head) if parse.lemma(head) in _SPEECH else ()
        elif relation in ("acl", "acl:relcl", "advcl:relcl", "appos"):
            outer = self.described(word, head, outer)
        elif above.negated or _has_nobody(parse, head):
            outer += _frame(parse, "denied", head)
        return _status(False, outer)

    @cython.cfunc
    def adverbial(self, word: cython.int, above: Status) -> Status:
        parse = self.parse
        mark, text = parse.marker(word, "mark"), _clause_text(parse, word)
        if _is_condition(parse, word) or _opens_with_if(parse, parse.extent(word)[0]):
            return _status(False, without(above.outer, "condition") + context("supposed", text))
        outer = tuple([each for each in above.outer + above.own if each[1] != text])
        if mark in _UNREAL:
            return _status(True, outer)
        if mark and mark not in _REAL:
            is_aim = mark.split()[-1] in ("to", "so") or "so " in mark
            outer += context("purpose" if is_aim else "supposed", text)
        elif above.negated and word > parse.head(word) and not _has_subject(parse, word):
            outer += _frame(parse, "denied", parse.head(word))
        return _status(False, outer)

    @cython.cfunc
    def described(
        self, word: cython.int, noun: cython.int, outer: tuple[Any, ...]
    ) -> tuple[Any, ...]:
        parse = self.parse
        first, stop = parse.phrase(noun, True)
        if parse.relation(word) == "acl" and (mark := parse.marker(word, "mark")):
            kind = "reported" if mark == "that" else "attitude"
            return outer + context(kind, parse.text(first, stop))
        if is_content(parse, word):
            return outer + context("reported", parse.text(first, stop))
        if parse.word(first) in _UNSPECIFIC or is_nobody(parse, noun):
            return outer + context("supposed", parse.text(first, stop))
        if parse.tag(noun) == "PROPN" or parse.word(first) in _DEFINITE:
            return tuple([each for each in outer if each[0] in _REACH_DESCRIPTIONS])
        if self.status(noun).negated:
            return outer + _frame(parse, "denied", noun)
        if parse.relation(noun) == "obj" and parse.lemma(parse.head(noun)) in SEEKING:
            return outer + _frame(parse, "attitude", parse.head(noun))
        return outer


@cython.cfunc
def _around(parse: Branches, root: cython.int) -> tuple[Any, ...]:
    """Return the contexts of a whole sentence."""
    first: cython.int
    stop: cython.int
    first, stop = parse.sentences[parse.sentence_of(root)]
    found: tuple[Any, ...] = ()
    asks: cython.bint = False
    for word in range(max(first, stop - 3), stop):
        asks |= "?" in parse.word(word)
    if parse.word(first) in _ASKS:
        for word in parse.below(max(parse.head(first), first), "nsubj", "nsubj:pass"):
            asks |= word > first
    if asks:
        found = context("question", parse.text(first, stop))
    elif parse.word(first) in _INVERTING and not _is_attached(parse, first):
        found = context("condition", parse.text(first, min(stop, first + 8)))
    for word in range(first, stop):  # A misparsed condition must not leave a fact behind.
        if parse.word(word) in ("if", "unless") and not _is_attached(parse, word):
            found += context("condition", parse.text(word, min(stop, word + 8)))
    if parse.word(first) == "either" and "or" in parse.words[root:stop]:  # However it is parsed.
        found += context("alternative", "or") * ("or" not in parse.words[first:root])
    if parse.word(parse.extent(root)[0]) in ("suppose", "imagine", "assume"):
        found += context("supposed", "suppose")
    return found


@cython.cfunc
def _is_attached(parse: Branches, word: cython.int) -> cython.bint:
    if parse.relation(word) not in ("mark", "fixed", "aux") or parse.head(word) < 0:
        return False
    clause = parse.head(word)
    relation, main = parse.relation(clause), max(parse.head(clause), 0)
    if parse.relation(main) == "conj" and clause < parse.head(main):
        return False  # It comes before the first of two verbs, but hangs on the second.
    return relation == "advcl" or (relation in ("ccomp", "csubj") and parse.tag(word) != "AUX")


@cython.cfunc
def closing_source(parse: Branches, first: cython.int, stop: cython.int) -> tuple[Any, ...]:
    """Find a last `, police said` or `, according to police`, which covers all before it.

    Return the place of its comma, and its context.
    """
    commas = [word for word in range(max(first, stop - 16), stop) if parse.word(word) == ","]
    comma: cython.int
    for comma in reversed(commas[-2:]):
        if _cites(parse, comma + 1):
            return comma, context("reported", parse.text(comma + 1, stop).rstrip("."))
        for word in range(comma + 1, stop):
            speaks = parse.penn(word) in ("VBD", "VBZ", "VBP") and parse.lemma(word) in _SPEECH
            if speaks and (word >= stop - 2 or parse.word(word - 1) in (",", '"', "”")):
                return comma, _frame(parse, "reported", word)
    return first, ()


@cython.cfunc
def _conjoined(parse: Branches, word: cython.int, above: Status) -> Status:
    head, joiner = parse.head(word), parse.marker(word, "cc")
    finite: cython.bint = parse.penn(word) in ("VBZ", "VBD")
    bare: cython.bint = not parse.has(word, "nsubj", "nsubj:pass", "aux", "cop")
    denied = bare and above.negated and (joiner == "or" or not (finite or joiner == "but"))
    status = _status(denied, above.outer)
    if joiner == "and" and _has_subject(parse, word) and not parse.has(word, "punct"):
        for said in parse.below(head, "ccomp")[:1]:
            if head < said < word:  # "He said it rained and Ann left" may not say that she left.
                status.outer += _frame(parse, "reported", head)
    # After "may have stolen", "sold" may be a participle, however it is tagged.
    if bare and not (finite and parse.has(head, "aux") and parse.penn(head) != "VBN"):
        status.own = above.own
    return status


@cython.cfunc
def _modified(parse: Branches, word: cython.int, status: Status) -> Status:
    """Add what a word's own dependents do to what it inherits."""
    child: cython.int
    for child in parse.kids(word):
        relation = parse.relation(child)
        if relation in ("advmod", "cc", "cc:preconj"):
            text = parse.word(child)
            if _denies(parse, child):
                status.negated = True
            elif text in HEDGES and _is_clause(parse, word):
                status.own += context("modal", text)
            elif text == "or" and _is_clause(parse, word):
                _add_alternative(parse, word, status)
        elif relation == "aux":
            lemma = parse.lemma(child).lower()
            if lemma in _MODALS or lemma in ("will", "shall"):
                status.own += context("modal" if lemma in _MODALS else "future", lemma)
        elif relation in ("advcl", "obl", "parataxis"):
            status.outer += _set_by(parse, child)
            status.negated |= is_never(parse, child)
        elif relation in ("nsubj", "nsubj:pass"):  # "Sam at no point signed"
            for each in parse.kids(child):
                status.negated |= parse.relation(each) == "nmod" and is_never(parse, each)
        elif relation == "conj" and parse.marker(child, "cc") == "or" and _is_clause(parse, child):
            _add_alternative(parse, child, status)
    if status.negated:  # What is denied of one thing or another is denied of both.
        status.own = without(status.own, "alternative")
    if len(status.outer) + len(status.own) > _MOST_CONTEXTS:
        status.outer = tuple(dict.fromkeys(status.outer))[-_MOST_CONTEXTS:]
        status.own = status.own[-_MOST_CONTEXTS:]
    return status


@cython.cfunc
def _add_alternative(parse: Branches, second: cython.int, status: Status) -> cython.int:
    """The `not` of `did not sing or dance` is over the `or`. That of a whole clause is under it."""
    if parse.has(second, "nsubj", "nsubj:pass", "aux", "cop"):
        status.outer += context("alternative", "or")
    else:
        status.own += context("alternative", "or")
    return 0


@cython.cfunc
def _is_clause(parse: Branches, word: cython.int) -> cython.bint:
    return parse.tag(word) == "VERB" or parse.has(word, "cop")


@cython.cfunc
def _has_subject(parse: Branches, word: cython.int) -> cython.bint:
    return parse.has(word, "nsubj", "nsubj:pass")


@cython.cfunc
def _denies(parse: Branches, word: cython.int) -> cython.bint:
    text = parse.word(word)
    if text == "longer":
        return parse.word(word - 1) == "no"
    if text == "not" and parse.word(word + 1) in ("only", "just", "merely"):
        return False
    return text in NEGATORS or (text in _AFTER_NOT and parse.has_word(word, "advmod", NEGATORS))


@cython.cfunc
def _set_by(parse: Branches, child: cython.int) -> tuple[Any, ...]:
    """Return the condition or the source that a modifier gives to its clause."""
    first, relation = parse.extent(child)[0], parse.relation(child)
    if is_view(parse, child) or _cites(parse, first):
        return _whole(parse, "reported", child)
    if _opens_with_if(parse, first) or (relation == "advcl" and _is_condition(parse, child)):
        return _whole(parse, "condition", child)
    speaks = relation != "obl" and parse.lemma(child) in _SPEECH
    if speaks and _has_subject(parse, child) and not parse.has(child, "ccomp", "obj"):
        return _frame(parse, "reported", child)
    return ()


@cython.cfunc
def _cites(parse: Branches, first: cython.int) -> cython.bint:
    return parse.word(first) == "according" and parse.word(first + 1) == "to"


@cython.cfunc
def _opens_with_if(parse: Branches, first: cython.int) -> cython.bint:
    if parse.word(first) not in _IF_OPENINGS:
        return False
    return " ".join(parse.words[first : first + 3]).startswith(_IF_PHRASES)


@cython.cfunc
def _is_condition(parse: Branches, word: cython.int) -> cython.bint:
    first: cython.int = parse.extent(word)[0]
    opening = parse.word(first + (parse.word(first) == "only"))
    if opening == "when":  # "When Sam signs, Ann gets a bonus" does not say that he does.
        own, main = _finite_tag(parse, word), _finite_tag(parse, parse.head(word))
        if own in ("VBZ", "VBP") and main != "VBD":
            return True
    marks = [opening, *parse.marker(word, "mark").split()]
    return opening in _INVERTING or not _IF.isdisjoint(marks)


@cython.cfunc
def _finite_tag(parse: Branches, word: cython.int) -> str:
    helpers = parse.below(word, "aux", "cop")
    return parse.penn(helpers[0] if helpers else word)


@cython.cfunc
def _whole(parse: Branches, kind: str, word: cython.int) -> tuple[Any, ...]:
    return context(kind, _clause_text(parse, word))


@cython.cfunc
def _clause_text(parse: Branches, word: cython.int) -> str:
    """Were it never cut, clauses within clauses would repeat the sentence over and over."""
    first, stop = parse.extent(word)
    if stop - first > LONGEST_CONTEXT:
        return f"{parse.text(first, first + LONGEST_CONTEXT)} …"
    return parse.text(first, stop)


@cython.cfunc
def _frame(parse: Branches, kind: str, word: cython.int) -> tuple[Any, ...]:
    """Return a context with the words of a governing clause, such as `the police did not say`."""
    holder = word
    while not (subjects := parse.below(holder, "nsubj", "nsubj:pass", "expl")):
        if parse.relation(holder) != "conj" or parse.head(holder) < 0:
            break
        holder = parse.head(holder)
    own = [word]
    for child in parse.kids(word):
        relation = parse.relation(child)
        denies = relation in ("advmod", "det") and parse.word(child) in NEGATORS
        if denies or relation in ("aux", "aux:pass", "cop"):
            own.append(child)
    own.sort()
    said = [parse.word(each) for each in own]
    if subjects:
        first, stop = parse.phrase(subjects[0], True)
        said.insert(0, parse.text(first, stop))
    return context(kind, " ".join(said).replace(" n't", "n't").replace(" n’t", "n’t"))


@cython.cfunc
def _has_nobody(parse: Branches, word: cython.int) -> cython.bint:
    for each in parse.below(word, "nsubj", "nsubj:pass"):  # noqa: SIM110
        if is_nobody(parse, each):
            return True
    return False


@cython.ccall
def is_nobody(parse: Branches, word: cython.int) -> cython.bint:
    """Say whether a phrase is like `no dog`, `nothing` or `neither John nor Mary`."""
    child: cython.int
    for child in parse.kids(word):
        if (text := parse.word(child)) not in _NONE:
            continue
        relation = parse.relation(child)
        if text == "zero":
            is_negator = relation in ("nummod", "det")
        else:
            is_negator = relation in ("det", "cc", "cc:preconj", "advmod")
        if is_negator and parse.word(child + 1) not in ("only", "just"):
            return True
    return parse.word(word) in NOBODY or parse.word(word) == "neither"


@cython.cfunc
def is_never(parse: Branches, word: cython.int) -> cython.bint:
    return parse.word(word - 1) == "no" and (
        f"{parse.word(word - 2)} no {parse.word(word)}" in _NEVER
    )


@cython.cfunc
def is_view(parse: Branches, word: cython.int) -> cython.bint:
    """Say whether a phrase is like `in his dream`."""
    return parse.lemma(word) in VIEWS and parse.marker(word, "case") == "in"


@cython.cfunc
def is_content(parse: Branches, word: cython.int) -> cython.bint:
    """Say whether a clause is like that of `the rumour that Sam left`."""
    if parse.relation(word) != "acl:relcl" or parse.lemma(parse.head(word)) not in CLAIMS:
        return False
    first = parse.extent(word)[0]
    return parse.word(first) == "that" and parse.relation(first) not in ("nsubj", "nsubj:pass")
