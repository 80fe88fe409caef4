"""Model-written stories in plain sentences, a genre that GUM's open documents lack."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexicon import listed

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences

# P and Q are people, A an animal, T and U things, L a place, G a group; ' marks a possessor,
# = a reflexive and * a description.
_SENTENCES = """
    P met Q|P saw Q in L|P called Q|P helped Q yesterday|P thanked Q|P visited Q on Monday
    P likes Q|P loves Q|P knows Q|P waited for Q|P smiled at Q|P talked to Q about T|P followed Q
    P gave Q T|P gave T to Q|P showed T to Q|P sent Q T|P borrowed T from Q|P sold T to Q
    P bought T|P found T in L|P lost T|P dropped T|P put T on U|P took T to L|P owns T|P has T
    P picked T up|P wanted T|P did not like T|P washed T|P broke T with U|P carried T home
    P was tired|P is happy|P was hungry|P laughed|P smiled|P left|P sleeps|P sat down|P walks
    P went to L|P lives in L|P walked into L|P works in L|P ran to L|Then P went home|P arrived
    P has A|P owns A|P fed A|P saw A|P chased A|P beats A|P likes A|A bit P|A followed P
    A barked|A ran away|A was hungry|A sleeps in L|A ate T|A found T|A jumped onto T|A is brown
    T was old|T is red|T fell|T was on U|T broke|T was very expensive|T is in L|L was empty
    P hurt =P|P saw =P in T|P bought =P T|A washed =A|P blamed =P|P introduced =P to Q
    P lost P' keys|P opened P' bag|P called P' office|A wagged A' tail|P took P' coat to L
    P said that P was late|P thinks that Q likes P|P left because P was tired
    P told Q that T was lost
    When P saw Q , P waved|If P owns A , P feeds A|P took T and gave T to Q|P found T and kept T
    After P bought T , P went to L|P saw A and P fed A|P likes T because T is new
    P asked Q to help P
    G played in L|G were happy|P saw G|G thanked P|G found T|P gave G T|G went home|G lost G' way
    P is *P|P was *P|A is *A|P is *P and Q is happy
    &P&Q went to L|&P&Q are friends|&P&Q bought T
"""
_NOUNS = {
    "A": "dog cat horse donkey bird rabbit fox puppy goat monkey mouse lion cow duck",
    "T": "book ball car letter cake key box hat bicycle cup lamp phone ring kite basket bottle",
    "U": "table shelf chair stone desk bench stick blanket",
    "L": "park kitchen garden shop library house school forest station market village room",
    "G": "children students boys girls neighbours workers tourists soldiers",
    "either": "teacher doctor farmer student driver nurse baker lawyer pilot singer",
}
_PETS = "Rex Spot Rover Tweety Whiskers Patch Snowy Dobbin Fluffy Dumbo"
_FORMS = {
    "he": "he him his himself",
    "she": "she her her herself",
    "it": "it it its itself",
    "they": "they them their themselves",
}
_SLOT = re.compile(r"(=?)([PQATULG])('?)")


@dataclass(eq=False)
class _Thing:
    number: int
    words: str
    pronoun: str
    is_name: bool = False
    last: int = -9  # The sentence of its latest mention.
    was_subject: bool = False


def _cast(rng: random.Random, words: dict[str, list[str]]) -> dict[str, _Thing]:
    cast = {}
    for number, slot in enumerate("PQATULG", 1):
        if slot in "PQ":
            sex, chance = rng.choice(["he", "she"]), rng.random()
            if chance < 0.6:
                name = rng.choice(words[f"name person {sex}"] + words["name person he she"])
                cast[slot] = _Thing(number, name.title(), sex, is_name=True)
            else:
                nouns = (
                    words[f"noun person {sex}"][:5] if chance < 0.8 else _NOUNS["either"].split()
                )
                cast[slot] = _Thing(number, rng.choice(nouns), sex)
        elif slot == "A" and rng.random() < 0.25:
            name, sex = rng.choice(_PETS.split()), rng.choice(["he", "she", "it"])
            cast[slot] = _Thing(number, name, sex, is_name=True)
        else:
            cast[slot] = _Thing(
                number, rng.choice(_NOUNS[slot].split()), "they" if slot == "G" else "it"
            )
    return cast if cast["P"].words != cast["Q"].words else _cast(rng, words)


def _phrase(rng: random.Random, thing: _Thing, rivals: list[_Thing], now: int, case: int) -> str:
    """Use a pronoun only for a recent thing that no rival outdoes."""
    is_clear = all(
        x.last < thing.last or (thing.was_subject and x.last == thing.last < now) for x in rivals
    )
    if case > 1 or (
        now - thing.last <= 2 and is_clear and rng.random() < 0.7 + (thing.last == now)
    ):
        return _FORMS[thing.pronoun].split()[case]
    if thing.is_name:
        return thing.words
    is_new = thing.last < 0 and rng.random() < 0.7
    return f"{('some' if thing.pronoun == 'they' else 'a') if is_new else 'the'} {thing.words}"


def _story(rng: random.Random, words: dict[str, list[str]]) -> Columns:
    cast, sentences, bits = _cast(rng, words), [], []
    templates = [x.strip() for x in re.split(r"[|\n]", _SENTENCES.strip())]
    for now in range(rng.randint(2, 7)):
        recent = {slot for slot, thing in cast.items() if thing.last == now - 1}
        if rng.random() < 0.35:
            cast["P"], cast["Q"] = cast["Q"], cast["P"]
        template = rng.choice(
            [x for x in templates if not now or recent & {*x.split()}] or templates
        )
        sentence: list[str] = []
        parts = template.split()
        for place, part in enumerate(parts):
            if part == "&P&Q":
                if now:
                    break
                a, b = (_phrase(rng, cast[x], [], now, 0).split() for x in "PQ")
                own = [*_bits(cast["P"].number, len(a)), "", *_bits(cast["Q"].number, len(b))]
                bits += ["(7" + own[0], *own[1:-1], own[-1] + "7)"]
                sentence += [*a, "and", *b]
                cast["P"].last = cast["Q"].last = now
                cast["G"] = _Thing(7, "friends", "they", last=now)
            elif part[0] == "*":
                sentence += "a", rng.choice(_NOUNS["A" if part == "*A" else "either"].split())
                bits += _bits(cast[part[1]].number, 2)
            elif slot := _SLOT.fullmatch(part):
                thing = cast[slot[2]]
                is_subject = (
                    not place or parts[place - 1] in "that because , If When After Then".split()
                )
                is_subject |= parts[place - 1] == "and"
                case = 3 if slot[1] else 2 if slot[3] else int(not is_subject)
                rivals = [x for x in cast.values() if x.pronoun == thing.pronoun and x is not thing]
                rivals = [x for x in rivals if not (case == 1 and x.last == now and x.was_subject)]
                phrase = _phrase(rng, thing, rivals, now, case).split()
                thing.was_subject = is_subject or (thing.was_subject and thing.last == now)
                thing.last = now
                sentence += phrase
                bits += _bits(thing.number, len(phrase))
            else:
                sentence.append(part)
                bits.append("")
        if sentence:
            sentences.append([sentence[0][0].upper() + sentence[0][1:], *sentence[1:], "."])
            bits.append("")
    text, laid_out = given_sentences(sentences)
    starts = laid_out.marks.nonzero()[0].astype("int32")
    return Columns(text, laid_out, starts, {"coref": Labels.of(bits)})


def _bits(chain: int, size: int) -> list[str]:
    return [f"({chain})"] if size == 1 else [f"({chain}", *[""] * (size - 2), f"{chain})"]


def stories(count: int) -> Iterator[Columns]:
    rng, words = random.Random(0), listed("words.txt")
    return (_story(rng, words) for _ in range(count))
