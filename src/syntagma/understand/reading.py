"""Reading a document into boxes, a sentence at a time, and accounting for every word."""

from typing import NamedTuple

from syntagma.core.errors import ArgumentTypeError, MissingLayerError
from syntagma.core.garbage import collector_paused
from syntagma.doc import Doc
from syntagma.pipeline import analyze
from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import DEEPEST, Atom, Box, If, Kind, Ref, Scope, TooDeepError
from syntagma.understand.clauses import ClauseReader
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.mending import sentences_of
from syntagma.understand.verdicts import settle, verdict_in
from syntagma.understand.words import Word

LONGEST = 300  # Words in a sentence.

_GRAMMAR = en.listed("punct case mark cc aux cop expl fixed det discourse goeswith")
_OPERATORS = en.NEGATIONS | en.HEDGES | {"respectively"}
_REASONS = {
    "advmod": "the adverb or focus word is not interpreted",
    "appos": "the apposition names no one thing",
    "conj": "the coordination joins unlike or incomplete parts",
    "root": "it is neither a clause nor a noun phrase",
    "parataxis": "the aside is not a clause",
    "ccomp": "what is reported is not a clause",
    "orphan": "its verb is left out",
    "vocative": "it addresses someone",
    "reparandum": "the speaker took it back",
}


class Omission(NamedTuple):
    """Words that a meaning does not represent. Sentences count from 0."""

    words: str
    reason: str
    sentence: int


def parsed(text: str | Doc, *, coref: bool = True) -> Doc:
    if isinstance(text, str):
        return analyze(text, layers=["default", *["coref"] * coref])
    if not isinstance(text, Doc):
        cause = f"expected text or a Doc, but got {type(text).__name__}"
        raise ArgumentTypeError(cause, fix="Pass one string")
    return text


def chains_of(doc: Doc) -> dict[int, int]:
    try:
        return {mention.root.index: chain.id for chain in doc.chains for mention in chain}
    except MissingLayerError:
        return {}


class Reading(ClauseReader):
    """What a text presupposes goes in `top`, and what it says in `said`.

    They are one box for a story, and two for a question or a hypothesis.
    """

    def __init__(self, lexicon: Lexicon, chains: dict[int, int], *, asserts: bool = True) -> None:
        super().__init__(lexicon, chains, asserts=asserts)
        self.said = self.top if asserts else self.top.inner()
        self.omissions: list[Omission] = []
        self._last = Box()  # What the sentence before said.

    @classmethod
    def of(cls, doc: Doc, lexicon: Lexicon, *, asserts: bool = True) -> "Reading":
        reading = cls(lexicon, chains_of(doc), asserts=asserts)
        with collector_paused():
            for sentence in sentences_of(doc):
                reading.read(sentence)
        return reading

    def read(self, sentence: list[Word]) -> None:
        self.used, self.anchors, self.problems = set(), {}, []
        box, presupposed = self.said.inner(), len(self.top.conds)
        roots = [word for word in sentence if not word.head] or sentence[:1]
        verdict = verdict_in(roots[0]) if self.asserts else None
        last, self._last = self._last, Box()
        if verdict and verdict[0].head:
            verdict[0].attach(None, verdict[0].rel)
        elif verdict and not roots[1:] and not roots[0].all("conj", "parataxis"):
            word, upheld = verdict
            if settle(last, self.said, word, upheld=upheld):
                return
        try:
            if len(sentence) > LONGEST or _height(roots) > DEEPEST:
                raise TooDeepError
            for root in roots:
                self.utterance(root, box)
            unread = self._unread(roots, box)
        except TooDeepError:
            words = " ".join(word.text for word in sentence)
            reason = f"the sentence has over {LONGEST} words or {DEEPEST} levels"
            self.omissions.append(Omission(words, reason, sentence[0].sentence))
            self.said.add(Kind.OPAQUE, "unread", roots[0]).value = words
            return
        self._close(box, set(), 0)
        self._close(self.top, set(), presupposed)
        self.omissions += [Omission(w.text, reason, w.sentence) for w, reason in self.problems]
        if any(_reverses(word) for word in unread):
            # The rest of the sentence may be false without these words.
            content = self.said.new("p", roots[0])
            box.context = "scope"
            self.said.conds.append(Scope(content, box, roots[0], "unread"))
            self.said.add(Kind.OPAQUE, "unread", roots[0], content)
        else:
            self.said.absorb(box)
            self._last = box
        if verdict and verdict[0] not in roots:
            if not settle(self._last, self.said, verdict[0], upheld=verdict[1]):
                reason = "it is unclear what it is said of"
                self.omissions.append(Omission(verdict[0].phrase(), reason, verdict[0].sentence))
            self._last = Box()

    def _close(self, box: Box, visible: set[Ref], start: int) -> None:
        """Make opaque any condition on a referent that a twisted tree has put out of its reach."""
        visible = visible if box is self.top else visible | set(box.refs)
        outer = (self.top,) if box is self.top else (self.top, self.said)
        for cond in box.conds[start:]:
            if not isinstance(cond, Atom):
                for inner in cond.boxes:
                    given = cond.antecedent.refs if isinstance(cond, If) else []
                    self._close(inner, visible.union(given), 0)
            elif not all(ref in visible or ref.box in outer for ref in cond.args):
                cond.kind, cond.key, cond.label, cond.args = Kind.OPAQUE, "unread", "", ()
                cond.value = cond.word.phrase().lower()
                self.problems.append((cond.word, "what it relates is not accessible here"))

    def _unread(self, roots: list[Word], box: Box) -> list[Word]:
        """Report each phrase that was not read, and leave an opaque condition in its place.

        Simply to drop it would strengthen a negation or a conditional.
        """
        found = []
        waiting: list[tuple[Word, tuple[Box, list[Ref]]]] = [
            (root, (box, [])) for root in reversed(roots)
        ]
        while waiting:
            word, anchor = waiting.pop()
            grammatical = word.role in _GRAMMAR or word.upos in ("PUNCT", "INTJ")
            if word in self.used or (grammatical and not _reverses(word)):
                anchor = self.anchors.get(word, anchor)
                waiting += [(kid, anchor) for kid in reversed(word.kids)]
                continue
            reason = _REASONS.get(
                word.role, f"a phrase attached as {word.rel} is not interpreted here"
            )
            if _reverses(word):
                reason = "its scope is unclear, so the sentence is not asserted"
            self.omissions.append(Omission(word.phrase(), reason, word.sentence))
            home, refs = anchor
            visible = [ref for ref in refs[:1] if ref.box in home.outwards()]
            home.add(Kind.OPAQUE, "unread", word, *visible).value = word.phrase().lower()
            found.append(word)
        return found


def _reverses(word: Word) -> bool:
    if word.role in ("cc", "discourse", "mark", "case", "fixed") or word.upos == "INTJ":
        return False
    conditions = any(kid.lower in en.CONDITIONS for kid in word.all("mark"))
    reports = word.lemma in en.SAYING and word.upos == "VERB" and not word.all("ccomp", "obj")
    is_alternative = word.role == "conj" and any(kid.lower == "or" for kid in word.all("cc"))
    is_astray = word.lower == "either" and word.role == "dep"
    return word.lower in _OPERATORS or conditions or reports or is_alternative or is_astray


def _height(words: list[Word]) -> int:
    height = 0
    while words:
        words, height = [kid for word in words for kid in word.kids], height + 1
    return height
