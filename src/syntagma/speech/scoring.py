"""Word error rate lives in `metrics`. It is also here, where it is looked for."""

from syntagma.metrics.transcripts import word_error_rate, word_errors

__all__ = ["word_error_rate", "word_errors"]
