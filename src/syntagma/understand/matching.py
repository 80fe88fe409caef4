"""Which facts make an atomic condition true."""

from collections.abc import Iterator

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Kind, Ref
from syntagma.understand.changes import has_lapsed
from syntagma.understand.facts import Basis, Bindings, Fact, Facts
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.tenses import is_past
from syntagma.understand.words import Word

LEXICAL = (Kind.NOUN, Kind.VERB, Kind.QUALITY, Kind.ADVERB)

_ALIKE = [
    en.listed(words)
    for words in (
        "in at inside within",
        "on upon on_top_of",
        "to into",
        "under beneath underneath below",
        "near beside next_to by",
        "because since as",
        "recipient to",
        "recipient for",
    )
]
# Before May is not in May.
_RELATIVE = en.OCCASIONS - {"during"} | en.listed("""
    by for from to between or around about half except other
""")
_ATTACHING = en.PLACES | en.listed("with for from")  # A parser may hang these on verb or object.


class Matcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._keys: dict[tuple[Facts, Atom], tuple[int, list[str]]] = {}

    def candidates(self, goal: Atom, bindings: Bindings, facts: Facts) -> list[Fact]:
        """Return facts that may match, as few as the indexes allow."""
        known = [bindings[ref] for ref in goal.args if ref in bindings]
        if not known:
            return [fact for layer in facts.layers for fact in self.by_key(goal, layer)]
        found = facts.about(min(known, key=lambda ref: self.mentions(ref, facts)))
        if (goal.kind is Kind.LINK and goal.key in _ATTACHING) or goal.kind is Kind.TIME:
            found += self._reattached(goal, bindings, facts)
        return found

    def mentions(self, ref: Ref, facts: Facts) -> int:
        return sum(len(layer.by_ref.get(ref, ())) for layer in facts.layers)

    def by_key(self, goal: Atom, layer: Facts) -> list[Fact]:
        if goal.kind is Kind.PRONOUN:
            return [found[0]._replace(args=(ref,)) for ref, found in layer.by_ref.items() if found]
        size, keys = self._keys.get((layer, goal), (-1, []))
        if size != len(layer.by_key):
            keys = [key for key in layer.by_key if self.key_fits(key, goal)]
            self._keys[layer, goal] = len(layer.by_key), keys
        return [fact for key in keys for fact in layer.by_key[key]]

    def key_fits(self, key: str, goal: Atom) -> bool:
        if goal.kind in LEXICAL:
            return self.lexicon.implies(key, goal.key, goal.kind)
        if goal.kind is Kind.NAME:
            return key == goal.word.lower.rstrip(".")
        if goal.kind is Kind.COUNT:
            return key in ("count", "at_least", "more_than", goal.key)
        return key == goal.key or any(key in alike and goal.key in alike for alike in _ALIKE)

    def _reattached(self, goal: Atom, bindings: Bindings, facts: Facts) -> Iterator[Fact]:
        """In `kicked a ball on the beach`, both the kicking and the ball are on the beach."""
        if (ref := bindings.get(goal.args[0])) is None:
            return
        for role in facts.about(ref):
            if role.atom.key in en.AT and role.args[0] is ref and role.args[1:]:
                for wider in facts.fillers(role.args[1], "in"):  # At a school in Delhi is in Delhi.
                    yield Fact(wider.atom, (ref, wider.args[1]), wider.basis | role.basis)
            if role.atom.key == "patient" and role.atom.kind is Kind.ROLE:
                if role.args[0] is not ref and role.args[0].word.lemma == "bear":
                    continue  # One does not stay where one was born.
                other = role.args[role.args[0] is ref]
                for fact in facts.about(other):
                    follows = fact.atom.word.sentence == role.atom.word.sentence
                    if (
                        fact.args[0] is other
                        and follows
                        and fact.atom.word.index > role.atom.word.index
                    ):
                        yield Fact(fact.atom, (ref, *fact.args[1:]), fact.basis | role.basis)

    def match(
        self, goal: Atom, fact: Fact, bindings: Bindings, facts: Facts
    ) -> tuple[Bindings, Basis] | None:
        args = fact.args
        if goal.kind is Kind.PRONOUN and goal.args[0] in bindings:
            args = (bindings[goal.args[0]],)
        if len(args) != len(goal.args):
            return None
        new: dict[Ref, Ref] = {}
        for ref, value in zip(goal.args, args, strict=True):
            if (bindings.get(ref) or new.setdefault(ref, value)) is not value:
                return None
        if goal.kind is Kind.PRONOUN:
            return ({**bindings, **new}, frozenset()) if self._agrees(goal, args[0]) else None
        if not self._fits(goal, fact, facts):
            return None
        basis = fact.basis
        if goal.kind in LEXICAL and fact.atom.kind is goal.kind and fact.atom.key != goal.key:
            basis |= {f"“{fact.atom.key}” implies “{goal.key}”".replace("_", " ")}
        return {**bindings, **new}, basis

    def _agrees(self, goal: Atom, ref: Ref) -> bool:
        if goal.key == "thing":
            return ref.sort != "e"
        if goal.key == "person":
            unknown = not self.lexicon.uses_wordnet and ref.word.entity != "LOC"
            return ref.sort == "x" and (unknown or self.lexicon.is_animate(ref))
        if ref.gender or ref.sort != "x" or goal.key in ("i", "we", "you"):
            return ref.gender == goal.key
        if ref.plural or goal.key == "they":
            return ref.plural and goal.key == "they"
        if goal.key == "it":
            return not ref.name and not any(map(self.lexicon.is_person, ref.nouns))
        return self.lexicon.is_animate(ref)

    def _fits(self, goal: Atom, fact: Fact, facts: Facts) -> bool:
        atom = fact.atom
        if not goal.is_contemporary(atom):
            return False
        if goal.kind in LEXICAL and _is_about_now(goal) and has_lapsed(fact, facts):
            return False
        if goal.kind is Kind.NAME:
            return self._is_called(goal, fact, facts)
        if goal.kind in LEXICAL:
            if atom.kind is Kind.NAME:  # Mr Fox is a fox.
                if (
                    atom.word.entity == "LOC"
                    and goal.kind is Kind.NOUN
                    and self.lexicon.implies(atom.key, goal.key, goal.kind)
                ):
                    return True
                titled = len(atom.parts) > 1 or atom.word.entity != "PERSON"
                return goal.kind is not Kind.VERB and goal.key in atom.parts and titled
            if atom.kind is not goal.kind:  # A tagger may take an adjective for a noun.
                either = atom.kind in LEXICAL and Kind.VERB not in (atom.kind, goal.kind)
                return either and atom.key == goal.key and not atom.label and not goal.label
            if goal.parts and atom.parts and goal.parts != atom.parts:
                return False
            if _is_best_of_fewer(atom.word, goal.word):
                return False
            if goal.key == "person" and goal.kind is Kind.NOUN and atom.key in en.PEOPLE:
                return True
            return self.lexicon.implies(atom.key, goal.key, goal.kind)
        if not self.key_fits(atom.key, goal) or atom.kind in (*LEXICAL, Kind.NAME):
            return False
        if goal.kind is Kind.TIME:
            return goal.parts <= atom.parts and _RELATIVE.isdisjoint(atom.parts - goal.parts)
        if goal.kind is Kind.COUNT:
            return _counts(atom, goal) and atom.is_had_by(goal.sharers)
        if goal.parts and atom.parts and atom.label not in ("", "related"):
            (noun,), (other,) = atom.parts, goal.parts
            return self.lexicon.implies(noun, other, Kind.NOUN)
        return atom.value == goal.value

    def _is_called(self, goal: Atom, fact: Fact, facts: Facts) -> bool:
        atom = fact.atom
        if atom.kind is Kind.NAME and atom.word.entity == "LOC":  # York is not New York.
            return goal.parts == atom.parts
        if atom.kind not in (Kind.NAME, Kind.NOUN) or goal.word.lower.rstrip(".") not in (
            atom.parts or {atom.key}
        ):
            return False
        words = set(atom.parts)
        if not goal.parts <= words:
            words.update(f.atom.key for f in facts.about(fact.args[0]) if f.atom.kind in LEXICAL)
        return goal.parts <= words

    def clash(self, fact: Fact, other: Fact) -> str:
        """Return why two facts about one referent cannot both be true, if they cannot."""
        a, b = fact.atom, other.atom
        if a.kind is not b.kind or fact.args != other.args or a is b or not a.is_contemporary(b):
            return ""
        if a.kind is Kind.QUALITY and a.parts and b.parts and a.parts != b.parts:
            return ""
        respects = [{kid.lemma for kid in atom.word.all("obl")} for atom in (a, b)]
        if all(respects) and respects[0] != respects[1]:  # Good at chess, and bad at tennis.
            return ""
        if a.kind is Kind.NAME and not (a.parts <= b.parts or b.parts <= a.parts):
            return f"{a.label} and {b.label} are different names".replace("_", " ")
        plain = a.kind in (Kind.NOUN, Kind.QUALITY, Kind.ADVERB) and not a.label and not b.label
        if plain and self.lexicon.excludes(a.key, b.key, a.kind):
            return f"“{a.key}” excludes “{b.key}”"
        return ""


def _is_best_of_fewer(told: Word, asked: Word) -> bool:
    """The largest city in Italy is not the largest city. A question word may have either."""
    if not ((told.xpos == "JJS" or told.lower in ("only", "first", "last")) and told.head):
        return False
    noun = asked.head
    subject = noun and noun.first("nsubj")
    if not (noun and subject) or subject.lower in en.SOMEONE | en.SOMETHING:
        return False
    is_one_of = told.head.xpos == "NNS" and noun.xpos == "NN"
    is_narrowed = noun.all("nmod", "acl", "obl", "advcl", "compound") or noun.all("amod")[1:]
    return is_one_of or bool(told.head.all("nmod", "acl") and not is_narrowed)


def _is_about_now(goal: Atom) -> bool:
    return goal.word.is_clause and not is_past(goal.word)


def number_in(atom: Atom) -> float | None:
    try:
        return float(atom.value)
    except ValueError:
        return None


def _counts(fact: Atom, goal: Atom) -> bool:
    have, want = number_in(fact), number_in(goal)
    if have is None or want is None or goal.key not in ("at_least", "more_than"):
        return fact.value == goal.value and (
            fact.key == goal.key or fact.key == "count" != goal.key == "about"
        )
    return have > want or (have == want and (goal.key == "at_least" or fact.key == "more_than"))
