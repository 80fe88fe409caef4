"""WordNet's fixed vocabularies: parts of speech, pointers, lexicographer files and verb frames."""

from syntagma.core.errors import ArgumentError

NOUN, VERB, ADJ, ADV, ADJ_SAT = "n", "v", "a", "r", "s"

PARTS = "nvar"  # Satellites are adjectives.
FILES = {ADJ: "adj", ADV: "adv", NOUN: "noun", VERB: "verb"}  # In the order of the rows.
TYPES = "nvars"  # In the order of the numbers in sense keys.
MARKERS = (None, "(a)", "(p)", "(ip)")

RELATIONS = {
    "hypernyms": "@",
    "instance_hypernyms": "@i",
    "hyponyms": "~",
    "instance_hyponyms": "~i",
    "member_holonyms": "#m",
    "substance_holonyms": "#s",
    "part_holonyms": "#p",
    "member_meronyms": "%m",
    "substance_meronyms": "%s",
    "part_meronyms": "%p",
    "topic_domains": ";c",
    "in_topic_domains": "-c",
    "region_domains": ";r",
    "in_region_domains": "-r",
    "usage_domains": ";u",
    "in_usage_domains": "-u",
    "attributes": "=",
    "entailments": "*",
    "causes": ">",
    "also_sees": "^",
    "verb_groups": "$",
    "similar_tos": "&",
    "antonyms": "!",
    "derivationally_related_forms": "+",
    "pertainyms": "\\",
    "participle_of": "<",
}
RELATION_CODES = {name: code for code, name in enumerate(RELATIONS)}

_NOUN_FILES = """
    Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state
    substance time
"""
_VERB_FILES = """
    body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather
"""
LEXNAMES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
]

# By number, from 1. The verb goes in the gap.
FRAMES = """
    Something _ | Somebody _ | It is _ing | Something is _ing PP
    | Something _ something Adjective/Noun | Something _ Adjective/Noun | Somebody _ Adjective
    | Somebody _ something | Somebody _ somebody | Something _ somebody | Something _ something
    | Something _ to somebody | Somebody _ on something | Somebody _ somebody something
    | Somebody _ something to somebody | Somebody _ something from somebody
    | Somebody _ somebody with something | Somebody _ somebody of something
    | Somebody _ something on somebody | Somebody _ somebody PP | Somebody _ something PP
    | Somebody _ PP | Somebody's (body part) _ | Somebody _ somebody to INFINITIVE
    | Somebody _ somebody INFINITIVE | Somebody _ that CLAUSE | Somebody _ to somebody
    | Somebody _ to INFINITIVE | Somebody _ whether INFINITIVE
    | Somebody _ somebody into V-ing something | Somebody _ something with something
    | Somebody _ INFINITIVE | Somebody _ VERB-ing | It _ that CLAUSE | Something _ INFINITIVE
    | Somebody _ at something | Somebody _ for something | Somebody _ on somebody
    | Somebody _ out of somebody
""".split("|")


class WordNetError(ArgumentError, LookupError):
    """WordNet has no such entry, or no answer for these synsets."""
