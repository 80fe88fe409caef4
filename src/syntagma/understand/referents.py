"""Who and what a text has spoken of so far, and which of them a new phrase means."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Box, Kind, Ref
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.words import Word

_RECENT = 40  # Mentions that a pronoun can reach back over.
_NAMESAKES = 50  # Things of one kind that a description can reach back over.
_PROMINENCE = {"nsubj": 3.0, "obj": 1.5, "iobj": 1.5, "nmod:poss": 1.5, "conj": 1.0}
_EACH_SENTENCE_BACK = 2.0
_SAME_CHAIN = 1.0
_TITLES = en.listed("mr mrs ms miss")


class Mention(NamedTuple):
    ref: Ref
    word: Word


class Referents:
    def __init__(self, lexicon: Lexicon, chains: Mapping[int, int]) -> None:
        self.lexicon, self._chains = lexicon, chains  # The coreference chain of each head word.
        self.recent: deque[Mention] = deque(maxlen=_RECENT)
        self._by_name: dict[str, list[Ref]] = defaultdict(list)
        self._by_noun: dict[str, list[Ref]] = defaultdict(list)

    def mention(self, ref: Ref, word: Word) -> None:
        self.recent.append(Mention(ref, word))
        for noun in ref.nouns:
            self._by_noun[noun].append(ref)

    def give_name(self, ref: Ref, name: Atom) -> None:
        if ref.name:
            return
        ref.name = name
        ref.gender = ref.gender or _gender(name.parts)
        for part in name.parts:
            self._by_name[part].append(ref)

    def give_noun(self, ref: Ref, noun: str) -> None:
        if noun not in ref.nouns:
            ref.nouns.append(noun)
            ref.gender = ref.gender or _gender(frozenset([noun]))
            self._by_noun[noun].append(ref)

    def named(self, name: Atom, box: Box) -> Ref | None:
        """The bearer of this name, or the one person whose longer name has it."""
        sharing = min((self._by_name.get(part, []) for part in name.parts), key=len)
        longer = [ref for ref in sharing if ref.name and name.parts <= ref.name.parts]
        longer = [ref for ref in longer if ref.box in box.outwards()]
        if same := [ref for ref in longer if ref.name and ref.name.parts == name.parts]:
            return same[0]
        people = [ref for ref in longer if ref.word.entity == "PERSON"]
        people = [ref for ref in people if ref.name and not ref.name.parts & _TITLES]
        return people[-1] if people and name.word.entity != "LOC" else None

    def described(self, new: Ref, box: Box) -> Ref | None:
        """The latest accessible thing that a definite description fits."""
        if not new.nouns:
            return None
        noun, visible = new.nouns[0], box.outwards()
        same = [ref for ref in self._by_noun[noun][:-_NAMESAKES:-1] if ref is not new]
        same = [ref for ref in same if ref.box in visible and ref.plural == new.plural]
        same = [ref for ref in same if ref.owners or not new.owners or not ref.name]
        if new.owners:
            same = [ref for ref in same if set(new.owners) <= set(ref.owners)]
        for ref in same:
            if new.qualities <= ref.qualities:
                return ref
        if new.qualities & en.CONTRASTING or any(q.startswith("of ") for q in new.qualities):
            return None
        if len(set(same)) == 1 and not self._differ(new, same[0]):
            return same[0]
        return None if same or new.owners else self._redescribed(new, visible)

    def _differ(self, new: Ref, old: Ref) -> bool:
        """`The hungry fox` may be `a fox`, but `the toy box` is not `the lunch box`."""
        added, dropped = new.qualities - old.qualities, old.qualities - new.qualities
        narrowed = [bool(ref.word.all("compound", "acl", "nmod")) for ref in (new, old)]
        return (all(narrowed) and bool(dropped)) or any(
            self.lexicon.excludes(a, b, Kind.QUALITY) for a in added for b in dropped
        )

    def _redescribed(self, new: Ref, visible: list[Box]) -> Ref | None:
        """`The dog` after `a poodle`."""
        for ref, word in reversed(self.recent):
            if new.word.sentence - word.sentence > 2:
                break
            fits = ref.box in visible and ref.plural == new.plural and ref is not new
            fits = fits and word.sentence < new.word.sentence and not new.qualities
            if fits and any(self.lexicon.implies(n, new.nouns[0], Kind.NOUN) for n in ref.nouns):
                return ref
        return None

    def antecedent(self, word: Word, box: Box, others: list[Ref]) -> Ref | None:
        """The most prominent accessible referent that agrees with a pronoun.

        `others` are the arguments of the same verb: only a reflexive can stand for those.
        """
        pronoun, visible = en.PRONOUNS[word.lower], box.outwards()
        reflexive = word.lower.endswith(("self", "selves"))
        if reflexive and others:
            return others[0]
        scores: dict[Ref, float] = {}
        hidden = -100.0
        for ref, earlier in self.recent:
            if ref in others or (fit := self._agreement(pronoun, ref)) is None:
                continue
            score = fit + _PROMINENCE.get(earlier.rel, _PROMINENCE.get(earlier.role, 0.0))
            score -= _EACH_SENTENCE_BACK * (word.sentence - earlier.sentence)
            score += _SAME_CHAIN * (
                self._chains.get(word.index, -1) == self._chains.get(earlier.index)
            )
            if pronoun == "it" and word.role != "nsubj" and earlier.role == "obj":
                score += 1.0
            if all(each.box in visible for each in ref.members or [ref]):
                scores[ref] = max(score + earlier.index * 1e-9, scores.get(ref, score))
            else:
                hidden = max(hidden, score)
        best = max(scores, key=scores.__getitem__, default=None)
        if best and hidden > scores[best] + 2 * _EACH_SENTENCE_BACK:
            return None  # It plainly means something that it cannot reach.
        if best and pronoun in ("he", "she"):
            best.gender = pronoun
        return best

    def _agreement(self, pronoun: str, ref: Ref) -> float | None:
        if ref.gender in ("i", "we", "you"):
            return None
        if pronoun == "they":
            bound = ref.box.context == "if" and not ref.gender
            return 0.0 if ref.plural else -1.0 if bound else None
        if ref.plural:
            return None
        if pronoun == "it":
            named = ref.name and ref.word.entity in ("PERSON", "") and not ref.nouns
            if ref.gender in ("he", "she") or named or any(map(self.lexicon.is_person, ref.nouns)):
                return None
            return -2.0 if ref.name else 0.0
        if ref.gender:
            return 0.5 if ref.gender == pronoun else None
        if self.lexicon.is_animate(ref):
            return 0.0 if ref.name or any(map(self.lexicon.is_person, ref.nouns)) else -1.0
        if not self.lexicon.uses_wordnet:  # Any noun may be a person's, for all that is known.
            return -3.0
        return -5.0 if ref.word.role == "nsubj" or ref.name else None

    def recent_pair(self, word: Word, box: Box) -> list[Ref]:
        """The two who are `they` after `Tom met Ann`."""
        visible = box.outwards()
        found = [ref for ref, earlier in self.recent if word.sentence - earlier.sentence <= 1]
        found = [ref for ref in dict.fromkeys(found) if ref.box in visible and not ref.members]
        found = [ref for ref in found if self.lexicon.is_animate(ref)]
        return found if len(found) == 2 else []


def _gender(words: frozenset[str]) -> str:
    for male, female in [(en.MALE, en.FEMALE), (en.MALE_NAMES, en.FEMALE_NAMES)]:
        if words.isdisjoint(male) != words.isdisjoint(female):
            return "she" if words.isdisjoint(male) else "he"
    return ""
