# %% [markdown]
# # 4. WordNet and senses
#
# A word has several meanings, and a meaning has several words. WordNet makes each meaning a node in
# a graph. In this lab you use that graph to measure likeness, and to choose a word's sense.
#
# **Needs** `syntagma data get wordnet`.

# %%
import syntagma as sg
from syntagma import wsd
from syntagma.corpus import wordnet as wn
from syntagma.util import show

# %% [markdown]
# ## Words and meanings
#
# A *synset* is a set of words that share one meaning.

# %%
show("The noun 'crane':", *(f"{s.name()}: {s.definition()}" for s in wn.synsets("crane", "n")))
bird, machine = wn.synset("crane.n.05"), wn.synset("crane.n.04")
show("Words for one meaning:", wn.synset("car.n.01").lemma_names())

# %% [markdown]
# ## Kinds of things
#
# A *hypernym* is a more general meaning. Climb from the two cranes, and the paths meet only near
# the top: the two senses have little in common but their spelling.

# %%
for sense in [bird, machine]:
    show(" < ".join(each.lemma_names()[0] for each in reversed(sense.hypernym_paths()[0])))
show(bird.hypernym_graph(machine))

# %% [markdown]
# ## Likeness is a short path
#
# Wu and Palmer's measure is near 1 when two meanings meet far below the root, and close to both.
# It belongs to senses, not to words: *crane* is like *heron* and like *winch*, but those two are
# not like each other.

# %%
for name in ["heron.n.02", "winch.n.01"]:
    other = wn.synset(name)
    for sense in [bird, machine]:
        meeting = sense.lowest_common_hypernyms(other)[0].name()
        print(f"{sense.name()} and {name}: {sense.wup_similarity(other):.2f}, at {meeting}")
print()

# %% [markdown]
# ## Choosing a sense
#
# Lesk's method picks the sense whose definition shares most words with the sentence. This version
# also reads the definitions of each sense's neighbours, and leans towards common senses.

# %%
tokens = sg.word_tokenize("A crane lifted the heavy steel beam onto the roof.")
show("Lesk on 'crane':", wsd.lesk.steps(tokens, "crane"))

# %% [markdown]
# Always guessing the first sense is a baseline that is hard to beat, since senses are as unevenly
# used as words are. These sentences are chosen to defeat it. Lesk's method needs the very words
# of a definition, while the network has learned from tagged text. See where each of them fails.

# %%
cases = [
    ("bank", "She put her money in the bank."),
    ("crane", "A crane waded through the marsh on its long legs."),
    ("mouse", "Click the left button of the mouse to move the cursor."),
    ("bass", "He grilled the bass and served it with lemon."),
]
methods = {"first sense": wsd.FirstSense(), "Lesk": wsd.Lesk(), "network": wsd.SenseModel.load()}
for word, sentence in cases:
    tokens = sg.word_tokenize(sentence)
    print(sentence)
    for name, method in methods.items():
        sense = method.disambiguate(tokens, tokens.index(word))
        print(f"  {name:<12} {sense.name()}: {sense.definition()[:50]}")

# %% [markdown]
# ## Exercises
#
# 1. Define the similarity of two *words* as that of their closest senses. Rank *cup*, *tea*, *mug*
#    and *bowl* by it. Which pair is closely related and yet not similar?
# 2. Write a sentence about the bird that makes Lesk choose the machine. Explain it with `steps`.
# 3. Label the sense of *light* in ten sentences, and have a friend do the same. How often do you
#    agree? What does that mean for a program's accuracy?
