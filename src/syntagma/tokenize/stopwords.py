"""English function words."""

_PRONOUNS = """
    i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves what which who whom whose
"""
_DETERMINERS = (
    "a an the this that these those all any both each few more most other some such no own same"
)
_AUXILIARIES = """
    be am is are was were been being have has had having do does did doing can will should
"""
_PREPOSITIONS = """
    about above after against at before below between by down during for from in into of off on out
    over through to under until up with
"""
_CONJUNCTIONS = "and as because but if nor or so than while"
_ADVERBS = "again further here how just not now once only then there too very when where why"
# Contractions, whole and as each of our tokenizers splits them.
_NEGATED = (
    "aren couldn didn doesn don hadn hasn haven isn mustn needn shan shouldn wasn weren won wouldn"
)
_CLITICS = "d ll m re s t ve"

ENGLISH: tuple[str, ...] = (
    *" ".join(
        [
            _PRONOUNS,
            _DETERMINERS,
            _AUXILIARIES,
            _PREPOSITIONS,
            _CONJUNCTIONS,
            _ADVERBS,
            _NEGATED,
            _CLITICS,
        ]
    ).split(),
    *(f"{stem}'t" for stem in _NEGATED.split()),
    *(f"'{clitic}" for clitic in _CLITICS.split()),
    *"n't it's she's you'd you'll you're you've".split(),
)
