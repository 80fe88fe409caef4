"""Weighted finite-state machines, from xfst expressions, lexc lexicons and two-level rules."""

from typing import TYPE_CHECKING

from syntagma.core.lazy import lazy_names

if TYPE_CHECKING:
    from syntagma.fst.machine import FST as FST, definitions as definitions, regex as regex
    from syntagma.fst.syntax import RuleError as RuleError
    from syntagma.fst.twolevel import TwoLevelRules as TwoLevelRules
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {"machine": "FST definitions regex", "syntax": "RuleError", "twolevel": "TwoLevelRules"},
    )
