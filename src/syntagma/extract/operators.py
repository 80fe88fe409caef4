"""English words that keep a clause from being a plain fact. The lists are model-labelled."""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


NEGATORS = listed("not n't n’t never neither nor no")
NOBODY = {"nobody": "anybody", "nothing": "anything", "none": "any", "nowhere": "anywhere"}
RELATIVES = listed("who whom which that")
THIRD_PERSON = listed("he him she her it they them himself herself itself themselves")
HEDGES = listed("""
    almost nearly allegedly supposedly reportedly apparently maybe perhaps possibly probably
    presumably seemingly hopefully likely unlikely purportedly hardly scarcely barely rarely seldom
    virtually practically potentially formerly falsely wrongly mistakenly ideally conceivably
    ostensibly necessarily theoretically otherwise
""")
CONDITIONS = listed("if unless whenever provided providing assuming supposing")
SPEECH = listed("""
    say tell ask reply answer shout whisper think believe claim report add suppose guess write
    explain exclaim yell wonder hope insist announce warn argue suggest note state seem allege
    estimate predict admit declare
""")
FAILING = listed("fail forget neglect omit")
REFUSING = listed("refuse decline")
SEEKING = listed("want need seek imagine require lack")  # The object may not exist.
VIEWS = listed("dream opinion view imagination mind theory fantasy nightmare")  # After "in".
# What follows these and "that" is their content, even if it is parsed as a relative clause.
CLAIMS = listed("""
    rumour rumor claim idea belief allegation suggestion theory notion fear hope suspicion myth lie
    report story possibility accusation
""")
