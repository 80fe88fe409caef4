"""The English words whose logic is not that of an ordinary word. The lists are model-labelled."""

import re

from syntagma.extract import operators
from syntagma.extract.operators import (
    CLAIMS as CLAIMS,
    CONDITIONS as CONDITIONS,
    FAILING as FAILING,
    HEDGES as HEDGES,
    REFUSING as REFUSING,
    SEEKING as SEEKING,
    VIEWS as VIEWS,
    listed as listed,
)
from syntagma.morphology.dates import MONTHS, WEEKDAYS


def _paired(pairs: str) -> dict[str, str]:
    return dict(pair.split("/") for pair in pairs.split())


# Noun phrases
UNIVERSAL = listed("every each all everyone everybody everything both")
NEGATIVE = listed("no none nobody nothing noone neither")
FREE_CHOICE = listed("any anyone anybody anything whoever")
SOMEONE = listed("someone somebody anyone anybody everyone everybody nobody noone who whom whoever")
SOMETHING = listed("something anything everything nothing what which whatever none")
DEFINITE = listed("the this that these those both")
PROPORTIONS = listed("most many several half few")
PARTITIVE = UNIVERSAL | PROPORTIONS | listed("some any none neither either")
NOT_INTERSECTIVE = listed("""
    former ex fake false alleged supposed imaginary pretend counterfeit forged artificial toy
    would-be so-called future potential possible probable likely suspected apparent purported
    reputed fictional fictitious mock phony bogus prospective proposed planned attempted aspiring
    expected intended accused presumed onetime one-time erstwhile vice deputy pseudo quasi non anti
    stuffed
""")
# A small elephant is no small animal.
RELATIVE = listed("""
    big large huge small little tiny tall short long heavy light fast slow good bad great skilful
    skillful old young cheap expensive
""")
MEASURES = listed("""
    lot piece slice cup glass bowl bottle loaf pair bunch couple plenty bit group herd flock
""")
CONTRASTING = listed("other another second third fourth next new different")
EXCEPTING = listed("except but besides excluding")
MALE = listed("""
    he him his himself man boy father dad daddy papa son brother uncle grandfather grandpa husband
    king prince lord sir mr gentleman nephew lad wizard emperor duke monk waiter fisherman policeman
""")
FEMALE = listed("""
    she her hers herself woman girl mother mom mum mommy mummy mama daughter sister aunt grandmother
    grandma granny wife queen princess lady mrs ms miss madam niece witch empress nun waitress
""")
MALE_NAMES = listed("""
    adam ahmed alan ali andrew andy arjun arthur ben bill billy bob bobby carl carlos charles
    charlie dan daniel dave david ed edward eric ethan frank fred george greg hans harry henry ivan
    jack jake james jim jimmy joe john johnny jose juan ken kevin leo liam luis luke mark matt max
    michael mike ned nick noah oliver omar oscar paul pedro pete peter rahul raj ravi richard
    robert ron ryan simon steve ted theo thomas tim timmy toby tom tommy tony william
""")
FEMALE_NAMES = listed("""
    aisha alice amy ana ann anna anne asha bella beth betty carol chloe clara daisy elena elizabeth
    ella ellie emily emma eva eve fatima grace hannah helen jane jenny jessica jill julia julie
    kate katie laura lena lily linda lisa lucy maria mary maya meena meg mei mia molly nina nora
    olivia priya rita rosa rose ruby ruth sally sandra sara sarah sita sofia sophie sue susan zoe
""")
PEOPLE = (MALE | FEMALE) | listed("""
    person people child kid baby friend teacher student doctor nurse farmer baker driver neighbour
    neighbor parent guest pupil sailor soldier hunter thief cook captain pilot
""")
ANIMALS = listed("""
    dog cat puppy kitten bird fox wolf bear rabbit mouse horse cow pig sheep goat duck hen frog lion
    tiger monkey owl crow donkey elephant fish ant bee hare tortoise turtle squirrel dragon
""")
# Each personal pronoun, with the form that stands for all its cases.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
    )
    for form in forms.split()
}

# Clauses
NEGATIONS = operators.NEGATORS | {"nowhere"}
FILLERS = listed("""
    also too either just even really very quite so then indeed still yet however else ever right
""")
INTENSIFIERS = listed("very too")
PARTIALLY = listed("half partly partially")
CHANGES = listed("then now later soon afterwards afterward finally eventually next anymore longer")
MODALS = _paired("""
    can/can ca/can could/can will/will wo/will 'll/will ’ll/will shall/will would/would 'd/would
    may/may might/may must/must should/should ought/should need/need
""")
FACTUAL_LINKS = listed("because since as when while after before although though so once where")
# "Managed to" and "failed to" settle their complement both ways.
SUCCEEDING = listed("manage bother happen dare remember")
DOING = listed("begin start continue keep finish stop go come enjoy sit stand lie")
# What is only begun, under way or broken off is not made: "began to write a novel".
UNFINISHING = listed("begin start continue keep stop")
COMPLETING = listed("""
    assemble bake build carve compose construct cook create cross demolish design destroy dig draw
    empty erect fill fix knit make mend paint rebuild repair sew solve translate weave win write
""")
ENDING = listed("die drown sink win")  # These have an end even with no object.
PARTLY = "partly_"
TRUE, FALSE = listed("true truth"), listed("false untrue lie falsehood fabrication nonsense")
VERDICTS = TRUE | FALSE | CLAIMS | listed("case fact pity shame surprise secret wonder accident")
MUTUAL = listed("meet marry kiss hug embrace divorce fight quarrel collide")
PRIVATE = listed("see hear watch know like love meet visit")  # One who shares in it does it all.
WITNESSING = listed("make force see hear watch help find notice catch cause keep leave send")
BECOMING = listed("become get turn grow remain stay go fall keep come")
RENDERING = listed("make paint keep leave elect appoint crown turn get colour color dye set find")
NAMING = listed("name call")
FACTIVE = listed("know realize realise discover notice remember forget regret learn")
FINDING = listed("see find")  # What is not found to be so may not be so.
SEEKING_FOR = listed("look search wish hope long ask wait hunt")  # The object may not exist.
FORESTALLING = listed("""
    die kill stop catch prevent escape save rescue interrupt cancel collapse defuse arrest destroy
""")
SAYING = operators.SPEECH | {"cry", "call"}
# To doubt that a dog barked is not to doubt that an animal did.
UPWARD = frozenset(MODALS.values()) | SAYING | listed("want try plan decide promise need like love")
WEATHER = listed("rain snow hail drizzle thunder sunny cloudy windy rainy foggy")
INCHOATIVE = listed("break open close shut melt sink freeze burst shatter crack spill tear boil")
RESULTS = _paired("""
    open/open close/closed shut/closed break/broken die/dead kill/dead murder/dead lock/locked
    fill/full empty/empty wake/awake
""")
UNDOING = _paired("""
    unlock/locked mend/broken repair/broken fix/broken wash/dirty clean/dirty dry/wet untie/tied
    turn_off/on switch_off/on turn_on/off switch_on/off find/lost cure/ill feed/hungry
""")
GIVING = listed("""
    give send hand offer show tell sell lend bring pass throw teach read write pay award mail feed
""")
MAKING_FOR = listed("buy bake make cook build get fetch knit")
MOVING = listed("""
    go move travel journey walk run come return hurry fly swim drive ride climb jump hop crawl
    arrive enter reach rush sail fall roll land
""")
STATES = listed("have own like love hate want need know believe belong live")
STAYING = listed("be sit stand lie stay sleep hide wait live remain rest hang")
PUTTING = listed("put place leave hide drop keep set lay hang park store bury take carry bring")
TAKING = listed("take get grab pick_up carry hold")
PARTING = listed("sell lose give give_away donate spend eat discard throw_away")
RELEASING = listed("drop leave discard put put_down give lose throw hand pass")

# Places and times
AT = listed("in at on inside within upon")
TOWARDS = listed("to into onto")
PLACES = (AT | TOWARDS) | listed("""
    under beneath underneath behind near beside by above below over outside between among across
    along around through next_to in_front_of on_top_of against towards toward up down
""")
# The words after which a preposition gives no place.
UNPLACED = {
    **dict.fromkeys(
        ["in", "on"],
        listed("""
        believe rely depend insist focus specialize specialise invest succeed result interested
        comment report lecture essay article book
    """),
    ),
    "at": listed("look stare glance laugh smile shout yell point aim wave bark throw shoot"),
    "to": SAYING | listed("talk speak listen belong happen apologise apologize agree object"),
    "into": listed("turn change grow cut break divide translate"),
    "against": listed("fight play vote protest compete"),
}
NO_PLACES = listed("""
    love trouble danger pain tears debt charge fact hurry mood silence secret anger surprise purpose
    fire holiday duty cash sleep english french german spanish italian latin greek russian
    chinese japanese hindi arabic
""")
PLACE_ADVERBS = listed("home outside inside upstairs downstairs indoors outdoors abroad here there")
TIME_ADVERBS = listed("yesterday today tomorrow tonight ago early late overnight")
TIMES = listed("""
    morning afternoon evening night noon midnight dawn dusk sunrise sunset day week weekend month
    year hour minute o'clock spring summer autumn winter time bedtime lunchtime birthday christmas
    century decade yesterday today tomorrow tonight
""") | {*WEEKDAYS, *MONTHS}
YEAR = re.compile(r"(1\d|20)\d\ds?")
OCCASIONS = listed("after before during until till since")

# Words that exclude each other
COLOURS = listed("red orange yellow green blue purple pink brown black white grey gray golden")
SIZES = listed("big large huge enormous giant medium small little tiny tall short long wide narrow")
OPPOSITES = frozenset(
    frozenset(pair.split("/"))
    for pair in listed("""
        happy/sad happy/unhappy big/small big/little large/small big/tiny huge/tiny huge/small
        tall/short long/short hot/cold warm/cold open/closed open/shut alive/dead awake/asleep
        full/empty hungry/full wet/dry clean/dirty rich/poor old/young old/new fast/slow quick/slow
        good/bad heavy/light strong/weak loud/quiet kind/cruel win/lose love/hate like/hate
        like/dislike pass/fail accept/reject boy/girl man/woman
    """)
)
