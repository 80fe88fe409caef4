# %% [markdown]
# # 12. Speech
#
# Sound alone does not settle what was said: a listener also knows what people are likely to say. In
# this lab you make speech, look at it, drown it in noise, and measure what a recogniser hears.
#
# **Needs** the `speech` extra: `pip install ".[speech]"`. The first run fetches a voice and
# Whisper's `base` model, about 350 MB in all. It needs no microphone and no speakers.

# %%
import numpy as np
from matplotlib import pyplot

from syntagma import speech
from syntagma.lm import LanguageModel
from syntagma.metrics import edit_alignment, word_error_rate
from syntagma.util import show

# %% [markdown]
# ## The noisy channel
#
# A recogniser looks for the words with the greatest P(sound | words) × P(words). Suppose that three
# phrases fit a sound about equally well. A language model, as in lab 6, decides among them, and two
# listeners who have read different things will hear different words.

# %%
acoustic = {"the sale is over": 0.30, "the sail is over": 0.33, "the say lis over": 0.37}
reading = {
    "A shopper": ["the sale is on", "the sale ends today", "the wait is over"],
    "A sailor": ["the sail is torn", "raise the sail", "the storm is over"],
}
for listener, lines in reading.items():
    model = LanguageModel.train([line.split() for line in lines], order=2)
    show(f"{listener} hears:", speech.rescore(acoustic, model))

# %% [markdown]
# ## From text to sound
#
# Sound is a list of numbers: the pressure of the air, thousands of times a second.

# %%
said = "She sells fresh fish at the market on Sundays."
audio = speech.synthesize(said)
show(said, audio)

# %% [markdown]
# A *spectrogram* shows which frequencies are strong at each moment. Vowels are the dark bands low
# down, and *s* and *sh* the clouds higher up. Notice that there are no gaps between most words.

# %%
wave, spectrum = pyplot.figure(figsize=(9, 5), layout="constrained").subplots(2, sharex=True)
wave.plot(np.arange(len(audio.samples)) / audio.rate, audio.samples, linewidth=0.4)
wave.set(title=said, ylabel="Pressure")
with np.errstate(divide="ignore"):  # Perfect silence has no logarithm.
    spectrum.specgram(audio.samples, Fs=audio.rate, cmap="Greys", vmin=-100)
spectrum.set(xlabel="Seconds", ylabel="Hertz")
show(wave)

# %% [markdown]
# ## From sound to text
#
# Add hiss, and transcribe. At 0 decibels the noise is as strong as the voice. The *word error rate*
# is the edit distance of lab 5, over words, divided by the number of words that were said.

# %%
hiss = np.random.default_rng(0).normal(0, audio.samples.std(), len(audio.samples))
for decibels in [30, -6]:
    noisy = speech.Audio(audio.samples + hiss / 10 ** (decibels / 20), audio.rate)
    heard = speech.transcribe(noisy, language="en")
    show(f"At {decibels} dB, word error rate {word_error_rate(said, heard):.0%}: {heard}", noisy)

# %% [markdown]
# Line the last transcript up with the truth. Its mistakes tend to be real words in a likely order:
# as the sound fails, the recogniser leans on its own language model.

# %%
show(str(edit_alignment(said.split(), heard.split())))

# %% [markdown]
# ## Exercises
#
# 1. How much better must *the sail is over* fit the sound before the shopper hears it? Work it out
#    from the table, and then check.
# 2. Plot word error rate against noise, from 20 to -10 dB, for a proverb and for the same words
#    shuffled. Which holds up longer, and why?
# 3. Record yourself, and call `speech.transcribe("me.wav")`. Which of its "errors" would a reader
#    not mind? What does that say about the measure?
