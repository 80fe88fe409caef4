"""Short answers to questions, from a text or from many documents."""

from syntagma.qa.answers import Answer, Steps
from syntagma.qa.api import answer, ask, steps

__all__ = ["Answer", "Steps", "answer", "ask", "steps"]
