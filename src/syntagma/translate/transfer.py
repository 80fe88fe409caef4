"""Translation by transfer: an English predicate and its arguments, said again from a lexicon."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from syntagma.core.errors import FormatError, SyntagmaError, choices
from syntagma.core.reading import read_text
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.corpus import wordnet
from syntagma.pipeline import Pipeline
from syntagma.translate.base import TranslatorI
from syntagma.translate.languages import check_language

if TYPE_CHECKING:
    from syntagma.doc import Sentence, Token

Entry = Mapping[str, Any]

_SECTIONS = ("verbs", "words", "markers")
_SETTINGS = ("language", "order", "phrase_order", *_SECTIONS)
_SLOTS = {"det": "determiner", "nmod:poss": "possessor", "nummod": "number", "amod": "adjective"}
_PHRASE = [*_SLOTS.values(), "compound", "head"]
_PEOPLE = frozenset("i we you he she they me us him her them".split())


class TransferError(SyntagmaError, LookupError):
    """A sentence has a word or a construction that the lexicon cannot say."""


class Choice(NamedTuple):
    role: str
    source: str
    target: str
    because: str


@cache
def _pipeline() -> Pipeline:
    return Pipeline.load("en", layers=["default", "roles", "senses"])


def _entries(given: Any, place: str) -> list[Entry]:
    listed = given if isinstance(given, list) else [given]
    entries: list[Any] = [{"word": each} if isinstance(each, str) else each for each in listed]
    if not all(isinstance(each, dict) for each in entries):
        raise FormatError("expected a word, a table, or a list of those", at=place)
    for entry in entries:
        for name, value in entry.items():
            if name == "markers" and isinstance(value, dict):
                continue
            if name == "sense" or name[:1].isupper():
                _classes(value, place)
            elif not isinstance(value, str):
                raise FormatError(f"{name} must be a string", at=place)
        try:
            re.compile(entry.get("after", ""))
        except re.error as error:
            raise FormatError(f"after is not a regular expression ({error})", at=place) from error
    return [
        {
            **each,
            "markers": {k: _entries(v, place) for k, v in dict(each.get("markers") or {}).items()},
        }
        for each in entries
    ]


def _classes(names: Any, place: str | None = None) -> set[Any]:
    wordnet.synsets("entity")  # If WordNet is missing, that is the error.
    try:
        return {wordnet.synset(name) for name in (names if isinstance(names, list) else [names])}
    except SyntagmaError as error:
        fix = "See a word's senses with `syntagma define`"
        raise FormatError(f"WordNet has no sense {names}", at=place, fix=fix) from error


def _senses(token: "Token") -> list[Any]:
    """Return the sense that a word has here, and then its others, the commonest first."""
    if token.text.lower() in _PEOPLE or "PERSON" in (token.entity or ""):
        return [wordnet.synset("person.n.01")]
    sense: Any = token.sense
    others = wordnet.synsets(token.lemma or token.text, sense.pos()) if sense else []
    return [sense, *others] if sense else []


def _pick(entries: list[Entry], subjects: "Mapping[str, Token]") -> tuple[Entry, str] | None:
    """Return the first entry whose conditions hold, and why. Other senses are a last resort."""
    senses = {name: _senses(token) for name, token in subjects.items()}

    def reason(name: str, wanted: Any, depth: int) -> str | None:
        for sense in senses.get(name, [])[:depth]:
            above = (each for path in sense.hypernym_paths() for each in path)
            if found := _classes(wanted).intersection(above):
                return f"{sense.name()} is under {min(each.name() for each in found)}"
        return None

    for depth in range(1, max(map(len, senses.values()), default=0) + 2):
        for entry in entries:
            tests = [(k, v) for k, v in entry.items() if k == "sense" or k[:1].isupper()]
            if all(reasons := [reason(name, wanted, depth) for name, wanted in tests]):
                return entry, "; ".join(map(str, reasons))
    return None


class TransferTranslator(TranslatorI):
    """Translates simple English statements by a lexicon, whose form docs/translation.md gives.

    It needs WordNet. Whatever it cannot say is a `TransferError`: no word is dropped.
    """

    def __init__(self, lexicon: Mapping[str, Any], *, name: str = "the lexicon") -> None:
        for key in lexicon.keys() - _SETTINGS:
            raise FormatError(f"there is no setting {key!r}", at=name, fix=choices(key, _SETTINGS))
        self.source, self.target, self.name = "en", lexicon.get("language"), name
        self.order: list[str] = lexicon.get("order", [])
        self.phrase_order: list[str] = lexicon.get("phrase_order", _PHRASE)
        for key, needed in ("order", "verb"), ("phrase_order", "head"):
            if not isinstance(getattr(self, key), list) or needed not in getattr(self, key):
                raise FormatError(f'{key} must be a list that has "{needed}"', at=name)
        self._lexicon = {}
        for section in _SECTIONS:
            if not isinstance(given := lexicon.get(section, {}), dict):
                raise FormatError(f"{section} must be a table", at=name, fix=f"Write [{section}]")
            fold = str if section == "markers" else str.lower
            self._lexicon[section] = {
                fold(key): _entries(x, f"{name}: {section}.{key}") for key, x in given.items()
            }

    @classmethod
    def load(cls, path: StrPath) -> Self:
        try:
            return cls(tomllib.loads(read_text(path)), name=str(path))
        except tomllib.TOMLDecodeError as error:
            raise FormatError(f"this is not TOML: {error}", at=path) from error

    def check_language(self, text: str) -> None:
        check_language(text, self.source)

    def _clauses(self, texts: list[str]) -> Iterator[list[Choice]]:
        for doc in _pipeline().pipe(texts):
            yield [
                choice for sentence in doc.sentences for choice in _Clause(self, sentence).said()
            ]

    def _sentences(self, sentences: list[str]) -> list[str]:
        return [
            " ".join(each.target for each in said if each.target)
            + sentence[len(sentence.rstrip(".!")) :]
            for sentence, said in zip(sentences, self._clauses(sentences), strict=True)
        ]

    def steps(self, text: str, *, lines: bool = False) -> Rows[Choice]:
        """Return the parts of the translation in its order, and why each word was chosen."""
        clauses = self._clauses(self._each_sentence(text, lines))
        return Rows(Choice._fields, (choice for said in clauses for choice in said))

    def __repr__(self) -> str:
        size = len(self._lexicon["verbs"]) + len(self._lexicon["words"])
        return f"<TransferTranslator from en to {self.target}: {size:,} words>"


class _Clause:
    def __init__(self, owner: TransferTranslator, sentence: "Sentence") -> None:
        self.owner, self.sentence, self.verb = owner, sentence, sentence.root
        self.lexicon = owner._lexicon
        self.left = {token.index: token for token in sentence if token.text not in tuple(".,!")}

    def fail(self, cause: str, fix: str | None = None) -> TransferError:
        fix = fix and f"Add {fix} in {self.owner.name}"
        return TransferError(cause, at=repr(self.sentence.text[:60]), fix=fix)

    def take(self, token: "Token") -> str:
        self.left.pop(token.index, None)
        return token.text.lower()

    def said(self) -> list[Choice]:
        verb, order = self.verb, self.owner.order
        if verb.upos != "VERB" or verb.predicate is None or self.sentence.text.endswith("?"):
            raise self.fail("only a statement with a main verb can be transferred")
        arguments = verb.predicate.arguments
        particles = [self.take(each) for each in verb.children if each.deprel == "compound:prt"]
        lemma = " ".join([verb.lemma or verb.text, *particles]).lower()
        heads = {each.role: each.root for each in arguments}
        entry, because = self.entry("verbs", lemma, {**heads, "sense": verb})
        if (form := self.tense()) not in entry and "word" not in entry:
            raise self.fail(f"{lemma!r} has no {form} form", f"it to verbs.{lemma}")
        parts = [Choice("verb", verb.text, entry.get(form, entry.get("word")), because)]
        for argument in arguments:
            if argument.root.index in self.left:
                if argument.role not in order:
                    cause = f"{argument.text!r} is the {argument.role}, which has no place"
                    raise self.fail(cause, "that to order")
                words, because = self.phrase(argument.root)
                words = self.marked(words, argument.role, argument.root, entry["markers"])
                parts.append(Choice(argument.role, argument.text, words, because))
        if self.left:
            words = " ".join(token.text for token in self.left.values())
            raise self.fail(
                f"{words!r} cannot be transferred: it is no simple argument of {lemma!r}"
            )
        return sorted(parts, key=lambda part: order.index(part.role))

    def tense(self) -> str:
        """Return a name such as `past` or `present_perfect`. A passive is said as its active."""
        verbs = [each for each in self.verb.children if each.deprel in ("aux", "aux:pass")]
        first, name = (*verbs, self.verb)[0], ""
        for token, following in zip(verbs, [*verbs, self.verb][1:], strict=True):
            if token.lemma not in ("do", "will", "have", "be"):
                raise self.fail(f"the auxiliary {token.text!r} cannot be transferred")
            self.take(token)
            name += "_perfect" * (token.lemma == "have") + "_progressive" * (
                following.xpos == "VBG"
            )
        self.take(self.verb)
        if first.lemma == "will" and verbs:
            return f"future{name}"
        if first.feats.get("Mood") == "Imp":
            return "imperative"
        return ("past" if first.feats.get("Tense") == "Past" else "present") + name

    def entry(self, section: str, key: str, subjects: "Mapping[str, Token]") -> tuple[Entry, str]:
        if key not in self.lexicon[section]:
            raise self.fail(f"the lexicon lacks {key!r}", f"it to [{section}]")
        if (found := _pick(self.lexicon[section][key], subjects)) is None:
            words = ", ".join(
                f"{k} {t.sense.name() if t.sense else t.text}" for k, t in subjects.items()
            )
            raise self.fail(f"no entry for {key!r} fits {words}", f"one to {section}.{key}")
        return found

    def phrase(self, head: "Token") -> tuple[str, str]:
        text, order = self.take(head), self.owner.phrase_order
        key = text if text in self.lexicon["words"] else (head.lemma or text).lower()
        if key not in self.lexicon["words"] and (head.upos == "PROPN" or text.isdecimal()):
            word, because = head.text, "copied"
        else:
            entry, because = self.entry("words", key, {"sense": head, "Head": head.head or head})
            form = {"Cmp": "comparative", "Sup": "superlative"}.get(
                head.feats.get("Degree", ""), "word"
            )
            form = "word" if key == text else form
            if form not in entry:
                raise self.fail(f"{key!r} has no {form}", f"it to words.{key}")
            plural = head.feats.get("Number") == "Plur" and "plural" in entry
            word = entry["plural" if plural else form]
            if head.upos == "NOUN" and head.feats.get("Number") == "Plur" and not plural:
                word = self.suffixed(word, self.lexicon["markers"].get("plural", []))
        parts = [("head", word)]
        for child in head.children:
            slot = {**_SLOTS, "compound": "compound", "flat": "head"}.get(child.deprel or "")
            if slot and slot in order:
                words, _ = self.phrase(child)
                if slot == "possessor" and child.upos != "PRON":
                    words = self.marked(words, slot, child, {})
                parts.append((slot, words))
        parts.sort(key=lambda part: order.index(part[0]))
        return " ".join(words for _, words in parts if words), because

    def marked(self, words: str, role: str, head: "Token", own: Mapping[str, list[Entry]]) -> str:
        """A preposition adds to a role's meaning, so it needs a marker of its own."""
        cases = [self.take(each) for each in head.children if each.deprel == "case"]
        plain = role == "possessor" or head.deprel == "obl:agent"
        key, markers = (
            " ".join([role, *([] if plain else cases)]),
            {**self.lexicon["markers"], **own},
        )
        if key != role and key not in markers:
            raise self.fail(f"there is no marker for {key!r}", "one to [markers]")
        return self.suffixed(words, markers.get(key, []))

    @staticmethod
    def suffixed(words: str, markers: list[Entry]) -> str:
        fitting = (
            x.get("word", "{}") for x in markers if re.search(f"(?:{x.get('after', '')})$", words)
        )
        return str(next(fitting, "{}").replace("{}", words))
