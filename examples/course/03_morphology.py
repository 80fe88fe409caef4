# %% [markdown]
# # 3. Morphology and transducers
#
# *Hoping* is *hope* and *ing*, with a letter lost at the join. In this lab you write a word list
# and three spelling rules as finite-state transducers, and compose them into one machine that both
# builds words and takes them apart.
#
# **Needs** only Syntagma.

# %%
import syntagma as sg
from syntagma import morphology
from syntagma.fst import regex
from syntagma.util import show

# %% [markdown]
# ## Chopping is not enough
#
# A stemmer strips endings by rule. It has no word list, so its stems need not be words, and it
# cannot go the other way.

# %%
show("Porter's stemmer on 'tries':", sg.PorterStemmer().steps("tries"))

# %% [markdown]
# ## The lexicon
#
# A transducer relates two strings. `a:b` has `a` on its upper side and `b` on its lower, `{hop}` is
# three letters on both, and `0` is nothing. Here the upper side is an analysis, and the lower is a
# stem and an ending with `^` between them.

# %%
stems = regex("{hop} | {hope} | {try} | {play}")
endings = regex('"+BASE":0 | "+PAST":{^ed} | "+PROG":{^ing}')
lexicon = stems + endings
show("The lexicon:", lexicon, lexicon.generate("hope+PROG"))

# %% [markdown]
# ## The rules
#
# `a -> b || L _ R` rewrites `a` as `b` between `L` and `R`. Each rule is a transducer too, which
# copies whatever it does not change.

# %%
names = {"V": regex("a | e | i | o | u"), "C": regex("h | l | p | r | t")}
double_p = regex('p -> p p || C V _ "^" V', **names)
drop_e = regex('e -> 0 || _ "^" V', **names)
y_to_i = regex('y -> i || C _ "^" e', **names)
tidy = regex('"^" -> 0')

for analysis in ["hop+PROG", "hope+PROG", "try+PAST", "play+PAST"]:
    forms = [analysis]
    for machine in [lexicon, double_p, drop_e, y_to_i, tidy]:
        forms += machine.generate(forms[-1])
    print(*(f"{form:<10}" for form in forms), sep=" > ")
print()

# %% [markdown]
# ## One machine, both ways
#
# Composition, `@`, feeds the lower side of one machine to the upper side of the next. The forms in
# between vanish, and what is left runs backwards as easily as forwards.

# %%
verbs = lexicon @ double_p @ drop_e @ y_to_i @ tidy
show("The composed machine:", verbs)
show(*(f"{word}: {verbs.analyze(word)}" for word in ["hoping", "hopping", "tried", "tryed"]))
show("The path for 'tried':", verbs.steps("tried"))

# %% [markdown]
# ## Order matters
#
# Drop the *e* first, and *hope* looks just like *hop* to the doubling rule.

# %%
muddled = lexicon @ drop_e @ double_p @ y_to_i @ tidy
show(f"With the first two rules swapped, 'hopping' is {muddled.analyze('hopping')}")

# %% [markdown]
# The English that ships with Syntagma is made in the same way. It gives every analysis of a word:
# choosing among them takes context, which is the subject of lab 7.

# %%
show(*(f"{word}: {morphology.analyze(word)}" for word in ["leaves", "saw", "mice"]))

# %% [markdown]
# ## Exercises
#
# 1. Add `"+3SG":{^s}`, and a rule that gives *tries* but leaves *plays* alone.
# 2. Add *stop* and *develop*. What goes wrong, and what would the lexicon have to mark?
# 3. Add *go*, so that `go+PAST` is *went* and never *goed*. Look at `priority_union`.
