"""Whether a clause is denied, and what stands between it and being a fact."""

from typing import NamedTuple

from syntagma.extract.operators import CLAIMS, CONDITIONS, HEDGES, NEGATORS, SEEKING, SPEECH, VIEWS
from syntagma.extract.parses import Parse

SUBJECTS = ("nsubj", "nsubj:pass")
NOBODY = {"nobody": "anybody", "nothing": "anything", "none": "any", "nowhere": "anywhere"}

_MODALS = frozenset("can could may might must should would ought need".split())
_IF = CONDITIONS | {"suppose", "whether", "lest", "once"}
_IF_PHRASES = ("in case", "as long as", "so long as", "on condition", "in the event", "subject to")
_REAL = frozenset(
    "because since after although though while whilst when as whereas by despite instead".split()
)
_ASKS = frozenset("do does did is are was has have can could will would".split())
_UNREAL = frozenset(["without", "instead of", "rather than"])
_SPEECH = SPEECH | {"deny", "hear", "appear"}
_IMPLIES = frozenset("manage begin start continue keep happen proceed".split())
_IMPLIES_NOT = frozenset("fail refuse neglect decline".split())
_NEVER = frozenset(["at no point", "at no time", "at no stage", "by no means", "in no way"])
_NEVER |= {"under no circumstances", "in no case", "on no account", "on no occasion"}
_UNSPECIFIC = frozenset("any every each no whatever whoever anyone anybody anything".split())
# A description of a known thing holds even if the clause around it is only planned or possible.
_REACH_DESCRIPTIONS = frozenset(["reported", "supposed", "question"])


class Context(NamedTuple):
    """A reason why a triple is no plain fact, and the words that give it."""

    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


Contexts = tuple[Context, ...]


class Status(NamedTuple):
    negated: bool
    outer: Contexts  # What a conjunct shares.
    own: Contexts  # From the clause's auxiliaries and adverbs.


class Scopes:
    """The status of each clause of a sentence, worked out from the root down."""

    def __init__(self, parse: Parse, first: int, stop: int) -> None:
        self._parse = parse
        self._known: dict[int, Status] = {}
        self._around: Contexts = ()
        self._source_starts, self._source = self._closing_source(first, stop)
        words = parse.words
        inverted = words[first] in _ASKS and any(
            subject > first for subject in parse.below(max(parse.heads[first], first), *SUBJECTS)
        )
        if inverted or "?" in "".join(words[max(first, stop - 3) : stop]):
            self._around += (Context("question", parse.text(first, stop)),)
        elif words[first] in ("had", "should", "were") and not self._is_attached(first):
            self._around += (Context("condition", parse.text(first, min(stop, first + 8))),)
        # A misparsed condition must not leave a fact behind.
        for word in () if {"if", "unless"}.isdisjoint(words[first:stop]) else range(first, stop):
            if words[word] in ("if", "unless") and not self._is_attached(word):
                self._around += (Context("condition", parse.text(word, min(stop, word + 8))),)

    def _closing_source(self, first: int, stop: int) -> tuple[int, Contexts]:
        """Find a last `, police said` or `, according to police`, which covers all before it."""
        parse = self._parse
        commas = [word for word in range(max(first, stop - 16), stop) if parse.words[word] == ","]
        for comma in reversed(commas[-2:]):
            if parse.words[comma + 1 : comma + 3] == ["according", "to"]:
                return comma, (Context("reported", parse.text(comma + 1, stop).rstrip(".")),)
            for word in range(comma + 1, stop):
                speaks = parse.lemmas[word] in _SPEECH and parse.xpos[word] in ("VBD", "VBZ", "VBP")
                if speaks and (word >= stop - 2 or parse.words[word - 1] in (",", '"', "”")):
                    return comma, (Context("reported", self.frame(word)),)
        return first, ()

    def source(self, word: int) -> Contexts:
        """Return the source that the sentence's end gives a word, however it was parsed."""
        return self._source if word < self._source_starts else ()

    def _is_attached(self, word: int) -> bool:
        parse = self._parse
        clause = parse.heads[word]
        placed = ("advcl", "ccomp", "csubj") if parse.upos[word] != "AUX" else ("advcl",)
        return (
            parse.relations[word] in ("mark", "fixed", "aux") and parse.relations[clause] in placed
        )

    def status(self, word: int) -> Status:
        path = []
        above = word
        while above >= 0 and above not in self._known:
            path.append(above)
            above = self._parse.heads[above]
        for each in reversed(path):
            self._known[each] = self._status(each)
        return self._known[word]

    def _status(self, word: int) -> Status:
        parse = self._parse
        negated, outer, own = self._inherited(word)
        for child in parse.children[word]:
            relation, text = parse.relations[child], parse.words[child]
            if relation in ("advmod", "cc", "cc:preconj"):
                if self._denies(child):
                    negated = True
                elif text in HEDGES and (parse.upos[word] == "VERB" or parse.below(word, "cop")):
                    own += (Context("modal", text),)
                elif text == "or" and self._is_clause(word):
                    own += (Context("alternative", "or"),)
            elif relation == "aux":
                lemma = parse.lemmas[child].lower()
                if lemma in _MODALS or lemma in ("will", "shall"):
                    own += (Context("modal" if lemma in _MODALS else "future", lemma),)
            elif relation in ("advcl", "obl", "parataxis"):
                outer += self._set_by(child, relation)
                negated |= is_never(parse, child)
            elif relation in SUBJECTS:  # "Sam at no point signed"
                negated |= any(is_never(parse, each) for each in parse.below(child, "nmod"))
            elif relation == "conj" and parse.marker(child, "cc") == "or":
                own += (Context("alternative", "or"),) * self._is_clause(child)
        if negated:  # What is denied of one thing or another is denied of both.
            own = tuple(each for each in own if each.kind != "alternative")
        return Status(negated, outer and tuple(dict.fromkeys(outer))[-20:], own[-20:])

    def _is_clause(self, word: int) -> bool:
        return self._parse.upos[word] == "VERB" or bool(self._parse.below(word, "cop"))

    def _denies(self, word: int) -> bool:
        parse = self._parse
        text, following = parse.words[word], parse.words[word + 1 : word + 2]
        if text == "longer":
            return parse.words[word - 1] == "no"
        if text == "not" and following in (["only"], ["just"], ["merely"]):
            return False
        return text in NEGATORS or (
            text in ("yet", "always", "even", "ever", "quite", "really", "necessarily")
            and any(parse.words[child] in NEGATORS for child in parse.children[word])
        )

    def _set_by(self, child: int, relation: str) -> Contexts:
        """Return the condition or the source that a modifier gives to its clause."""
        parse = self._parse
        first, stop = parse.extent(child)
        opening = " ".join(parse.words[first : first + 3])
        if opening.startswith("according to") or is_view(parse, child):
            return (Context("reported", parse.text(first, stop)),)
        if opening.startswith(_IF_PHRASES) or (relation == "advcl" and self._is_condition(child)):
            return (Context("condition", parse.text(first, stop)),)
        speaks = relation != "obl" and parse.lemmas[child] in _SPEECH
        if speaks and parse.below(child, *SUBJECTS) and not parse.below(child, "ccomp", "obj"):
            return (Context("reported", self.frame(child)),)
        return ()

    def _is_condition(self, word: int) -> bool:
        parse = self._parse
        first = parse.extent(word)[0]
        inverted = parse.words[first] in ("had", "were", "should")
        marks = [parse.words[first], *parse.marker(word, "mark").split()]
        head = parse.heads[word]  # "When Sam signs, Ann gets a bonus" does not say that he does.
        finite = [
            parse.xpos[(parse.below(each, "aux", "cop") or [each])[0]] for each in (word, head)
        ]
        habitual = marks[0] == "when" and finite[0] in ("VBZ", "VBP") and finite[1] != "VBD"
        return inverted or habitual or not _IF.isdisjoint(marks)

    def frame(self, word: int) -> str:
        """Return the words of a governing clause, such as `the police did not say`."""
        parse = self._parse
        holder = word
        while not (subjects := parse.below(holder, *SUBJECTS, "expl")):
            if parse.relations[holder] != "conj" or parse.heads[holder] < 0:
                break
            holder = parse.heads[holder]
        helpers = [
            child
            for child in parse.children[word]
            if parse.relations[child] in ("aux", "aux:pass", "cop")
            or (parse.relations[child] in ("advmod", "det") and parse.words[child] in NEGATORS)
        ]
        said = [parse.text(*parse.phrase(each, base=True)) for each in subjects[:1]]
        said += (parse.words[each] for each in sorted([*helpers, word]))
        return " ".join(said).replace(" n't", "n't").replace(" n’t", "n’t")

    def _inherited(self, word: int) -> Status:
        parse = self._parse
        head, relation = parse.heads[word], parse.relations[word]
        if head < 0:
            supposed = parse.words[parse.extent(word)[0]] in ("suppose", "imagine", "assume")
            return Status(False, self._around + (Context("supposed", "suppose"),) * supposed, ())
        above = self._known[head]
        outer = above.outer + above.own
        if relation == "conj":
            joiner, finite = parse.marker(word, "cc"), parse.xpos[word] in ("VBZ", "VBD")
            bare = not parse.below(word, *SUBJECTS, "aux", "cop")
            # After "may have stolen", "sold" may be a participle, however it is tagged.
            own_tense = finite and parse.below(head, "aux") and parse.xpos[head] != "VBN"
            shares = bare and not own_tense
            denied = bare and above.negated and (joiner == "or" or not (finite or joiner == "but"))
            return Status(denied, above.outer, above.own if shares else ())
        if relation == "xcomp":
            return self._controlled(word, head, above)
        if relation in ("ccomp", "csubj", "csubj:pass"):
            outer += (Context("reported", self.frame(head)),)
            if parse.marker(word, "mark") in _IF:
                outer += (Context("supposed", parse.text(*parse.extent(word))),)
            return Status(False, outer, ())
        if relation == "advcl":
            return self._adverbial(word, above)
        if relation == "parataxis" and parse.lemmas[head] in _SPEECH:
            return Status(False, (*outer, Context("reported", self.frame(head))), ())
        if relation in ("acl", "acl:relcl", "advcl:relcl", "appos"):
            return Status(False, self._described(word, head, outer), ())
        if relation != "parataxis" and (above.negated or self._has_nobody(head)):
            outer += (Context("denied", self.frame(head)),)
        return Status(False, outer, ())

    def _has_nobody(self, word: int) -> bool:
        return any(is_nobody(self._parse, each) for each in self._parse.below(word, *SUBJECTS))

    def _controlled(self, word: int, head: int, above: Status) -> Status:
        parse = self._parse
        lemma, outer = parse.lemmas[head], above.outer + above.own
        if lemma in _IMPLIES and not (above.negated and lemma != "manage"):
            return Status(above.negated, outer, ())
        if lemma in _IMPLIES_NOT and not above.negated:
            return Status(True, outer, ())
        return Status(False, (*outer, Context("attitude", self.frame(head))), ())

    def _adverbial(self, word: int, above: Status) -> Status:
        parse = self._parse
        first, stop = parse.extent(word)
        mark, text = parse.marker(word, "mark"), parse.text(first, stop)
        outer = tuple(each for each in above.outer + above.own if each.text != text)
        if self._is_condition(word) or text.lower().startswith(_IF_PHRASES):
            outer = tuple(each for each in above.outer if each.kind != "condition")
            return Status(False, (*outer, Context("supposed", text)), ())
        if mark in _UNREAL:
            return Status(True, outer, ())
        if mark and mark not in _REAL:
            kind = "purpose" if mark.split()[-1] in ("to", "so") or "so " in mark else "supposed"
            return Status(False, (*outer, Context(kind, text)), ())
        if above.negated and not parse.below(word, *SUBJECTS) and word > parse.heads[word]:
            outer += (Context("denied", self.frame(parse.heads[word])),)
        return Status(False, outer, ())

    def _described(self, word: int, noun: int, outer: Contexts) -> Contexts:
        parse = self._parse
        first, stop = parse.phrase(noun, base=True)
        phrase, opening = parse.text(first, stop), parse.words[first]
        if parse.relations[word] == "acl" and (mark := parse.marker(word, "mark")):
            return (*outer, Context("reported" if mark == "that" else "attitude", phrase))
        if is_content(parse, word):
            return (*outer, Context("reported", phrase))
        if opening in _UNSPECIFIC or is_nobody(parse, noun):
            return (*outer, Context("supposed", phrase))
        if parse.upos[noun] == "PROPN" or opening in ("the", "this", "his", "her", "its", "their"):
            return tuple(each for each in outer if each.kind in _REACH_DESCRIPTIONS)
        if self._known[noun].negated:
            return (*outer, Context("denied", self.frame(noun)))
        if parse.relations[noun] == "obj" and parse.lemmas[parse.heads[noun]] in SEEKING:
            return (*outer, Context("attitude", self.frame(parse.heads[noun])))
        return outer


def is_nobody(parse: Parse, word: int) -> bool:
    """Say whether a phrase is like `no dog`, `nothing` or `neither John nor Mary`."""
    if parse.words[word] in NOBODY or parse.words[word] == "neither":
        return True
    if any(parse.words[each] == "zero" for each in parse.below(word, "nummod", "det")):
        return True
    return any(
        parse.words[child] in ("no", "neither", "nor", "not")
        and parse.relations[child] in ("det", "cc", "cc:preconj", "advmod")
        and parse.words[child + 1 : child + 2] not in (["only"], ["just"])
        for child in parse.children[word]
    )


def is_never(parse: Parse, word: int) -> bool:
    return (
        parse.words[word - 1] == "no"
        and " ".join(parse.words[max(word - 2, 0) : word + 1]) in _NEVER
    )


def is_view(parse: Parse, word: int) -> bool:
    """Say whether a phrase is like `in his dream`."""
    return parse.lemmas[word] in VIEWS and parse.marker(word, "case") == "in"


def is_content(parse: Parse, word: int) -> bool:
    """Say whether a clause is like that of `the rumour that Sam left`."""
    first = parse.extent(word)[0]
    return (
        parse.relations[word] == "acl:relcl"
        and parse.lemmas[parse.heads[word]] in CLAIMS
        and parse.words[first] == "that"
        and parse.relations[first] not in SUBJECTS
    )
