# %% [markdown]
# # 9. Grammars and parsing
#
# A grammar is a claim about which sentences there are, and how each is built. A parser tests the
# claim. In this lab you write a grammar, find that it allows too much, and rein it in with
# probabilities and with features.
#
# **Needs** only Syntagma.

# %%
import syntagma as sg
from syntagma.util import show

grammar = sg.CFG.fromstring("""
    S -> NP VP
    NP -> Det N | NP PP | 'she' | 'they'
    VP -> V NP | VP PP
    PP -> P NP
    Det -> 'a' | 'the'
    N -> 'goat' | 'goats' | 'bell' | 'barn'
    V -> 'feeds' | 'feed'
    P -> 'with' | 'in'
""")

# %% [markdown]
# ## How a parser searches
#
# Earley's parser keeps a chart of rules with a dot to show how far each has got. It *predicts* what
# could come next, *scans* a word, and *completes* a rule that was waiting for a finished phrase.

# %%
parser = sg.EarleyChartParser(grammar)
show("Earley's chart:", parser.steps("she feeds the goat".split()))

# %% [markdown]
# When the chart stops growing, what it was waiting for says what went wrong.

# %%
show(parser.explain("she feeds the in the barn".split()))

# %% [markdown]
# ## Too many trees
#
# Does the goat have the bell, or is it being fed with one? The grammar allows both.

# %%
sentence = "she feeds the goat with a bell".split()
show(*parser.parse(sentence))

# %% [markdown]
# Count the rules in trees that you trust, and each rule has a probability. A tree's probability is
# the product of its rules', so now the trees can be ranked.

# %%
treebank = [
    "(S (NP she) (VP (V feeds) (NP (NP (Det a) (N goat)) (PP (P with) (NP (Det a) (N bell))))))",
    "(S (NP they) (VP (VP (V feed) (NP (Det the) (N goat))) (PP (P in) (NP (Det the) (N barn)))))",
    "(S (NP they) (VP (V feed) (NP (Det the) (N goats))))",
]
rules = [rule for text in treebank for rule in sg.Tree.fromstring(text).productions()]
weighted = sg.induce_pcfg(sg.Nonterminal("S"), rules)
forest = sg.InsideChartParser(weighted).forest(sentence)
for tree in forest.best(2):
    attached = "the goat" if tree[1][0].label() == "V" else "the feeding"
    print(f"{tree.prob() / forest.inside():.0%}: 'with a bell' describes {attached}")
print()

# %% [markdown]
# That is the wrong way round, though the treebank has this very goat. The choice is between the
# rules `VP -> VP PP` and `NP -> NP PP`, and neither can see a word.
#
# ## Too many sentences
#
# The grammar also accepts *they feeds a goats*. Rather than copy each rule for singular and plural,
# give the categories *features*. A variable such as `?n` must have one value throughout its rule.

# %%
agreeing = sg.FeatureGrammar.fromstring("""
    S -> NP[NUM=?n] VP[NUM=?n]
    NP[NUM=?n] -> Det[NUM=?n] N[NUM=?n]
    VP[NUM=?n] -> V[NUM=?n] NP
    NP[NUM=sg] -> 'she'; NP[NUM=pl] -> 'they'
    Det[NUM=sg] -> 'a'; Det -> 'the'
    N[NUM=sg] -> 'goat'; N[NUM=pl] -> 'goats'
    V[NUM=sg] -> 'feeds'; V[NUM=pl] -> 'feed'
""")
strict = sg.FeatureChartParser(agreeing)
show(strict.parse_one("they feed a goat".split()))
show(strict.explain("they feeds a goat".split()))

# %% [markdown]
# ## A grammar that was learned
#
# The trained pipeline does see the words, and gives a tree to any sentence, good or bad. A notebook
# draws its dependencies as well as its phrases.

# %%
parsed = sg.analyze("She feeds the goats in the barn.", layers=["default", "constituents"])
show(parsed.sentences[0], parsed.sentences[0].tree)

# %% [markdown]
# ## Exercises
#
# 1. Add adjectives and *and* to the first grammar. How many trees has *she feeds the old goat and
#    the goats in the barn*? Predict it, and then call `parser.forest(tokens).count()`.
# 2. Split `PP` into `PPwith` and `PPin` in the treebank. Which tree wins now?
# 3. The feature grammar accepts *they feed she*. Add `CASE`, and the words *her* and *them*.
