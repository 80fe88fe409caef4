"""A story from frames, told by three speakers: python examples/story.py"""

from syntagma.nlg import Entity, narrate
from syntagma.understand import Frame

CAST = {"Mira": Entity(name="Mira", gender="feminine"), "dog": Entity("dog", {"age": "old"})}
FRAMES = [
    Frame("Mira", "kick", "ball", "beach", "on", tense="past"),
    Frame("ball", "roll", None, "sea", "into", tense="past"),
    Frame("dog", "jump", None, "waves", "into", tense="past"),
    Frame("dog", "bring back", "ball", tense="past"),
    Frame("Mira", "give", "biscuit", recipient="dog", tense="past"),
    Frame("Mira", "give", "apple", recipient="dog", tense="past"),
    Frame("Mira", "walk", None, "home", tense="past"),
]

if __name__ == "__main__":
    for style in ("neutral", "extravert", "introvert"):
        print(f"{style.title()}: {narrate(FRAMES, cast=CAST, style=style, seed=0)}\n")
