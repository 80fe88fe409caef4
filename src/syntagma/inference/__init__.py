"""Proofs and countermodels in first-order logic, and what they say about a discourse."""

from syntagma.inference.api import equivalent, prove
from syntagma.inference.problem import NotFirstOrderError
from syntagma.inference.resolution import ResolutionProver
from syntagma.inference.tableau import TableauProver
from syntagma.inference.verdicts import Answer, Verdict
