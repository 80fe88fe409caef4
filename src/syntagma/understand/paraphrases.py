"""Words that a paraphrase may drop, or may not pass over. The lists are model-labelled."""

from syntagma.understand import vocabulary as en

LIGHT_VERBS = en.listed("""
    locate base situate headquarter live reside work belong have own employ take happen occur hold
    come find lie exist make use become know call serve include participate operate run
""")
LIGHT_NOUNS = en.listed(
    "place company city country person member employee part name town group organization"
)
UNREAL = en.listed("""
    prevent deny cancel plan propose avoid want threaten threat demand seek fear hope expect oppose
    reject ban accuse suspect attempt call consider dream risk rumour rumor claim lack block stop
    halt abandon postpone delay veto talk discuss debate negotiate suspend thwart foil forbid urge
    predict recommend promise request clear acquit
""")
# The subject of these does what their object names, or stands in a lasting relation to it.
SUPPORTING = LIGHT_VERBS | en.listed("""
    complete announce commit carry conduct launch perform begin start win receive give lead head
    convict sentence admit confess suffer undergo
""")
GROUPS = en.MEASURES | en.listed("""
    number team majority thousand hundred million dozen series total percent % kind type form case
""")
CONTRARY = [
    en.listed(words)
    for words in (
        "to from",
        "before after",
        "for against",
        "above below",
        "over under",
        "into from",
        "in outside",
        "in near",
    )
]
