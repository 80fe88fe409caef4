"""The meaning of English text, answers to questions about it, and entailment."""

from syntagma.understand.answers import Answer, Source
from syntagma.understand.entailment import entails
from syntagma.understand.frames import Frame
from syntagma.understand.meaning import Meaning, drs, formula
from syntagma.understand.reading import Omission
from syntagma.understand.story import Story

__all__ = ["Answer", "Frame", "Meaning", "Omission", "Source", "Story", "drs", "entails", "formula"]
