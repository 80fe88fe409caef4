# %% [markdown]
# # 10. Meaning and inference
#
# To know what a sentence means is to know when it is true, and what follows from it. In this lab
# you build formulas from words, check them against a small world, and prove one from others.
#
# **Needs** only Syntagma.

# %%
import syntagma as sg
from syntagma import sem
from syntagma.inference import TableauProver, prove
from syntagma.understand import Meaning, Story
from syntagma.util import show

# %% [markdown]
# ## From words to a formula
#
# Each word means a function, written with `\` for lambda. *Every* takes two properties, and says
# that whatever has the first has the second. Apply it to *fox* and to *runs*, and reduce.

# %%
every = sg.Expression.fromstring(r"\P Q.all x.(P(x) -> Q(x))")
fox, runs = sg.Expression.fromstring("fox"), sg.Expression.fromstring("run")
show("Every fox runs:", every(fox)(runs).steps())

# %% [markdown]
# A grammar does the same for any sentence, if each rule says what to apply to what.

# %%
grammar = sg.FeatureGrammar.fromstring(r"""
    S[SEM=<?np(?vp)>] -> NP[SEM=?np] VP[SEM=?vp]
    NP[SEM=<?det(?n)>] -> Det[SEM=?det] N[SEM=?n]
    VP[SEM=<\x.?np(\y.?v(x,y))>] -> V[SEM=?v] NP[SEM=?np]
    Det[SEM=<\P Q.all x.(P(x) -> Q(x))>] -> 'every'
    Det[SEM=<\P Q.exists x.(P(x) & Q(x))>] -> 'a'
    N[SEM=<fox>] -> 'fox'
    N[SEM=<hen>] -> 'hen'
    V[SEM=<chase>] -> 'chases'
""")
each_its_own, one_for_all = sem.readings("every fox chases a hen", grammar)
show("'Every fox chases a hen' has two readings:", each_its_own.unicode(), one_for_all.unicode())

# %% [markdown]
# ## Truth in a world
#
# A *model* lists the things that there are, and what holds of them. Here each fox has a hen of its
# own to chase, which tells the two readings apart.

# %%
facts = sem.Valuation.fromstring("""
    fox => {f1, f2}
    hen => {h1, h2}
    chase => {(f1, h1), (f2, h2)}
""")
world = sem.Model(facts.domain, facts)
show(f"In this world they are {world.evaluate(each_its_own)} and {world.evaluate(one_for_all)}.")

# %% [markdown]
# ## Truth in every world
#
# A conclusion *follows* if no world makes the premises true and the conclusion false. A tableau
# tries to build such a world. If every branch ends in a contradiction, ×, there is none.

# %%
show("The second reading entails the first:", TableauProver().steps(each_its_own, [one_for_all]))

# %% [markdown]
# The other way round, the search succeeds, and the world that it finds is the evidence.

# %%
verdict = prove(one_for_all, [each_its_own, "exists x.fox(x)"], method="tableau")
show("But not the reverse, even if there are foxes:", verdict.explain())

# %% [markdown]
# ## Beyond one sentence
#
# A pronoun can reach back into an earlier sentence, where a quantifier would already be closed.
# Discourse Representation Theory keeps the things mentioned at the top of a box, and lets later
# sentences add to it. These boxes come from the trained parser, with no grammar of yours.

# %%
text = "A farmer owns a hen. She does not sell it."
show(text, Meaning(text, wordnet=False).drs)

# %% [markdown]
# A question is then something to prove. What can be neither proved nor refuted is unknown.

# %%
story = Story("Every fox hunts. Rufus is a fox. No fox is a bird.", wordnet=False)
for question in ["Does Rufus hunt?", "Is Rufus a bird?", "Does Rufus sleep?"]:
    answer = story.ask(question)
    show(f"{question} {answer}", answer.steps)

# %% [markdown]
# ## Exercises
#
# 1. Add *no* to the grammar. Which readings does *no fox chases a hen* get, and which do you hear?
# 2. Change one pair in `chase` so that both readings are true. Can you make only the second true?
# 3. Does *every fox chases a hen* entail that there is a hen? Ask `prove`, read the countermodel,
#    and add the premise that is missing.
