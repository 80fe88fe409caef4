"""What the rules found in a text, and the same as a table of steps."""

from typing import NamedTuple

from syntagma.core.rows import Rows
from syntagma.sentiment._kernels.opinions import Judge, Role, Rule

NEUTRAL_BAND = 0.02

_RULES = {
    Rule.NAME: "part of a name",
    Rule.ADVERB: "only adds force",
    Rule.SCALED: "degree",
    Rule.CAPITALS: "capitals",
    Rule.STRETCHED: "drawn out",
    Rule.EXCESSIVE: "excess",
    Rule.NEGATED: "negated",
    Rule.UNSURPASSED: "unsurpassed",
    Rule.WISHED: "wished for",
    Rule.SUPPOSED: "in a condition",
    Rule.CONCEDED: "conceded",
    Rule.BEFORE_BUT: "before a contrast",
    Rule.AFTER_BUT: "after a contrast",
    Rule.ASKED: "in a question",
    Rule.EXCLAIMED: "exclaimed",
    Rule.UNSUPPORTED: "no opinion near",
}
_ROLES = {
    Role.PLAIN: "none",
    Role.LEANING: "leaning",
    Role.OPINION: "opinion",
    Role.COMPARATIVE: "opinion",
    Role.SCALE: "degree",
    Role.MORE: "degree",
    Role.NEGATOR: "negator",
    Role.INABILITY: "negator",
    Role.BUT: "contrast",
    Role.CONCESSION: "concession",
    Role.CONDITION: "condition",
    Role.WISH: "wish",
}


class Finding(NamedTuple):
    start: int
    end: int
    role: Role
    listed: float
    value: float  # What it says of its subject,
    weight: float  # and how much that counts in the sentence.
    rules: int

    @property
    def is_opinion(self) -> bool:
        return self.role in (Role.OPINION, Role.COMPARATIVE) or self.value <= -1

    @property
    def contribution(self) -> float:
        return self.value * self.weight

    @property
    def reasons(self) -> str:
        rules = self.rules if self.value else self.rules & (Rule.NAME | Rule.ADVERB)
        return ", ".join(name for rule, name in _RULES.items() if rules & rule)


class Step(NamedTuple):
    text: str
    start: int
    role: str
    listed: float
    contribution: float
    rules: str


def label_of(score: float) -> str:
    if abs(score) < NEUTRAL_BAND:
        return "neutral"
    return "positive" if score > 0 else "negative"


def find(judge: Judge, text: str) -> list[Finding]:
    record: list[tuple[float, ...]] = []
    judge.score(text, record)
    return [*map(Finding._make, record)]


def as_steps(text: str, findings: list[Finding]) -> Rows[Step]:
    rows = (
        Step(text[f.start : f.end], f.start, _ROLES[f.role], f.listed, f.contribution, f.reasons)
        for f in findings
        if f.role in _ROLES
    )
    return Rows(["Text", "Start", "Role", "Listed", "Contribution", "Rules"], rows)
