# %% [markdown]
# # 11. Generation and translation
#
# To produce a sentence is to make choices: of words, of their forms and of their order. In this lab
# they are made first by rules, from a meaning, and then by counts, from another language.
#
# **Needs** only Syntagma.

# %%
from syntagma import translate
from syntagma.nlg import Clause, Entity, Microplanner, realise, write
from syntagma.translate import AlignedSent, IBMModel1
from syntagma.util import show

# %% [markdown]
# ## Choices by rule
#
# You say who did what, and the *realiser* sees to agreement, auxiliaries and order.

# %%
clause = Clause("the fox", "catch", "two hens")
for choices in [
    {},
    {"tense": "past", "negated": True},
    {"aspect": "perfect", "voice": "passive"},
    {"tense": "past", "question": "object"},
]:
    print(f"{realise(clause.replace(**choices)):<40} {choices}")
print()

# %% [markdown]
# Correct sentences do not yet make a text. A *microplanner* joins clauses, and says just enough of
# each thing for the reader to know which is meant.

# %%
mira = Entity(name="Mira", gender="feminine")
brown, white = Entity("hen", {"colour": "brown"}), Entity("hen", {"colour": "white"})
plan = [
    Clause(mira, "buy", brown, tense="past"),
    Clause(mira, "buy", white, tense="past"),
    Clause(brown, "follow", mira, tense="past"),
]
show(write(plan), Microplanner().steps(plan))

# %% [markdown]
# ## Choices by counting
#
# Now there are no rules and no dictionary, only sentences with their translations.

# %%
pairs = [
    ("el gato duerme", "the cat sleeps"),
    ("el perro come", "the dog eats"),
    ("un perro duerme", "a dog sleeps"),
    ("el gato negro come", "the black cat eats"),
    ("un perro negro corre", "a black dog runs"),
    ("un gato blanco duerme", "a white cat sleeps"),
    ("el perro blanco corre", "the white dog runs"),
    ("un gato come", "a cat eats"),
]
corpus = [AlignedSent(english.split(), spanish.split()) for spanish, english in pairs]

# %% [markdown]
# If you knew which words were linked, you could count translations. If you knew the translations,
# you could link the words. IBM Model 1 starts with all links equally likely, and does each in turn.

# %%
print("How 'gato' translates:")
for rounds in [1, 2, 5, 20]:
    table = IBMModel1(corpus, rounds).translation_table
    chances = [f"{word} {table[word]['gato']:.2f}" for word in ["cat", "the", "sleeps", "black"]]
    print(f"round {rounds:>2}", *chances, sep="   ")
print()
show("The links cross where the order differs:", corpus[3])

# %% [markdown]
# A phrase-based translator cuts linked phrases out of such pairs. It then looks for the output that
# is both faithful, by those phrases, and fluent, by a language model like that of lab 6. It has
# never seen this sentence.

# %%
translator = translate.Translator.train(pairs)
source = "el gato blanco corre"
show(f"{source} = {translator.translate(source)}", translator.steps(source))
show("Its rivals:", translator.nbest(source, 3))

# %% [markdown]
# ## Was it any good?
#
# BLEU counts the n-grams that an output shares with a person's translation. It is cheap and it is
# repeatable, but it knows nothing of meaning.

# %%
reference = "the white cat runs into the garden"
for output in [
    "the white cat runs into the garden",
    "the white cat never runs into the garden",
    "a white kitty dashes into the yard",
]:
    print(f"BLEU {translate.bleu([output], [reference]).score:5.1f}  {output}")

# %% [markdown]
# ## Exercises
#
# 1. Make both hens brown, and give them sizes. What does the microplanner call them now?
# 2. Remove pairs until Model 1 cannot tell *gato* from *duerme*. What must a corpus have for two
#    words to be told apart?
# 3. Add pairs with *la gata negra*, and train from English to Spanish. Which part of the translator
#    makes the adjective agree with its noun?
