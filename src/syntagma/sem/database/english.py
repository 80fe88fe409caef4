"""What is known of English before any database is opened."""


def _table(text: str) -> dict[str, str]:
    """Read lines of `word, word: meaning`, several to a line with `;` between."""
    entries = (entry.split(":") for line in text.split("\n") for entry in line.split(";") if entry)
    pairs = (entry for entry in entries if len(entry) == 2)
    return {word.strip(): meaning.strip() for words, meaning in pairs for word in words.split(",")}


ABBREVIATIONS = _table("""
    acct: account; addr: address; amt: amount; avg: average; bal: balance; cat, categ: category
    cd: code; cnt: count; crs: course; ctry, cntry: country; cust: customer; dept, dep: department
    desc, descr: description; dob: birth date; dt: date; dur: duration; emp, empl: employee
    fname: first name; lname: last name; nm: name; loc: location; mgr: manager; len: length
    no, num, nbr, nr: number; ord: order; org: organization; pct: percent; pop: population
    prod: product; proj: project; pub: publication; qty: quantity; sal: salary; stu, stud: student
    tel: phone; txn: transaction; yr: year; wt: weight; ht: height; instr: instructor; tbl: table
    birthdate, birthday: birth date; surname: last name; forename: first name; min, mins: minute
    sec, secs: second; ms: millisecond; hrs: hour; kg: kilogram; km: kilometer; cm: centimeter
    usd: dollar; eur: euro; inr: rupee; gbp: pound; ename: employee name; dname: department name
""")

# A word in a question stands for another in its group only if the schema lacks the word itself.
NEAR_SYNONYMS = [
    group.split()
    for group in (
        "film movie, employee staff worker, song track, customer client, student pupil, "
        "teacher instructor lecturer, author writer, salary pay wage, price cost, city town, "
        "duration length runtime, product item, company firm, doctor physician, phone telephone, "
        "supplier vendor, gender sex, course class, name title, job role position, "
        "height altitude elevation, population inhabitant resident person, "
        "color colour, car vehicle"
    ).split(", ")
]

PEOPLE = frozenset(
    """
    person employee staff worker customer client student pupil teacher instructor professor
    lecturer author writer artist actor director member user player doctor physician patient nurse
    manager supervisor boss owner driver singer composer musician coach borrower patron reader
    guest passenger pilot advisor mentor buyer seller editor producer contact friend chef captain
    salesperson
    """.split()
)
SUPERIORS = frozenset(["manager", "supervisor", "boss", "parent", "mentor", "report"])
PLACES = ("location", "address", "city", "town", "state", "province", "region", "country")
CLASSES = {
    "title",
    "job",
    "role",
    "position",
    "type",
    "genre",
    "category",
    "kind",
    "species",
    "breed",
}
IDENTIFIERS = frozenset(["id", "key", "code", "number", "ref", "fk", "uuid"])
TIMES = frozenset(["date", "year", "time", "at", "on", "timestamp", "datetime", "day"])
MONEY = "price cost salary pay wage amount total budget revenue fee balance income gross value"

# Each unit's dimension, and its size.
UNITS = {
    "millisecond": ("time", 0.001),
    "second": ("time", 1),
    "minute": ("time", 60),
    "hour": ("time", 3600),
    "centimeter": ("length", 0.01),
    "meter": ("length", 1),
    "kilometer": ("length", 1000),
    "mile": ("length", 1609.344),
    "gram": ("mass", 1),
    "kilogram": ("mass", 1000),
    **{unit: (unit, 1) for unit in ("dollar", "euro", "rupee", "pound", "year", "percent")},
}
SIGNS = {"$": "dollar", "€": "euro", "₹": "rupee", "£": "pound", "%": "percent"}

_PLACE = " ".join(PLACES)
_WORKS = "book film movie album song track paper article game"

# The words in a schema that a verb speaks of, beside those made from it (direct: director).
# `<` marks what its subject is, and `>` what its object is.
VERBS = {
    verb: cues.split()
    for verb, cues in _table(f"""
    write, author: <author <writer <composer; sing, perform, record: <artist <singer <band
    teach: <teacher <instructor <professor <lecturer <faculty; study, major: major course subject
    take, attend, enroll, enrol, register: enrollment enrolment registration course class duration
    work: >manager department company employer office project team branch store job {_PLACE}
    specialize, specialise: specialty speciality specialization; operate: <airline <carrier
    come out: release publication {_WORKS}
    employ: employee; live, reside, come, base: {_PLACE} nationality hometown
    manage, supervise, lead, head, run: <manager <supervisor <boss <head <leader <lead
    report: >manager >supervisor >boss; earn: salary wage pay income revenue gross
    pay: salary wage payment; cost: price; weigh: weight; last: duration length runtime
    make: salary wage <manufacturer <maker <brand <artist order payment purchase sale
    buy, purchase, order: <customer <buyer <client order purchase sale; place: order
    spend: amount total; sell: sale order <seller <vendor <salesperson
    supply: <vendor; score: grade mark goal
    borrow, lend, loan, check out: loan checkout borrowing rental; rent: rental; bear: birth born
    act, star, appear, feature: <actor cast role; play: <actor cast team position instrument
    hire, join, start: hire join start joined hired signup; die: death; sign up: signup
    publish, release: publication release <publisher <artist <label <studio {_WORKS}
    found, establish: founded established foundation; rate: rating star; offer: course
    fly, go, depart, leave, arrive: flight; treat, see, visit: appointment visit; hold: capacity
    """).items()
}
PREPOSITIONS = "in of for on at within inside among across through into"
DIRECTIONS = {"from": "origin source departure from sender", "to": "destination arrival to target"}

# The columns that an adjective measures. `-` marks those on which more of it is less.
_ADJECTIVES = f"""
    old/young: age -birth -born -dob; old/new: -year -date -founded -published -released
    late/early: year date time at; recent/: year date at; expensive/cheap: price cost fee
    costly/inexpensive: price cost
    long/short: length duration runtime page minute second millisecond
    tall/short: height altitude elevation; high/low: height altitude elevation; heavy/light: weight
    big/small: size area population capacity; large/little: size area population capacity
    populous/: population; populated/: population; dense/sparse: density; fast/slow: speed
    good/bad: rating score grade gpa; popular/: popularity; rich/poor: wealth balance
    deep/shallow: depth; wide/narrow: width; hot/cold: temperature; far/near: distance
    valuable/: {MONEY}; senior/junior: -hire -hired -join -joined; experienced/: experience
"""
ADJECTIVES = [
    (adjective, cue.lstrip("-"), rising != cue.startswith("-"))
    for entry in _ADJECTIVES.replace("\n", ";").split(";")
    if ":" in entry
    for adjective, rising in zip(entry.split(":")[0].strip().split("/"), (True, False), strict=True)
    for cue in entry.split(":")[1].split()
    if adjective
]

# Words of the grammar by category. Those of a category in lower case have no meaning of their own.
FUNCTION_WORDS = {
    "a": "a|an|any|some",
    "aged": "aged|of age",
    "all": "all|all the|all of the|all of",
    "and": "and|, and|but|, but|&|as well as|and also",
    "as": "as",
    "ask": "list|show|give|name|find|get|display|tell|return|state|print|select|fetch|"
    "show me|give me|tell me|find me|get me|list of|a list of|i want|i need|i want to know|"
    "i would like|i would like to know|do you know|tell me about|"
    "what can you tell me about|let me see",
    "be": "is|are|was|were|'s|be|been|has been|have been|being",
    "between": "between|from",
    "both": "both|either",
    "by": "by|in terms of|according to",
    "comma": ",",
    "count": "number of|count of|amount of",
    "count_verb": "count",
    "details": "details|all details|all the details|information|everything",
    "distinct": "distinct|different|unique",
    "do": "do|does|did|can",
    "each": "each|every",
    "except": "except|except for|other than|excluding|besides|apart from",
    "from": "from",
    "have": "have|has|had|having|have got|contain|contains|containing|include|includes|including|"
    "got|get|is worth|are worth",
    "having": "having|containing|including|worth",
    "how": "how",
    "how_many": "how many",
    "how_much": "how much",
    "in": "in|of|about|for|on|at|among|within|inside|across|out of",
    "in_all": "in total|in all|altogether|overall|combined|together",
    "it": "it|them",
    "its": "its|their|his|her",
    "located": "located|situated|found|based|stay|lie|lies|listed|exist|exists",
    "name": "name|names|full name|full names",
    "named": "named|called|titled|entitled|with the name|with name|with the title",
    "neither": "neither",
    "no": "no|zero",
    "nor": "nor",
    "not": "not|n't|never|not yet",
    "number": "number|no|#|id|with id|with the id",
    "of": "of",
    "often": "often|frequently|times",
    "one": "one|ones",
    "or": "or|, or",
    "other": "other",
    "outside": "outside",
    "over": "over|along",
    "per": "per|for each|for every|grouped by|broken down by",
    "please": "please|can you|could you|would you|, please|please ,",
    "s": "'s|'",
    "same": "same",
    "sorted": "sorted by|ordered by|in order of|ranked by|order by|sort by",
    "than": "than",
    "that": "that|which|who|whom",
    "the": "the|our|those",
    "there": "there|there in the database|in the database|do we have|we have",
    "to": "to|and",
    "what": "what",
    "what_is": "whats",
    "when": "when|on what date",
    "where": "where",
    "which": "which|what",
    "who": "who|whom",
    "whose": "whose",
    "with": "with",
    "without": "without",
}
GRADED_WORDS: dict[str, dict[str, object]] = {
    "Aggregate": {
        "average|mean|avg": "AVG",
        "total|sum|sum of|combined|overall|aggregate": "SUM",
    },
    "Extreme": {
        "highest|largest|biggest|greatest|maximum|max|most|top": True,
        "lowest|smallest|least|minimum|min|fewest|bottom": False,
    },
    "Most": {"most": True, "least|fewest": False},
    "Last": {"last|most recently|latest": True, "first|earliest": False},
    "Top": {"top": True, "bottom": False},
    "More": {"more|greater|higher|larger|bigger": True, "less|fewer|lower|smaller": False},
    "Order": {
        "descending|in descending order|desc|highest first|from highest to lowest": True,
        "ascending|in ascending order|asc|lowest first|from lowest to highest": False,
    },
    "Operator": {
        "over|above|exceeding|exceeds|exceed|>|in excess of": ">",
        "under|below|<": "<",
        "at least|no less than|no fewer than|>=|≥|greater than or equal to": ">=",
        "at most|no more than|up to|<=|≤|less than or equal to": "<=",
        "exactly|equal to|equals|=": "=",
        "!=|<>|≠": "<>",
    },
    "OrMore": {
        "or more|or above|or higher|or over|and above|and over|or greater|+": ">=",
        "or less|or fewer|or below|or lower|or under|and under|and below": "<=",
    },
    "During": {
        "in|on|during|from|of|for": "=",
        "after|later than": ">",
        "before|earlier than|prior to": "<",
        "since|in or after|on or after": ">=",
        "until|by|in or before|on or before": "<=",
    },
    "Matching": {
        "starts with|start with|starting with|begins with|begin with|beginning with": "{}%",
        "ends with|end with|ending with|ends in|end in|ending in": "%{}",
        "contains|contain|containing|includes": "%{}%",
    },
}
