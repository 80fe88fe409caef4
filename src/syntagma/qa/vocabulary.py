"""The English words that say what a question asks for. The lists are model-labelled."""

from enum import StrEnum

from syntagma.understand import vocabulary as en
from syntagma.understand.vocabulary import listed


class Kind(StrEnum):
    """What would answer a question."""

    PERSON = "person"
    ORGANISATION = "organisation"
    PLACE = "place"
    TIME = "time"
    YEAR = "year"
    DURATION = "duration"
    FREQUENCY = "frequency"
    AGE = "age"
    COUNT = "count"
    AMOUNT = "amount"
    MONEY = "money"
    SHARE = "share"
    MEASURE = "measure"
    COLOUR = "colour"
    REASON = "reason"
    MANNER = "manner"
    ACTION = "action"
    THING = "thing"
    WHETHER = "yes or no"


YEAR = en.YEAR
MOVING = en.MOVING
PEOPLE = en.PEOPLE
UNIVERSAL = en.UNIVERSAL
NEGATORS = en.NEGATIONS
OPPOSITES = en.OPPOSITES | {
    frozenset(pair.split("/"))
    for pair in listed("high/low early/late northern/southern eastern/western upper/lower")
}
ORDINALS = listed("first second third fourth fifth sixth seventh eighth ninth tenth last")
LABELS = {Kind.PERSON: "PERSON", Kind.ORGANISATION: "ORG", Kind.PLACE: "LOC"}
QUESTION_WORDS = listed("who whom whose what which when where why how")
AUXILIARIES = listed("""
    am is are was were 's ’s 're ’re do does did has have had can ca could may might must shall
    should will wo would
""")
REQUESTS = listed("name list give tell identify define describe state")
# These say little, and a text is not expected to repeat them.
LIGHT = listed("""
    be have do get make take use call name term know refer consider describe locate situate happen
    occur become go come kind type sort form way example one thing person people many much also
    often usually commonly generally typically sometimes mainly primarily currently originally
    exactly approximately another other else certain various different main total place time year
    text passage accord according please tell word part number amount end finally feel cost
""")
EMPTY = listed("example instance fact sense way thing various certain several many part term case")
NEEDED_ALONE = listed("go come get make take use name")
SORTS = listed("kind type sort form name nickname style variety group category example one term")
NAMING = listed("call name know term dub refer title nickname rename label entitle mean define")
CAUSES = listed("because since as so due thanks owing")
MEANS = listed("by through with via using as in on without")
PLACE_MARKS = listed("from off") | {word.replace("_", " ") for word in en.PLACES}
PLAIN_PLACE_MARKS = listed("in at on inside within into to onto upon across around among along")
SPANS = listed("second minute hour day night week fortnight month year decade century millennium")
VAGUE_COUNTS = listed("dozens hundreds thousands millions billions twice once half several")
SHARES = listed("half third thirds quarter quarters fifth fifths tenth majority percent %")
FREQUENCIES = listed("""
    every each once twice times daily weekly monthly yearly annually always often rarely seldom per
""")
COLOURS = en.COLOURS | listed("violet silver gold crimson scarlet beige turquoise maroon")

BY_ADJECTIVE = {
    word: kind
    for kind, words in {
        Kind.COUNT: "many",
        Kind.AMOUNT: "much",
        Kind.AGE: "old young",
        Kind.DURATION: "long",
        Kind.FREQUENCY: "often frequently",
        Kind.MONEY: "expensive costly",
        Kind.TIME: "soon early late recently",
        Kind.REASON: "come",
    }.items()
    for word in words.split()
}
BY_NOUN = {
    word: kind
    for kind, words in {
        Kind.PERSON: " ".join(en.PEOPLE - {"people"})
        + """ actor actress architect artist author chairman chemist ceo coach composer designer
        director economist engineer explorer founder figure general governor historian individual
        inventor leader manager mathematician mayor minister musician officer owner painter
        philosopher physicist player poet politician pope president professor researcher ruler
        scholar scientist secretary senator singer successor writer""",
        Kind.ORGANISATION: """agency airline band bank business club college committee company
        corporation firm institution manufacturer network newspaper organisation organization party
        publisher school team university""",
        Kind.PLACE: """area capital city continent country county district island lake location
        mountain nation neighborhood neighbourhood ocean province region river sea state street
        town village""",
        Kind.TIME: "birthday century date day deadline decade era month period time",
        Kind.YEAR: "year",
        Kind.AGE: "age",
        Kind.DURATION: "duration",
        Kind.COUNT: "number population",
        Kind.MONEY: "budget cost fare fee fine income price profit rent revenue salary wage",
        Kind.SHARE: "fraction percent percentage portion proportion",
        Kind.AMOUNT: """altitude amount capacity density depth distance elevation height length
        magnitude rank ranking rate score size speed temperature wavelength weight width""",
        Kind.COLOUR: "color colour",
        Kind.REASON: "aim goal purpose reason",
    }.items()
    for word in words.split()
}
# Words that a question often puts for a text's own. WordNet, where it is installed, adds others.
_ALIKE = """
    begin start commence launch open debut; end finish stop cease conclude close; buy purchase
    acquire; found establish create form start founder; build construct erect; write author publish
    compose pen; win winner victory victorious defeat beat; die death dead kill perish; bear birth;
    lead leader head; invent develop create devise design; discover find identify; live reside dwell
    inhabit settle; say state claim argue suggest propose believe think assert; show demonstrate
    display reveal; contain include comprise consist hold; cause lead result produce; receive get
    earn obtain gain; cost price pay; work employ job; big large biggest largest; small little; help
    assist aid support; choose select elect appoint pick; allow permit enable let; need require; try
    attempt; city town; marry wife husband marriage; belong control own; live base locate lie; go
    travel move walk run fly drive journey return; country nation; give hand pass offer; live
    population; name call; sing perform; see watch notice spot; shut close; kill murder assassinate;
    leave depart quit; meet encounter; sell market; steal rob; put place set lay; film movie;
    increase rise grow; decrease fall decline drop
"""
_GROUPS = [listed(group) for group in _ALIKE.split(";")]
ALIKE = {
    word: frozenset().union(*(group for group in _GROUPS if word in group))
    for word in frozenset().union(*_GROUPS)
}
UNSURE = listed("will may might almost nearly")
IMAGINING = listed("think believe dream imagine pretend hope wish fear suppose")
LASTING = listed("live work own like love study teach")
DIMENSIONS = {
    word: group[0]
    for group in map(str.split, ["long", "wide broad across", "deep", "high tall", "thick"])
    for word in group
}
INTENTIONS = listed("want wish hope plan intend try attempt promise need like aim expect threaten")
NEGATIVES = listed("""
    not n't n’t never no none nobody nothing neither nor cannot without except unable fail failed
    refuse refused lack lacked lacks deny denied denies false untrue doubt doubts doubted
""")
# The roles that a text may give to what a question has in another.
_ROLES = "in on at within during; to into for; by subject; with by through via; object as"
PREPOSITIONS = [listed(group) for group in _ROLES.split(";")]
