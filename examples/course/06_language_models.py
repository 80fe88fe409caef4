# %% [markdown]
# # 6. Language models
#
# A language model guesses the next word. More context makes better guesses, until the contexts are
# too rare to count. In this lab you meet that limit, and get round it by smoothing. The text comes
# from a small grammar of weather forecasts, so you can have as much or as little as you like.
#
# **Needs** only Syntagma.

# %%
from matplotlib import pyplot

import syntagma as sg
from syntagma.lm import LanguageModel
from syntagma.util import show

forecasts = sg.PCFG.fromstring("""
    S -> Event [0.5] | Event When [0.3] | Event 'but' Event [0.2]
    Event -> Mass 'is' Likely Where [0.5] | Plural 'are' Likely Where [0.5]
    Mass -> 'rain' [0.4] | 'snow' [0.2] | 'fog' [0.1] | Strength Mass [0.3]
    Plural -> 'showers' [0.4] | 'winds' [0.2] | 'storms' [0.1] | Strength Plural [0.3]
    Strength -> 'heavy' [0.5] | 'light' [0.3] | 'freezing' [0.2]
    Likely -> 'likely' [0.5] | 'expected' [0.3] | 'possible' [0.2]
    Where -> 'in' 'the' Region [0.6] | 'on' 'the' Ground [0.4]
    Region -> 'north' [0.4] | 'south' [0.3] | 'east' [0.2] | 'west' [0.1]
    Ground -> 'coast' [0.6] | 'hills' [0.4]
    When -> 'tonight' [0.5] | 'tomorrow' [0.3] | 'on' 'Sunday' [0.2]
""")
train = list(forecasts.generate(n=100, seed=1))
test = list(forecasts.generate(n=300, seed=2))
show("Some of the training text:", *map(" ".join, train[:3]))

# %% [markdown]
# ## Counting
#
# A trigram model looks at the last two words. Its plainest estimate, maximum likelihood, is the
# share of the times that each word came next.

# %%
counted = LanguageModel.train(train, order=3, smoothing="mle")
show("After 'on the':", counted.complete(["on", "the"]))

# %% [markdown]
# Draw each word from the model's own guesses, and it writes. Watch what each order gets right.

# %%
for order in [1, 2, 3]:
    model = LanguageModel.train(train, order=order, smoothing="mle")
    show(f"Order {order}:", *(" ".join(model.generate_sentence(seed=n)) for n in range(3)))

# %% [markdown]
# ## Zero
#
# A good sentence with one unseen trigram gets no probability at all. Smoothing takes a little from
# what was seen and shares it out by shorter contexts. `order` says which n-gram was found, and
# `surprisal` is the cost of the word in bits.

# %%
unlucky = min((s for s in test if counted.perplexity([s]) == float("inf")), key=len)
smoothed = LanguageModel.train(train, order=3)
show("By counts alone:", counted.steps(unlucky))
show("With Kneser-Ney smoothing:", smoothed.steps(unlucky))

# %% [markdown]
# ## How much context?
#
# *Perplexity* is 2 to the power of the mean surprisal: the number of equal choices that would be as
# hard to guess among. On its training text, a longer context always looks better. Only text that
# the model has not seen tells the truth.

# %%
orders = [1, 2, 3, 4, 5, 6]
axes = pyplot.figure(figsize=(7, 4)).subplots()
print(f"{'Perplexity at order':<32}", *(f"{order:>6}" for order in orders))
for name, smoothing, text in [
    ("counts, on the training text", "mle", train),
    ("add-one, on new text", "laplace", test),
    ("Kneser-Ney, on new text", "modified-kneser-ney", test),
]:
    models = [LanguageModel.train(train, order=order, smoothing=smoothing) for order in orders]
    scores = [model.perplexity(text) for model in models]
    print(f"{name:<32}", *(f"{score:6.2f}" for score in scores))
    axes.plot(orders, scores, marker="o", label=name)
axes.set(xlabel="Order", ylabel="Perplexity", ylim=0)
axes.legend()
show(axes)

# %% [markdown]
# ## Exercises
#
# 1. Train on 20 sentences, and on 5,000. How does the best order for add-one change, and why?
# 2. Let the grammar say *showers in the north are likely*. What order does a model need to choose
#    between *is* and *are*? Write a rule for which no order is enough.
# 3. After `syntagma data get inaugural`, draw the same plot for `sg.corpus.inaugural.sents()`, with
#    the last tenth held out.
