"""The kinds of opposite, which WordNet does not tell apart. The lists are model-labelled."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from syntagma.wordnet.senses import Lemma

Kind = Literal["gradable", "complementary", "converse", "reverse"]

_LISTED: dict[Kind, dict[str, str]] = {
    # The ends of a scale that has a middle.
    "gradable": {
        "a": """
            hot/cold warm/cool big/little large/small long/short tall/short high/low wide/narrow
            deep/shallow thick/thin fat/thin heavy/light fast/slow young/old new/old good/bad
            good/evil better/worse best/worst rich/poor strong/weak hard/soft easy/difficult
            light/dark loud/soft noisy/quiet happy/unhappy glad/sad clean/dirty wet/dry early/late
            near/far close/distant cheap/expensive sweet/sour sharp/dull rough/smooth tight/loose
            beautiful/ugly wise/foolish smart/stupid brave/cowardly bold/timid kind/unkind
            friendly/hostile friendly/unfriendly polite/impolite safe/dangerous simple/complex
            many/few much/little more/less more/fewer most/least full/empty fresh/stale coarse/fine
            generous/stingy proud/humble tame/wild tender/tough bright/dull common/uncommon
            frequent/infrequent important/unimportant likely/unlikely pleasant/unpleasant
            comfortable/uncomfortable interesting/uninteresting lucky/unlucky healthy/unhealthy
            popular/unpopular tidy/untidy clear/unclear optimistic/pessimistic
            intelligent/unintelligent attractive/unattractive powerful/powerless useful/useless
            careful/careless hopeful/hopeless nice/nasty abundant/scarce steep/gradual
            sudden/gradual tense/relaxed joyful/sorrowful liberal/conservative
        """,
        "v": "love/hate like/dislike admire/look_down_on praise/criticize whisper/shout",
        "n": "love/hate joy/sorrow pleasure/pain wealth/poverty good/evil hope/despair",
        "r": "often/rarely well/ill well/badly quickly/slowly",
    },
    # To be one is not to be the other.
    "complementary": {
        "a": """
            alive/dead live/dead male/female true/false open/shut open/closed on/off present/absent
            married/unmarried odd/even asleep/awake innocent/guilty right/wrong correct/incorrect
            legal/illegal mortal/immortal animate/inanimate finite/infinite possible/impossible
            same/different same/other visible/invisible singular/plural natural/artificial
            public/private voiced/unvoiced occupied/unoccupied employed/unemployed free/bound
            permanent/impermanent valid/invalid known/unknown equal/unequal armed/unarmed
            organic/inorganic transitive/intransitive indoor/outdoor internal/external
            domestic/foreign genuine/counterfeit real/unreal complete/incomplete born/unborn
            conscious/unconscious direct/indirect optional/obligatory vertebrate/invertebrate
            masculine/feminine positive/negative sighted/blind deaf/hearing lost/found
        """,
        "v": """
            pass/fail succeed/fail hit/miss win/lose accept/reject accept/refuse remember/forget
            include/exclude permit/forbid acquit/convict obey/disobey admit/deny agree/disagree
            sleep/wake sink/float
        """,
        "n": """
            man/woman boy/girl male/female king/queen aunt/uncle brother/sister mother/father
            son/daughter nephew/niece lord/lady male_child/female_child day/night war/peace
            presence/absence truth/falsity success/failure victory/defeat winner/loser head/tail
            yes/no vowel/consonant citizen/noncitizen
        """,
        "r": "ever/never inside/outside indoors/outdoors here/there",
    },
    # One relation, seen from its two sides.
    "converse": {
        "a": """
            superior/inferior senior/junior preceding/succeeding anterior/posterior former/latter
            antecedent/subsequent left/right northern/southern eastern/western north/south east/west
            superjacent/subjacent
        """,
        "v": """
            buy/sell lend/borrow give/take precede/follow predate/postdate export/import
        """,
        "n": """
            husband/wife parent/child employer/employee ancestor/descendant creditor/debtor
            lender/borrower leader/follower plaintiff/defendant superior/inferior host/parasite
            import/export
        """,
        "r": "above/below upstairs/downstairs",
    },
    # Movement or change in opposite directions.
    "reverse": {
        "a": "up/down incoming/outgoing forward/backward clockwise/counterclockwise",
        "v": """
            ascend/descend rise/fall rise/set raise/lower push/pull come/go arrive/leave enter/exit
            open/close advance/recede increase/decrease expand/contract inflate/deflate fill/empty
            start/stop begin/end add/subtract multiply/divide heat/cool freeze/boil wet/dry
            clean/dirty stiffen/loosen widen/narrow wax/wane lengthen/shorten strengthen/weaken
            harden/soften lighten/darken brighten/darken thicken/thin accelerate/decelerate
            attach/detach inhale/exhale encode/decode promote/demote hire/fire attract/repel
            converge/diverge immigrate/emigrate find/lose upload/download upgrade/downgrade
            appreciate/depreciate deposit/withdraw better/worsen switch_on/switch_off log_in/log_out
            get_on/get_off sit_down/arise gain/reduce raise/level break/repair gather/spread
            unite/divide wake_up/fall_asleep get_up/go_to_bed be_born/die credit/debit zip_up/unzip
        """,
        "n": "birth/death sunrise/sunset inflation/deflation",
        "r": "up/down forward/backward upward/downward inward/outward",
    },
}
_KINDS = {
    (part, frozenset(pair.split("/"))): kind
    for kind, lists in _LISTED.items()
    for part, pairs in lists.items()
    for pair in pairs.split()
}
# `untie` undoes an act, but `dislike` and `disbelieve` only deny a state.
_STATES = tuple(f"verb.{name}" for name in "cognition communication emotion social stative".split())


class Opposite(NamedTuple):
    lemma: Lemma
    kind: Kind | None


def opposites(lemma: Lemma) -> list[Opposite]:
    return [Opposite(other, _kind(lemma, other)) for other in dict.fromkeys(lemma.antonyms())]


def _kind(one: Lemma, other: Lemma) -> Kind | None:
    """A pair that is not known itself goes by its bases, as `quickly` goes by `quick`."""
    if own := _own_kind(one, other):
        return own
    pairs = ((a, b) for a in _bases(one) for b in _bases(other) if b in a.antonyms())
    kinds = {kind for a, b in pairs if (kind := _own_kind(a, b))}
    return kinds.pop() if len(kinds) == 1 else None


def _bases(lemma: Lemma) -> Iterator[Lemma]:
    if lemma.synset().pos() in "nr":
        yield from lemma.pertainyms() + lemma.derivationally_related_forms()


def _own_kind(one: Lemma, other: Lemma) -> Kind | None:
    part = one.synset().pos().replace("s", "a")
    short, long = sorted((one.name().lower(), other.name().lower()), key=len)
    if listed := _KINDS.get((part, frozenset((short, long)))):
        return listed
    prefix = long.removesuffix(short).rstrip("-")
    if prefix == "non":
        return "complementary"
    is_act = part == "v" and not {one.synset().lexname(), other.synset().lexname()} & {*_STATES}
    return "reverse" if is_act and prefix in ("un", "de", "dis") else None
